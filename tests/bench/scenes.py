"""The benchmark's scenes, described once so that Inlay and Cycles are given the same work."""

import math
import struct
import zlib

SIZE = 512
SAMPLES = 64
BOUNCES = 4

CAMERA = {"position": [0, 1.2, 4.2], "target": [0, -0.1, 0], "fov": 40}
SUN = {"type": "sun", "direction": [-0.45, 0.75, 0.6], "intensity": 3}
SKY = [0.4, 0.4, 0.4]
FLOOR = {"color": [0.5, 0.5, 0.5], "reach": 10}
PAINT = {"color": [0.05, 0.15, 0.5], "roughness": 0.3}
LABEL_ROUGHNESS = 0.6
# Levels are of a noise whose mean is 1.
WEAR = {"frequency": 6, "octaves": 4, "low": 0.8, "high": 0.9}
BUMP = {"frequency": 12, "octaves": 3, "scale": 0.01}
GLASS = {"color": [1, 1, 1], "roughness": 0, "transmission": 1}
SKY_SIZE = (2048, 1024)
# The noise has a mean of 1. The ground is a plane of this half-width, sunk by that mean's height.
MOUNTAIN = {"frequency": 0.7, "octaves": 6, "scale": 1.6, "reach": 2, "color": [0.4, 0.35, 0.3]}
# The longest edge of Inlay's moved surfaces, in pixels.
DICING = 3
# The two counts of segments of a knot, whose quads make a million triangles.
KNOT = (4000, 125)

# A diffuse corner, for comparing converged pictures. Each part is a mesh, a colour and a placement.
ROOM_SIZE = 32
ROOM_BOUNCES = 12
ROOM = [
    ("plane", [0.7, 0.7, 0.7], {"position": [0, -1, 0], "rotation": [-90, 0, 0], "scale": 3}),
    ("plane", [0.2, 0.6, 0.3], {"position": [0, 2, -3], "rotation": [0, 0, 0], "scale": 3}),
    ("plane", [0.8, 0.2, 0.1], {"position": [3, 2, 0], "rotation": [0, -90, 0], "scale": 3}),
    ("sphere", [0.3, 0.4, 0.8], {"position": [0.6, -0.3, -0.5], "rotation": [0, 0, 0], "scale": 0.7}),
    ("cube", [0.8, 0.8, 0.6], {"position": [-0.9, -0.59, 0], "rotation": [0, 30, 0], "scale": 0.4}),
]
ROOM_LAMP = {"position": [-1, 2.5, 1.5], "intensity": 30}
ROOM_PANEL = {"position": [-0.5, 2.5, 0], "rotation": [90, 0, 0], "scale": 0.4}
ROOM_EMISSION = [30, 25, 20]
ROOM_LIGHTINGS = {
    "sun": [SUN],
    "point": [{"type": "point", **ROOM_LAMP}],
    "area": [{"type": "area", "size": [2, 1], **ROOM_LAMP}],
    "emitter": [],
}


def placements(count):
    """Returns the direction and the size of each decal. Together they cover about as much as one."""
    if count == 1:
        return [([0, 0, 1], 1.4)]
    places = []
    for i in range(count):
        radius = 0.8 * math.sqrt((i + 0.5) / count)
        angle = i * math.pi * (3 - math.sqrt(5))
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        places.append(([x, y, math.sqrt(1 - radius**2)], 1.4 / math.sqrt(count)))
    return places


def write_artwork(path, size=1024):
    """A striped badge with a toothed edge, on a clear ground."""

    def texel(column, row):
        x, y = 2 * (column + 0.5) / size - 1, 2 * (row + 0.5) / size - 1
        edge = 0.88 + 0.08 * math.cos(16 * math.atan2(y, x)) - math.hypot(x, y)
        color = (235, 200, 60) if math.sin(12 * (x + y)) > 0 else (200, 40, 30)
        return bytes((*color, round(255 * min(max(edge * size / 2, 0), 1))))

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(texel(x, y) for x in range(size)) for y in range(size))
    header = struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


def node(kind, **inputs):
    return {"type": kind, "inputs": inputs}


