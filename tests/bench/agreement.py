#!/usr/bin/env python3
"""Checks that diffuse scenes converge to the picture that Blender's Cycles makes of them.

It fails if any differs by 1% or more. docs/performance.md explains the figures.
"""

import argparse
import json
import pathlib
import sys
import tempfile

import render
import scenes

TOLERANCE = 0.01


def compare(bench, lighting):
    """Returns the ratio of the two means, and the mean difference of the pixels over Cycles' mean."""
    options, stem = bench.options, bench.folder / lighting
    size = f"{scenes.ROOM_SIZE}x{scenes.ROOM_SIZE}"
    stem.with_suffix(".inlay").write_text(json.dumps(scenes.room_document(lighting)))
    command = [options.inlay, "render", stem.with_suffix(".inlay"), "-o", stem.with_suffix(".exr")]
    render.run([*command, "--size", size, "--samples", options.samples, "--bounces", scenes.ROOM_BOUNCES])
    bench.in_blender("room", lighting, options.samples, f"{stem}-cycles.exr")
    return bench.result_in_blender("compare", stem.with_suffix(".exr"), f"{stem}-cycles.exr")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inlay", default=render.HERE.parent.parent / "build" / "app" / "inlay")
    parser.add_argument("--blender", default="blender")
    parser.add_argument("--samples", type=int, default=4096)
    parser.add_argument("--keep", type=pathlib.Path, help="a folder for the scenes and pictures")
    options = parser.parse_args()
    agrees = True

    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or pathlib.Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        bench = render.Bench(options, folder)
        print(f"{'Lit by':<12}brightness  difference")
        for lighting in scenes.ROOM_LIGHTINGS:
            ratio, difference = compare(bench, lighting)
            agrees &= difference < TOLERANCE
            print(f"{lighting:<12}{ratio:9.4f}×{difference:12.2%}", flush=True)
    sys.exit(0 if agrees else 1)


if __name__ == "__main__":
    main()
