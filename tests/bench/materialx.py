"""Validation and shader generation, beside MaterialX. docs/performance.md gives the peer's commands."""

import shlex

import graphs
import timers
from harness import Missing, median, run

KINDS = {"maths": graphs.maths, "decals": graphs.decals}


def write(bench, name, twins):
    theirs = bench.folder / f"{name}.mtlx"
    theirs.write_text(twins.materialx())
    return timers.write(bench, name, twins.document()), theirs


def validate(bench, peer, work, pairs, runs, target):
    ours, theirs = zip(*pairs)
    rounds = [(run([bench.inlay, "validate", *ours]), run([*peer, "validate", *theirs])) for _ in range(runs)]
    bench.faster(work, *(median(side).seconds for side in zip(*rounds)), target)


def beside_materialx(bench):
    if bench.options.materialx is None:
        raise Missing("Name MaterialX's command with --materialx.")
    peer, runs = shlex.split(bench.options.materialx), bench.options.runs
    bench.heading("Graphs, beside MaterialX")
    for kind, make in KINDS.items():
        pairs = [write(bench, f"{kind}-{seed}", make(200, seed)) for seed in range(300)]
        validate(bench, peer, f"Validating 300 graphs of 200 nodes: {kind}", pairs, runs, 4)
    validate(bench, peer, "Validating one graph of 20 nodes", [write(bench, "small", graphs.decals(20))], 10 * runs, 3)
    for kind, make in KINDS.items():
        for count in 200, 2000:
            ours, theirs = write(bench, f"{kind}-of-{count}", make(count))
            (our_time,) = timers.measure(bench, "glsl", ours)["glsl"]
            (their_time,) = timers.read([*peer, "glsl", theirs])["glsl"]
            bench.faster(f"{count:,} nodes to GLSL: {kind}", our_time, their_time, 10)
