#!/usr/bin/env python3
"""Times whole renders beside Blender's Cycles, and many decals beside one.

Run it on an idle machine. docs/performance.md explains the figures.
"""

import argparse
import collections
import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

import scenes

HERE = pathlib.Path(__file__).resolve().parent
Run = collections.namedtuple("Run", "seconds megabytes")


def run(command):
    # With a warm cache, GL would not be charged for compiling its shaders.
    environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"}
    start = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"This failed: {process.args}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024)


def median(runs):
    return Run(*map(statistics.median, zip(*runs)))


class Bench:
    def __init__(self, options, folder):
        self.options = options
        self.folder = folder

    def in_blender(self, *arguments):
        command = [self.options.blender, "-b", "--factory-startup", "--python-exit-code", "1"]
        command += ["-P", HERE / "in_blender.py", "--", *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def inlay(self, n_decals, seed, *options):
        document = self.folder / f"{n_decals}.inlay"
        document.write_text(json.dumps(scenes.inlay_document(n_decals)))
        output = self.folder / f"inlay-{n_decals}-{seed}.exr"
        size = f"{scenes.SIZE}x{scenes.SIZE}"
        command = [self.options.inlay, "render", document, "-o", output, "--size", size, "--seed", seed]
        return run([*command, "--bounces", scenes.BOUNCES, *options])

    def cycles(self, n_decals, seed):
        output = self.folder / f"cycles-{n_decals}-#"
        scene = self.folder / f"{n_decals}.blend"
        return run([self.options.blender, "-b", "--factory-startup", scene, "-o", output, "-f", seed])

    def noise_and_mean(self, renderer, n_decals):
        pictures = (self.folder / f"{renderer}-{n_decals}-{seed}.exr" for seed in (1, 2))
        return self.result_in_blender("noise", *pictures)

    def result_in_blender(self, *arguments):
        lines = self.in_blender(*arguments).splitlines()
        return next(tuple(map(float, line.split()[1:])) for line in lines if line.startswith("result"))

    def seeds(self):
        return range(1, max(self.options.runs, 2) + 1)

    def beside_cycles(self, name, n_decals):
        self.in_blender("build", n_decals, self.folder / "art.png", self.folder / f"{n_decals}.blend")
        pairs = [
            (self.inlay(n_decals, seed, "--samples", scenes.SAMPLES), self.cycles(n_decals, seed))
            for seed in self.seeds()
        ]
        ours, theirs = map(median, zip(*pairs))
        our_noise, our_mean = self.noise_and_mean("inlay", n_decals)
        their_noise, their_mean = self.noise_and_mean("cycles", n_decals)
        print(
            f"{name:<22}{ours.seconds:6.2f} s{theirs.seconds:7.2f} s{theirs.seconds / ours.seconds:7.2f}×"
            f"{our_noise / their_noise:7.2f}×{ours.megabytes / theirs.megabytes:7.2f}×"
            f"{our_mean / their_mean:11.3f}×",
            flush=True,
        )

    def beside_one_decal(self, backend):
        counts = (1, 64, 1000)
        rounds = [[self.inlay(n, seed, "--backend", backend) for n in counts] for seed in self.seeds()]
        one, *more = (median(runs).seconds for runs in zip(*rounds))
        print(f"{backend:<22}{one:6.2f} s" + "".join(f"{t / one:8.2f}×" for t in more), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inlay", default=HERE.parent.parent / "build" / "app" / "inlay")
    parser.add_argument("--blender", default="blender")
    parser.add_argument("--runs", type=int, default=3, help="of each render; the median counts")
    parser.add_argument("--keep", type=pathlib.Path, help="a folder for the scenes and pictures")
    options = parser.parse_args()
    if shutil.which(options.blender) is None:
        sys.exit("Blender was not found. On Debian: apt-get install blender")

    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or pathlib.Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        scenes.write_artwork(folder / "art.png")
        bench = Bench(options, folder)
        print(f"{'Decals, whole process':<22}{'1':>8}{'64':>9}{'1,000':>9}")
        for backend in ("cpu", "gl"):
            bench.beside_one_decal(backend)
        print(f"\n{'Beside Cycles':<22}   Inlay   Cycles   speed   noise  memory  brightness")
        for name, n_decals in (("plain", 0), ("worn decal over bump", 1), ("16 such decals", 16)):
            bench.beside_cycles(name, n_decals)


if __name__ == "__main__":
    main()
