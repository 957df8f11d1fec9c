"""The editor: its start, its work on a large document, and the canvas's and a sticker's frames."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

import graphs
import timers
from harness import Missing, duration

# The goals, in seconds.
START = 0.5
STALL = 0.1
CANVAS_FRAME = 0.004
FRAME = 0.016

STEPS = {
    "open": "Opening",
    "select": "Selecting a node",
    "value": "Changing a value",
    "link": "Making a link",
    "undo": "Undo",
    "apply": "Applying a library decal",
    "save": "Saving",
    "outline": "Showing the outline",
    "find": "Finding a node",
    "type": "Typing a letter there",
}
# These act on every node. Each undoing follows its edit.
WHOLE_STEPS = {
    "arrange": "Arranging all",
    "copy": "Copying all",
    "bypass": "Bypassing all",
    "undo-bypass": "Undoing the bypass",
    "duplicate": "Duplicating all",
    "undo-duplicate": "Undoing the duplicates",
    "paste": "Pasting as many again",
    "undo-paste": "Undoing the paste",
    "delete": "Deleting all",
    "undo-delete": "Undoing the deletion",
    "dissolve": "Deleting all and reconnecting",
}
# Three materials, which reach past the window at life size.
FILLS_WINDOW = 78
MOTIONS = {
    "pan": "Panning",
    "zoom": "Zooming",
    "drag-one": "Dragging one node",
    "drag-all": "Dragging all",
    "edit": "Changing a value",
}


def new_home(bench):
    home = tempfile.mkdtemp(dir=bench.folder)
    return {"GSETTINGS_BACKEND": "memory", **{f"XDG_{x}_HOME": home for x in ("CACHE", "CONFIG", "DATA", "STATE")}}


def wait_for_window(pid, title, environment):
    """xdotool's own --sync looks only twice a second."""
    command = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(pid), "--name", title]
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        found = subprocess.run(command, env=environment, capture_output=True, text=True)
        if found.returncode == 0:
            return found.stdout.split()[0]
        time.sleep(0.005)
    sys.exit(f"No window matches {title}")


def launch(bench, environment):
    """Returns the times until the window shows, and until Ctrl+N has made a tab."""
    start = time.monotonic()
    editor = subprocess.Popen([bench.inlay], env=environment)
    try:
        window = wait_for_window(editor.pid, "Inlay$", environment)
        shown = time.monotonic() - start
        subprocess.run(["xdotool", "windowfocus", window, "key", "ctrl+n"], env=environment, check=True)
        wait_for_window(editor.pid, "^Untitled", environment)
        return shown, time.monotonic() - start
    finally:
        editor.kill()
        editor.wait()


def start(bench):
    if shutil.which("xdotool") is None:
        raise Missing("xdotool was not found. On Debian: apt-get install xdotool")
    with timers.display(bench) as variables:
        environment = {**os.environ, **variables, **new_home(bench)}
        # The first start fills the caches of fonts and shaders.
        (_, first), *runs = (launch(bench, environment) for _ in range(bench.options.runs + 2))
    shown, answered = map(statistics.median, zip(*runs))
    bench.heading("The editor's start, beside its goal")
    also = f"shown after {duration(shown)}; {duration(first)} the first time"
    bench.no_slower("Until a key has opened a tab", answered, START, 1, also)


def large_document(bench):
    decal = timers.write(bench, "decal", graphs.decals(8).document())
    with timers.display(bench) as variables:
        variables.update(new_home(bench))
        tiny, small, large = (
            timers.read([timers.program(bench, "editor"), document, decal], **variables)
            for document in (timers.write(bench, "large", graphs.decals(n).document()) for n in (14, 5000, 20000))
        )
    bench.heading("The editor with 20,000 nodes, beside 5,000")
    for step, work in (STEPS | WHOLE_STEPS).items():
        timers.growth(bench, work, large[step][0], small[step][0])
    bench.heading("Its longest stall with 20,000 nodes, beside the goal")
    for step, work in (STEPS | WHOLE_STEPS).items():
        also = f"{duration(large[step][2])} on the processor; {duration(tiny[step][1])} with 14 nodes"
        bench.no_slower(f"{work}: stall", large[step][1], STALL, 1, also)


def canvas(bench):
    with timers.display(bench) as variables:
        few, small, large = (
            timers.read([timers.program(bench, "canvas"), count], **variables) for count in (FILLS_WINDOW, 500, 2000)
        )
    bench.heading("Building a frame of 2,000 nodes, beside the goal")
    for motion, work in MOTIONS.items():
        usual, slowest = large[motion]
        also = f"slowest {duration(slowest)}; {duration(small[motion][0])} with 500 nodes"
        bench.no_slower(work, usual, CANVAS_FRAME, 1, also)
    bench.no_slower(f"A whole frame, beside that of {FILLS_WINDOW} nodes", large["whole"][0], few["whole"][0], 2)
    timers.growth(bench, "400 thumbnails, beside 100 of 500 nodes", large["thumbnails"][0], small["thumbnails"][0])


def stickers(bench):
    bench.heading("Moving a sticker on 500,000 triangles, beside a frame")
    for name, (move, first) in timers.read([timers.program(bench, "stickers")]).items():
        kind, count, size = name.split("/")
        remarks = {"whole": "", "tiled": ", on 10,000 separate tiles",
                   "boxes": ", on 41,667 closed boxes", "raised": ", with `moves_surface`"}
        work = f"One of {count}, {size} mm wide{remarks[kind]}"
        bench.no_slower(work, move, FRAME, 1, f"{duration(first)} at first")
