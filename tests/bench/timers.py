"""For work that is timed from inside: the programs beside this file, and a display for them."""

import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys

from harness import Missing, duration

# A larger input may take this much more time for each of its parts. A square law would take 4.
GROWTH = 1.5


def read(command, **variables):
    """Returns the numbers of each line that it prints, by the line's first word."""
    environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": "true", **variables}
    done = subprocess.run([str(word) for word in command], env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"This failed: {done.args}")
    return {name: tuple(map(float, numbers)) for name, *numbers in map(str.split, done.stdout.splitlines())}


def medians(results):
    results = list(results)
    return {name: tuple(map(statistics.median, zip(*(one[name] for one in results)))) for name in results[0]}


def program(bench, name):
    return bench.options.build / "tests" / "bench" / f"bench-{name}"


def measure(bench, name, *arguments, **variables):
    """The medians of several runs of bench-NAME."""
    return medians(read([program(bench, name), *arguments], **variables) for _ in range(bench.options.runs))


def write(bench, name, document):
    path = bench.folder / f"{name}.inlay"
    path.write_text(json.dumps(document, indent=1))
    return path


def growth(bench, work, large, small, also=""):
    """The times are of an input, and of a quarter of it."""
    bench.row(work, duration(large), f"4 × {duration(small)}", large / small / 4, most=GROWTH, also=also)


@contextlib.contextmanager
def display(bench):
    """Gives the variables that send a program to --display, or else to an X server of its own."""
    variables = {"GDK_BACKEND": "x11", "GTK_A11Y": "none", "LC_ALL": "C.UTF-8"}
    if bench.options.display is not None:
        yield {**variables, "DISPLAY": bench.options.display}
        return
    if shutil.which("Xvfb") is None:
        raise Missing("Xvfb was not found. On Debian: apt-get install xvfb")
    command = "Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield {**variables, "DISPLAY": ":" + server.stdout.readline().strip()}
        finally:
            server.terminate()
