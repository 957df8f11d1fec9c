"""Baking a worn decal over bump to files, beside Blender's Cycles."""

import json

import scenes
from harness import median, run

SIZE = 4096
SAMPLES = 1


def beside_cycles(bench):
    document = bench.folder / "ball.inlay"
    document.write_text(json.dumps(scenes.document("1")))
    bench.in_blender("build", "1", bench.folder)

    command = [bench.inlay, "bake", document, "-o", bench.folder, "--object", 1]
    command += ["--maps", "color,roughness,normal", "--size", SIZE, "--samples", SAMPLES]
    ours = median(run(command) for _ in range(bench.options.runs))
    theirs = run(bench.script("bake", bench.folder / "1.blend", SIZE, SAMPLES, bench.folder))
    bench.heading("A bake to files, beside Cycles")
    also = f"{ours.megabytes:.0f} MB beside {theirs.megabytes:.0f} MB"
    bench.faster("Three maps at 4K", ours.seconds, theirs.seconds, 10, also)
