"""What every group of the benchmark uses: running a process, Blender, and printing a row."""

import collections
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import time

HERE = pathlib.Path(__file__).resolve().parent
Run = collections.namedtuple("Run", "seconds megabytes")


class Missing(Exception):
    """A peer is not there, so its rows are skipped."""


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


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


class Bench:
    """Rows are printed as they come, as a Markdown table."""

    def __init__(self, options, folder):
        self.options = options
        self.folder = folder
        self.inlay = options.build / "app" / "inlay"
        self.misses = []

    def blender(self, *arguments):
        if shutil.which(self.options.blender) is None:
            raise Missing("Blender was not found. On Debian: apt-get install blender")
        return [self.options.blender, "-b", "--factory-startup", *arguments]

    def script(self, *arguments):
        """The command that runs one of in_blender.py's."""
        return self.blender("--python-exit-code", 1, "-P", HERE / "in_blender.py", "--", *arguments)

    def in_blender(self, *arguments):
        """Returns the numbers that it prints after "result", if any."""
        command = [str(word) for word in self.script(*arguments)]
        lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        return next((tuple(map(float, line.split()[1:])) for line in lines if line.startswith("result")), ())

    def heading(self, title):
        print(f"\n| {title} | Inlay | Beside | Ratio | Target | Also |\n|{' --- |' * 6}", flush=True)

    def row(self, work, ours, beside, ratio, least=None, most=None, also=""):
        target = f"≥ {least:g}×" if least else f"≤ {most:g}×" if most else ""
        if (least and ratio < least) or (most and ratio > most):
            target += " **missed**"
            self.misses.append(work)
        print(f"| {work} | {ours} | {beside} | {ratio:.2f}× | {target} | {also} |", flush=True)

    def faster(self, work, ours, theirs, least, also=""):
        """Both are in seconds."""
        self.row(work, duration(ours), duration(theirs), theirs / ours, least=least, also=also)

    def no_slower(self, work, ours, base, most, also=""):
        self.row(work, duration(ours), duration(base), ours / base, most=most, also=also)
