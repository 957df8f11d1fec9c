"""Whole renders: beside Blender's Cycles, beside one decal, and beside one thread."""

import json

import scenes
from harness import duration, median, run

# A scene's name in scenes.py, its label, and how many times faster than Cycles it is to be.
SCENES = [
    ("0", "Plain paint", 4),
    ("1", "A worn decal over bump", 5),
    ("16", "16 such decals", 6),
    ("glass", "Glass", 3),
    ("sky", "An HDR environment", 3),
    ("mountain", "A displaced mountain", 3),
    ("million", "A million triangles", 3),
]


def seeds(bench):
    return range(1, max(bench.options.runs, 2) + 1)


def inlay(bench, scene, seed, *options):
    document = bench.folder / f"{scene}.inlay"
    document.write_text(json.dumps(scenes.document(scene)))
    command = [bench.inlay, "render", document, "-o", bench.folder / f"inlay-{scene}-{seed}.exr"]
    command += ["--size", f"{scenes.SIZE}x{scenes.SIZE}", "--seed", seed, "--bounces", scenes.BOUNCES]
    return run([*command, *options])


def cycles(bench, scene, seed):
    output = bench.folder / f"cycles-{scene}-#"
    return run(bench.blender(bench.folder / f"{scene}.blend", "-o", output, "-f", seed))


def noise_and_mean(bench, renderer, scene):
    return bench.in_blender("noise", *(bench.folder / f"{renderer}-{scene}-{seed}.exr" for seed in (1, 2)))


def beside_cycles(bench):
    memory = []
    bench.heading("A render, beside Cycles")
    for scene, label, target in SCENES:
        bench.in_blender("build", scene, bench.folder)
        pairs = [
            (inlay(bench, scene, seed, "--samples", scenes.SAMPLES), cycles(bench, scene, seed))
            for seed in seeds(bench)
        ]
        ours, theirs = map(median, zip(*pairs))
        our_noise, our_mean = noise_and_mean(bench, "inlay", scene)
        their_noise, their_mean = noise_and_mean(bench, "cycles", scene)
        # Extra variance counts as extra time. Less of it earns nothing.
        variance = (our_noise / their_noise) ** 2
        ratio = theirs.seconds / ours.seconds / max(variance, 1)
        also = f"variance {variance:.2f}×, brightness {our_mean / their_mean:.2f}×"
        bench.row(label, duration(ours.seconds), duration(theirs.seconds), ratio, least=target, also=also)
        memory.append((ours.megabytes / theirs.megabytes, ours.megabytes, theirs.megabytes, label))

    for which, (ratio, ours, theirs, label) in (("best", min(memory)), ("worst", max(memory))):
        bench.row(f"Peak memory, at {which}", f"{ours:.0f} MB", f"{theirs:.0f} MB", ratio, most=0.5, also=label)


def beside_one_decal(bench):
    bench.heading("Many decals, beside one")
    for backend in ("cpu", "gl"):
        rounds = [
            [inlay(bench, count, seed, "--backend", backend) for count in ("1", "64", "1000")]
            for seed in seeds(bench)
        ]
        one, some, many = (median(runs).seconds for runs in zip(*rounds))
        bench.no_slower(f"64 decals, {backend.upper()}", some, one, 2)
        bench.no_slower(f"1,000 decals, {backend.upper()}", many, one, 4)


def beside_one_thread(bench):
    bench.heading("Two threads, beside one")
    for samples in (scenes.SAMPLES, 4 * scenes.SAMPLES):
        rounds = [
            [inlay(bench, "1", seed, "--samples", samples, "--threads", count) for count in (2, 1)]
            for seed in seeds(bench)
        ]
        two, one = (median(runs).seconds for runs in zip(*rounds))
        bench.faster(f"The worn decal, {samples} samples", two, one, 1.9)
