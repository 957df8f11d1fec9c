"""Whether diffuse scenes converge to the picture that Blender's Cycles makes of them."""

import json

import scenes
from harness import run

SAMPLES = 2048
TOLERANCE = 0.01


def compare(bench, lighting):
    """Returns the ratio of the two means, and the mean difference of the pixels over Cycles' mean."""
    stem = bench.folder / lighting
    size = f"{scenes.ROOM_SIZE}x{scenes.ROOM_SIZE}"
    stem.with_suffix(".inlay").write_text(json.dumps(scenes.room_document(lighting)))
    command = [bench.inlay, "render", stem.with_suffix(".inlay"), "-o", stem.with_suffix(".exr")]
    run([*command, "--size", size, "--samples", SAMPLES, "--bounces", scenes.ROOM_BOUNCES])
    bench.in_blender("room", lighting, SAMPLES, f"{stem}-cycles.exr")
    return bench.in_blender("compare", stem.with_suffix(".exr"), f"{stem}-cycles.exr")


def beside_cycles(bench):
    print("\n| Lit by | Mean brightness | Mean difference of the pixels |\n| --- | --- | --- |")
    for lighting in scenes.ROOM_LIGHTINGS:
        ratio, difference = compare(bench, lighting)
        print(f"| {lighting} | {ratio:.4f}× | {difference:.2%} |", flush=True)
        if difference >= TOLERANCE:
            bench.misses.append(f"agreement under the {lighting} light")
