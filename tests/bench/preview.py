"""From an edit to the new picture: a link beside Blender's EEVEE, and a value beside no change."""

import functools
import os
import signal
import subprocess
import threading

import scenes
import timers
from harness import HERE, Missing

# How many seconds EEVEE is given.
PATIENCE = 40


def in_eevee(bench):
    bench.in_blender("build", "16", bench.folder)
    command = bench.blender(bench.folder / "16.blend", "--python-exit-code", "1", "-P", HERE / "in_eevee.py")
    with timers.display(bench) as variables:
        environment = {**os.environ, **variables, "MESA_SHADER_CACHE_DISABLE": "true"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as blender:
            patience = threading.Timer(PATIENCE, blender.kill)
            for line in blender.stdout:
                if line.startswith("linking"):
                    patience.start()
                elif line.startswith("result"):
                    patience.cancel()
                    return float(line.split()[1])
    patience.cancel()
    if blender.returncode != -signal.SIGKILL:
        raise Missing("EEVEE could not draw.")
    return PATIENCE


@functools.cache
def in_inlay(bench, count):
    document = timers.write(bench, str(count), scenes.document(str(count)))
    return timers.measure(bench, "preview", document, scenes.SIZE, f"decal{count - 1}")


def beside_eevee(bench):
    (ours,) = in_inlay(bench, 16)["link"]
    theirs = in_eevee(bench)
    also = "at least: EEVEE was stopped" if theirs == PATIENCE else ""
    bench.heading("A new link, beside EEVEE")
    bench.faster("16 decals, cold shader cache", ours, theirs, 50, also)


def beside_no_change(bench):
    bench.heading("A changed value, beside no change")
    for count in 1, 16:
        bench.no_slower(f"{count} decal{'s' * (count > 1)}", *in_inlay(bench, count)["value"], 1.1)