def link(source):
    return {"from": source}


def noise(settings):
    octaves = settings["octaves"]
    return node("noise", frequency=settings["frequency"], octaves=octaves, amplitude=1 / (1 - 0.5**octaves))


def room_sky(lighting):
    return SKY if lighting == "sun" else [0, 0, 0]


def room_document(lighting):
    nodes = {"chalk": node("matte"), "glow": node("pbr", color=0, specular=0, emission=ROOM_EMISSION)}
    objects = []
    for i, (mesh, color, place) in enumerate(ROOM):
        nodes[f"part{i}"] = node("material", color=color, reflectance=link("chalk"))
        objects.append({"mesh": mesh, "material": f"part{i}", **place})
    if lighting == "emitter":
        nodes["panel"] = node("material", reflectance=link("glow"))
        objects.append({"mesh": "plane", "material": "panel", **ROOM_PANEL})
    scene = {"objects": objects, "camera": CAMERA, "lights": ROOM_LIGHTINGS[lighting]}
    return {"inlay": 1, "nodes": nodes, "scene": {**scene, "environment": {"color": room_sky(lighting)}}}


def painted_ball(n_decals):
    """A painted ball on a floor. With any decals, the paint is bumpy and they are worn."""
    nodes = {
        "floor": node("material", color=FLOOR["color"], reflectance=link("chalk")),
        "chalk": node("matte"),
        "paint": node("pbr", **PAINT),
        "label": node("pbr", roughness=LABEL_ROUGHNESS),
        "art": node("image", file="art.png", wrap="clamp"),
        "wear": noise(WEAR),
        "left": node("smoothstep", x=link("wear"), low=WEAR["low"], high=WEAR["high"]),
        "worn": node("multiply", a=link("art.alpha"), b=link("left")),
        "grain": noise(BUMP),
        "bump": node("displace", height=link("grain"), scale=BUMP["scale"]),
    }
    top = "paint"
    for i, (direction, size) in enumerate(placements(n_decals)):
        nodes[f"spot{i}"] = node("planar_space", origin=direction, normal=direction, size=[size, size])
        nodes[f"decal{i}"] = node(
            "decal",
            selector=link("worn"),
            decal_texture_space=link(f"spot{i}"),
            decal_color=link("art.color"),
            decal_reflectance=link("label"),
            base_reflectance=link(top),
        )
        top = f"decal{i}"
    nodes["ball"] = node("material", reflectance=link(top))
    if n_decals > 0:
        nodes["ball"]["inputs"]["displacement"] = link("bump")

    floor = {"position": [0, -1, 0], "rotation": [-90, 0, 0], "scale": FLOOR["reach"]}
    return {
        "inlay": 1,
        "nodes": nodes,
        "scene": {
            "objects": [
                {"mesh": "sphere", "material": "ball"},
                {"mesh": "plane", "material": "floor", **floor},
            ],
            "camera": CAMERA,
            "lights": [SUN],
            "environment": {"color": SKY},
        },
    }


def document(name):
    """The name is a number of decals, or one of the scenes below. Blender makes their files."""
    result = painted_ball(int(name) if name.isdigit() else 0)
    nodes, scene = result["nodes"], result["scene"]
    if name == "glass":
        nodes["paint"] = node("pbr", **GLASS)
    elif name == "sky":
        scene.update(lights=[], environment={"file": "sky.hdr"})
    elif name == "million":
        scene["objects"][0]["mesh"] = "knot.ply"
    elif name == "mountain":
        reach, scale = MOUNTAIN["reach"], MOUNTAIN["scale"]
        nodes["rock"] = noise({**MOUNTAIN, "frequency": MOUNTAIN["frequency"] * reach})
        nodes["peaks"] = node("displace", height=link("rock"), scale=scale, moves_surface=True)
        nodes["ball"] = node(
            "material", color=MOUNTAIN["color"], reflectance=link("chalk"), displacement=link("peaks")
        )
        place = {"position": [0, -scale, 0], "rotation": [-90, 0, 0], "scale": [reach, reach, 1]}
        scene["objects"][0].update(mesh="plane", **place)
    return result
