"""Whole commands on a large input, beside a quarter of it."""

import array
import json
import math
import random
from concurrent.futures import ProcessPoolExecutor

import graphs
import scenes
import timers
from harness import duration, run
from scenes import link, node

EXPORTS = ["mtlx", "glb", "dae", "glsl"]
IMPORTS = ["mtlx", "glb", "dae"]


def glance(bench, name, document, size=64):
    """The command for a render that is nearly all preparation."""
    command = [bench.inlay, "render", timers.write(bench, name, document), "-o", bench.folder / "glance.png"]
    return [*command, "--size", f"{size}x{size}", "--samples", 1, "--bounces", 0]


def plane(source, mesh="plane"):
    nodes = {"art": source, "ink": node("matte"), "sheet": node("material", color=link("art"), reflectance=link("ink"))}
    return {"inlay": 1, "nodes": nodes, "scene": {"objects": [{"mesh": mesh}]}}


def image(bench, scale):
    side, folder = 4096 * math.isqrt(scale), bench.folder / f"image-{scale}"
    pattern = timers.write(bench, "pattern", plane(node("noise", frequency=90, amplitude=1)))
    run([bench.inlay, "bake", pattern, "-o", folder, "--maps", "color", "--size", side, "--samples", 1])
    return glance(bench, f"image-{scale}", plane(node("image", file=str(next(folder.glob("*.png"))))))


def drawing(bench, scale):
    chance, path = random.Random(0), bench.folder / f"drawing-{scale}.svg"

    def shape():
        curves = " ".join(f"{chance.uniform(-12, 12) / math.sqrt(scale):.2f}" for _ in range(18))
        start = f"{chance.uniform(0, 1000):.1f} {chance.uniform(0, 1000):.1f}"
        return f'<path fill="#{chance.randrange(1 << 24):06x}" d="M{start}c{curves}z"/>\n'

    shapes = "".join(shape() for _ in range(5000 * scale))
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">\n{shapes}</svg>\n')
    return glance(bench, f"drawing-{scale}", plane(node("image", file=path.name)))


def mesh(bench, scale):
    """A rippled sheet as binary STL, whose corners must be welded and given normals."""
    side, path = 354 * math.isqrt(scale), bench.folder / f"sheet-{scale}.stl"
    ripple = [math.sin(i / 9) for i in range(side + 1)]
    rows = [[array.array("f", (x, y, 3 * a * b)).tobytes() for x, a in enumerate(ripple)] for y, b in enumerate(ripple)]
    with path.open("wb") as file:
        file.write(bytes(80) + (2 * side * side).to_bytes(4, "little"))
        for low, high in zip(rows, rows[1:]):
            for a, b, c, d in zip(low, low[1:], high[1:], high):
                file.write(b"".join((bytes(12), a, b, c, bytes(14), a, c, d, bytes(2))))
    return glance(bench, f"sheet-{scale}", plane(node("noise"), path.name))


def mountain(bench, scale):
    return glance(bench, "mountain", scenes.document("mountain"), 512 * math.isqrt(scale))


def exporting(extension, name, make):
    def command(bench, scale):
        document = timers.write(bench, f"{name}-{scale}", make(scale))
        output = bench.folder / f"{name}-{scale}-{extension}" / f"{name}.{extension}"
        output.parent.mkdir(exist_ok=True)
        return [bench.inlay, "export", document, "-o", output, "--size", 64]

    return command


def importing(extension):
    """It reads what the export of the library wrote."""

    def command(bench, scale):
        folder = bench.folder / f"library-{scale}-{extension}"
        return [bench.inlay, "import", folder / f"library.{extension}", "-o", folder / "imported.inlay"]

    return command


def importing_mtl(bench, scale):
    path = bench.folder / f"library-{scale}.mtl"
    path.write_text("".join(f"newmtl m{i}\nKd 0.2 0.4 {i % 97 / 97}\nNs {i % 200}\n" for i in range(500 * scale)))
    return [bench.inlay, "import", path, "-o", path.with_suffix(".mtl.inlay")]


def list_work():
    yield "Loading an 8K PNG", image
    yield "Loading an SVG of 20,000 paths", drawing
    yield "Loading a million triangles of STL", mesh
    yield "Dividing a mountain for 1024² pixels", mountain
    for extension in EXPORTS:
        yield f"Exporting 2,000 nodes as .{extension}", exporting(
            extension, "stack", lambda scale: graphs.decals(500 * scale).document()
        )
        yield f"Exporting 40 materials as .{extension}", exporting(
            extension, "library", lambda scale: graphs.library(10 * scale)
        )
    for extension in IMPORTS:
        yield f"Importing 40 materials from .{extension}", importing(extension)
    yield "Importing 2,000 materials from .mtl", importing_mtl


def beside_a_quarter(bench):
    bench.heading("A large input, beside a quarter of it")
    for work, prepare in list_work():
        large, small = (run(prepare(bench, scale)) for scale in (4, 1))
        timers.growth(bench, work, large.seconds, small.seconds, f"{large.megabytes:.0f} MB")


def write_stack(path, size):
    path.write_text(json.dumps(graphs.decals(size).document(), indent=1))


def by_nodes(bench):
    """The table of docs/performance.md."""
    bench.heading("A stack of decals, beside a tenth of it")
    sizes = (200, 2000, 20000)
    files = [bench.folder / f"nodes-{size}.inlay" for size in sizes]
    # A command's peak memory starts from that of this process, which must therefore stay small.
    with ProcessPoolExecutor(1) as pool:
        list(pool.map(write_stack, files, sizes))
    picture = ["-o", bench.folder / "glance.png", "--size", "64x64", "--samples", 4]
    for work, options in (("validate", []), ("validate --deep", []), ("render", picture)):
        commands = [[bench.inlay, *work.split(), file, *options] for file in files]
        runs = [run(command) for command in commands]
        for size, small, large in zip(sizes[1:], runs, runs[1:]):
            times = duration(large.seconds), f"10 × {duration(small.seconds)}"
            ratio = large.seconds / small.seconds / 10
            memory = f"{large.megabytes:.0f} MB, from {small.megabytes:.0f}"
            bench.row(f"`{work}` of {size:,} nodes", *times, ratio, most=timers.GROWTH, also=memory)
