"""From an edit to the new picture: a link beside Blender's EEVEE, and a value beside no change."""

import functools
import os
import subprocess

import scenes
import timers
from harness import HERE


def in_eevee(bench):
    bench.in_blender("build", "16", bench.folder)
    command = bench.blender(bench.folder / "16.blend", "--python-exit-code", "1", "-P", HERE / "in_eevee.py")
    with timers.display(bench) as variables:
        environment = {**os.environ, **variables, "MESA_SHADER_CACHE_DISABLE": "true"}
        lines = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(float(line.split()[1]) for line in lines.splitlines() if line.startswith("result"))


@functools.cache
def in_inlay(bench, count):
    document = timers.write(bench, str(count), scenes.document(str(count)))
    return timers.measure(bench, "preview", document, scenes.SIZE, f"decal{count - 1}")


def beside_eevee(bench):
    (ours,) = in_inlay(bench, 16)["link"]
    theirs = in_eevee(bench)
    bench.heading("A new link, beside EEVEE")
    bench.faster("16 decals, cold shader cache", ours, theirs, 50)


def beside_no_change(bench):
    bench.heading("A changed value, beside no change")
    for count in 1, 16:
        bench.no_slower(f"{count} decal{'s' * (count > 1)}", *in_inlay(bench, count)["value"], 1.1)
