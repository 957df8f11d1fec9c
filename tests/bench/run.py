#!/usr/bin/env python3
"""Times Inlay beside its peers, and prints the ratios.

Run it on an idle machine. docs/performance.md explains the figures.
"""

import argparse
import os
import pathlib
import tempfile

import agreement
import bake
import editor
import growth
import harness
import materialx
import preview
import procedural
import renders
import scenes

GROUPS = {
    "renders": renders.beside_cycles,
    "decals": renders.beside_one_decal,
    "threads": renders.beside_one_thread,
    "agreement": agreement.beside_cycles,
    "bake": bake.beside_cycles,
    "procedural": procedural.beside_llvmpipe,
    "link": preview.beside_eevee,
    "value": preview.beside_no_change,
    "graphs": materialx.beside_materialx,
    "start": editor.start,
    "document": editor.large_document,
    "canvas": editor.canvas,
    "stickers": editor.stickers,
    "nodes": growth.by_nodes,
    "growth": growth.beside_a_quarter,
}


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of {', '.join(GROUPS)}; by default all")
    parser.add_argument("--build", type=pathlib.Path, default=harness.HERE.parent.parent / "build")
    parser.add_argument("--blender", default="blender", metavar="COMMAND")
    parser.add_argument("--materialx", metavar="COMMAND", help="docs/performance.md says what it must do")
    parser.add_argument("--display", help="an X display for the editor and EEVEE; by default, an Xvfb")
    parser.add_argument("--runs", type=int, default=3, help="of each piece of work; the median counts")
    parser.add_argument("--keep", type=pathlib.Path, metavar="FOLDER", help="for the scenes and pictures")
    options = parser.parse_args()
    for name in set(options.groups) - set(GROUPS):
        parser.error(f"there is no group “{name}”")
    return options


def main():
    options = parse_options()
    # A distribution's Blender takes its modules, NumPy among them, from the first Python that it finds.
    os.environ["PATH"] = "/usr/bin" + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or pathlib.Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        scenes.write_artwork(folder / "art.png")
        bench = harness.Bench(options, folder)
        for name in options.groups or GROUPS:
            try:
                GROUPS[name](bench)
            except harness.Missing as missing:
                print(f"\nSkipped “{name}”. {missing}")
    print("\nMissed: " + "; ".join(bench.misses) if bench.misses else "\nEvery target was met.")


if __name__ == "__main__":
    main()
