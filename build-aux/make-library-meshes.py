#!/usr/bin/env python3
"""Writes the small objects that the library's materials are shown on, in metres."""

import struct
from math import atan2, cos, dist, exp, pi, radians, sin, tan
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "data" / "library" / "meshes"


def unit(vector):
    length = dist(vector, [0] * len(vector))
    return [x / length for x in vector]


def save(name, grids):
    """Each grid is rows of (x, y, z, nx, ny, nz, u, v), left to right and bottom to top."""
    vertices, quads = [], []
    for rows in grids:
        width = len(rows[0])
        for j in range(len(rows) - 1):
            for i in range(width - 1):
                first = len(vertices) + j * width + i
                quads.append((first, first + 1, first + width + 1, first + width))
        vertices += [vertex for row in rows for vertex in row]

    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(vertices)}"]
    header += [f"property float {key}" for key in "x y z nx ny nz s t".split()]
    header += [f"element face {len(quads)}", "property list uchar ushort vertex_indices"]
    with open(FOLDER / f"{name}.ply", "wb") as file:
        file.write("\n".join(header + ["end_header\n"]).encode())
        file.writelines(struct.pack("<8f", *vertex) for vertex in vertices)
        file.writelines(struct.pack("<B4H", 4, *quad) for quad in quads)


def outline(corners):
    """Rounds each inner (x, y, radius). Yields points and the direction of travel there."""
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in zip(corners, corners[1:])]
    yield *corners[0][:2], headings[0]
    for (x, y, radius), before, after in zip(corners[1:], headings, headings[1:]):
        turn = (after - before + pi) % (2 * pi) - pi
        back = radius * abs(tan(turn / 2))
        bend = radius if turn > 0 else -radius
        x, y = x - back * cos(before), y - back * sin(before)
        steps = max(1, round(abs(turn) / radians(4 if radius > 10 else 30)))
        for step in range(steps + 1):
            angle = before + turn * step / steps
            yield x + bend * (sin(angle) - sin(before)), y - bend * (cos(angle) - cos(before)), angle
    yield *corners[-1][:2], headings[-1]


def lathe(corners, sides=64):
    """Turns an outline in millimetres about Y. A unit of v, and of u at the widest, is 0.25 m."""
    points = list(outline(corners))
    rows, v = [], 0
    for (radius, y, heading), last in zip(points, points[:1] + points):
        v += dist((radius, y), last[:2]) / 250
        rows.append([])
        for side in range(sides + 1):
            angle = 2 * pi * (side % sides / sides - 0.5)
            position = [radius * sin(angle) / 1000, y / 1000, radius * cos(angle) / 1000]
            normal = [sin(heading) * sin(angle), -cos(heading), sin(heading) * cos(angle)]
            rows[-1].append((*position, *normal, side / sides, v))
    return [rows]


def block(half=0.06, radius=0.006):
    """A cube with rounded edges, and uv from 0 to 1 on each face."""
    flat = half - radius
    ticks = [flat + radius * tan(radians(angle)) for angle in (0, 15, 30, 45)]
    ticks = [-tick for tick in reversed(ticks)] + ticks

    def vertex(face, a, b):
        point = face(a, b, half)
        inner = [max(-flat, min(flat, x)) for x in point]
        normal = unit([p - q for p, q in zip(point, inner)])
        position = [q + radius * n for q, n in zip(inner, normal)]
        return (*position, *normal, 0.5 + a / (2 * half), 0.5 + b / (2 * half))

    faces = [
        lambda a, b, h: (a, b, h),
        lambda a, b, h: (-a, b, -h),
        lambda a, b, h: (h, b, -a),
        lambda a, b, h: (-h, b, a),
        lambda a, b, h: (a, h, -b),
        lambda a, b, h: (a, -h, b),
    ]
    return [[[vertex(face, a, b) for a in ticks] for b in ticks] for face in faces]


def sheet(position, columns, rows):
    """A surface from a function of uv, which runs from 0 to 1."""

    def vertex(u, v):
        here = position(u, v)
        a = [p - q for p, q in zip(position(u + 1e-5, v), here)]
        b = [p - q for p, q in zip(position(u, v + 1e-5), here)]
        normal = unit([a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)])
        return (*here, *normal, u, v)

    return [[[vertex(i / columns, j / rows) for i in range(columns + 1)] for j in range(rows + 1)]]


def cloth(u, v, side=0.1):
    """A square that hangs in folds. It is walked across in small steps, so it is not stretched."""
    x = z = 0
    for step in range(48):
        s = 0.5 + (u - 0.5) * (step + 0.5) / 48
        phase = 20 * s + 0.9 * sin(7 * s + 1) + 3 * v * (s - 0.2) + 0.6 * sin(4 * v)
        heading = (0.6 + 0.75 * exp(-1.5 * v)) * cos(phase)
        x += cos(heading) * (u - 0.5) / 48
        z += sin(heading) * (u - 0.5) / 48
    return [side * x, side * (v - 0.5), side * z]


def panel(u, v, side=0.12):
    """A square that bulges, so that a highlight falls on part of it."""
    x, y = u - 0.5, v - 0.5
    return [side * x, side * y, -side * (0.35 * x * x + 0.5 * y * y)]


KNOB = [
    (0, -46, 0), (30, -46, 1.5), (30, -39, 1.5), (24, -39, 1), (24, -35, 1), (14, -35, 1),
    (14, -29.5, 1), (40, -20, 39.9), (40, 48, 39.9), (0, 48, 0),
]  # fmt: skip
WHEEL = [
    (7, 0, 0), (7, -12, 1), (40, -12, 1.5), (40, 12, 1.5), (32, 12, 1.2), (30.5, 5, 2),
    (17.5, 5, 2), (16, 17, 1.2), (7, 17, 1), (7, 0, 0),
]  # fmt: skip

save("block", block())
save("cloth", sheet(cloth, 96, 20))
save("knob", lathe(KNOB))
save("panel", sheet(panel, 24, 24))
save("wheel", lathe(WHEEL))
