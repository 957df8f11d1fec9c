#!/usr/bin/env python3
"""Times baking a worn decal over bump: to files beside Blender's Cycles, and on the CPU beside GL.

Run it on an idle machine. docs/baking.md explains the figures.
"""

import argparse
import json
import pathlib
import tempfile

import render
import scenes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inlay", default=render.HERE.parent.parent / "build" / "app" / "inlay")
    parser.add_argument("--blender", default="blender")
    parser.add_argument("--size", type=int, default=4096)
    parser.add_argument("--samples", type=int, default=1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = pathlib.Path(scratch)
        scenes.write_artwork(folder / "art.png")
        (folder / "ball.inlay").write_text(json.dumps(scenes.inlay_document(1)))
        render.Bench(options, folder).in_blender("build", 1, folder / "art.png", folder / "ball.blend")

        ours = [options.inlay, "bake", folder / "ball.inlay", "-o", folder, "--object", 1]
        ours += ["--maps", "color,roughness,normal", "--size", options.size, "--samples", options.samples]
        theirs = [options.blender, "-b", "--factory-startup", "--python-exit-code", 1]
        theirs += ["-P", render.HERE / "in_blender.py", "--", "bake", folder / "ball.blend"]
        theirs += [options.size, options.samples, folder]

        cpu = render.run(ours)
        runs = {"CPU": cpu, "GL": render.run([*ours, "--backend", "gl"]), "Cycles": render.run(theirs)}
        for name, run in runs.items():
            print(f"{name:<8}{run.seconds:7.2f} s{run.seconds / cpu.seconds:7.1f}×{run.megabytes:7.0f} MB")


if __name__ == "__main__":
    main()
