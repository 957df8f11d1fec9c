#!/usr/bin/env python3
"""Times the editor from its launch until it has answered a key.

    xvfb-run tests/bench/launch.py build/app/inlay [FILE]

The key is Ctrl+N, and the answer is the new tab's title, so the time includes building that tab.
The goal is half a second. "CPU" is the main thread's share, which other work on the machine affects
less.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 7


def wait_for_window(title):
    """xdotool's own --sync looks only twice a second."""
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        found = subprocess.run(
            ["xdotool", "search", "--onlyvisible", "--name", title], capture_output=True, text=True
        )
        if found.returncode == 0:
            return found.stdout.split()[0]
        time.sleep(0.005)
    sys.exit(f"No window matches {title}")


def launch(command, home):
    folders = {f"XDG_{name}_HOME": home for name in ("CACHE", "CONFIG", "STATE")}
    start = time.monotonic()
    editor = subprocess.Popen(command, env={**os.environ, **folders, "LC_ALL": "C.UTF-8"})
    try:
        window = wait_for_window("Inlay$")
        shown = time.monotonic() - start
        subprocess.run(["xdotool", "windowfocus", window, "key", "ctrl+n"], check=True)
        wait_for_window("^Untitled")
        answered = time.monotonic() - start
        with open(f"/proc/{editor.pid}/schedstat", encoding="ascii") as stat:
            return shown, answered, int(stat.read().split()[0]) / 1e9
    finally:
        editor.kill()
        editor.wait()


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        runs = [launch(sys.argv[1:], home) for _ in range(RUNS)]
    for name, times in zip(("shown", "answered", "CPU"), zip(*runs)):
        print(f"{name:9} {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main()
