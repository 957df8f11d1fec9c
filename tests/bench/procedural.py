"""Baking procedural graphs on the CPU, without files, beside llvmpipe running the same program."""

import pathlib

import graphs
import timers
from scenes import link, node

# INLAY_ISA, its name, the processor's flag for it, and the target.
INSTRUCTION_SETS = [("avx512", "AVX-512", "avx512dq", 2), ("avx2", "AVX2", "avx2", 1)]
# Mesa's "avx" keeps AVX2, and takes AVX-512 away.
MESA = {"avx512": {}, "avx2": {"GALLIUM_OVERRIDE_CPU_CAPS": "avx"}}


def formula(count):
    twins = graphs.Twins(1)
    twins.smoothstep("result", twins.formula(count - 1))
    return twins.nodes


def masonry():
    return {
        "wall": node("brick", scale=0.1),
        "stone": node("marble", scale=0.3),
        "cells": node("worley_noise"),
        "result": node("mix", a=link("wall"), b=link("stone"), t=link("cells")),
    }


# A label, the nodes, and the side of the picture.
GRAPHS = [
    ("One noise", {"result": node("noise", frequency=8, octaves=4, amplitude=0.5)}, 2048),
    ("Wood", {"result": node("wood")}, 1024),
    ("Brick, marble and cells", masonry(), 1024),
    ("20 random nodes", formula(20), 1024),
]


def beside_llvmpipe(bench):
    flags = pathlib.Path("/proc/cpuinfo").read_text().split()
    bench.heading("A bake on the CPU, beside llvmpipe")
    for isa, name, flag, target in INSTRUCTION_SETS:
        for label, nodes, size in GRAPHS if flag in flags else []:
            command = [timers.program(bench, "bake"), timers.write(bench, "pattern", {"inlay": 1, "nodes": nodes})]
            result = timers.read([*command, size], INLAY_ISA=isa, LIBGL_ALWAYS_SOFTWARE="true", **MESA[isa])
            (ours, our_work), (theirs, their_work) = result["cpu"], result["gl"]
            also = f"processor time {their_work / our_work:.2f}×, difference {result['difference'][0]:.2f}/255"
            bench.faster(f"{label}, {size}², {name}", ours, theirs, target, also)
