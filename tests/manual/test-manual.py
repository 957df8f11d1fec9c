#!/usr/bin/env python3
"""Follows the manual's links and runs its commands. Prints TAP.

A page's commands run in order, in a folder that starts with files/common and files/PAGE. One after
"$ " must print the lines that follow it, and any other must succeed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = os.environ["INLAY_PROGRAM"]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]

FENCED_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
# At a prompt, in a list of CI steps, or bare. With no argument, it would open the editor.
COMMAND = re.compile(r" *(\$ |- run: |- )?((?:inlay|build-aux/run) [a-z].*)")
# Pictures are made tiny, by options that override the page's.
WRAPPER = """#!/bin/sh
case $1 in
render | compare | diff) set -- "$@" --size 16x16 --samples 1 ;;
bake | export) set -- "$@" --size 32 ;;
esac
exec "$INLAY_PROGRAM" "$@"
"""
# Other programs' files, which the pages import. They are made from can.inlay.
FOREIGN_FILES = {"import": ["car.glb", "house.dae"], "materialx": ["brick.mtlx"]}


def read(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return FENCED_BLOCK.sub("", read(page))


def links(page):
    """Yields each local link's file, and its anchor or an empty text."""
    for target in re.findall(r"\]\(([^):]*)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@cache
def anchors(page):
    """The anchors that GitHub gives the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links():
    for page in PAGES:
        for path, anchor in links(page):
            if not path.exists() or (anchor and anchor not in anchors(path)):
                yield f"{page.name}: there is no {os.path.relpath(path, ROOT)}#{anchor}"


def unlinked_files():
    listed = {path for path, _ in links(ROOT / "README.md")}
    shown = {path for page in PAGES for path, _ in links(page)}
    for path in sorted(set(ROOT.glob("docs/*.md")) - listed | set(ROOT.glob("docs/images/*")) - shown):
        yield f"Nothing leads to {path.name}"


def missing_sources():
    for page in PAGES:
        for path in re.findall(r"`((?:app|build-aux|core|data|nodes|po|tests|ui)/[\w./-]*)[` ]", prose(page)):
            if not (ROOT / path).exists():
                yield f"{page.name}: there is no {path}"


@cache
def options_of(command):
    text = subprocess.run([PROGRAM, command, "--help"], capture_output=True, text=True).stdout
    return set(re.findall(r"--[\w-]+", text))


def unknown_options():
    """Covers what cannot be run: commands in sentences, and those for a cluster."""
    for page in PAGES:
        for command, rest in re.findall(r"(?<![.\w-])inlay ([a-z]+) ([^`|#\n]*)", read(page)):
            for option in set(re.findall(r"--\w[\w-]*", rest)) - {"--help"}:
                if option not in options_of(command):
                    yield f"{page.name}: inlay {command} has no {option}"


def invalid_documents():
    """Those that are printed whole. The files that they name are the reader's."""
    for page in PAGES:
        for language, text in FENCED_BLOCK.findall(read(page)):
            if language == "json" and '"inlay": 1' in text:
                with tempfile.TemporaryDirectory() as folder:
                    path = Path(folder, "printed.inlay")
                    path.write_text(text, encoding="utf-8")
                    report = subprocess.run([PROGRAM, "validate", "--format", "json", path], capture_output=True)
                for finding in json.loads(report.stdout)["files"][0]["findings"]:
                    if finding["code"] not in ("missing-image", "missing-mesh", "missing-environment"):
                        yield f"{page.name}: {finding['message']}"


def commands(page):
    """Yields each command, and what it prints or None."""
    indented = "\n".join(re.findall(r"^    .*", prose(page), re.M))
    for block in [indented, *(text for _, text in FENCED_BLOCK.findall(read(page)))]:
        # What follows a backslash is an argument of another program.
        lines = block.replace("\\\n", "").splitlines()
        for number, line in enumerate(lines):
            if match := COMMAND.fullmatch(line):
                rest = "".join(f"{later}\n" for later in lines[number + 1 :])
                yield match[2], re.split(r"(?m)^\$ ", rest)[0] if match[1] == "$ " else None


def furnish(folder, page):
    for files in HERE / "files" / "common", HERE / "files" / page.stem:
        if files.is_dir():
            shutil.copytree(files, folder, dirs_exist_ok=True)
    (folder / "data").symlink_to(ROOT / "data")
    shutil.copy(ROOT / "data/examples/label.svg", folder)

    for wrapper in folder / "bin/inlay", folder / "build-aux/run":
        wrapper.parent.mkdir()
        wrapper.write_text(WRAPPER)
        wrapper.chmod(0o755)

    for table, name in re.findall(r"```csv\n(.*?)```.*?--table (\S+)", read(page), re.S):
        (folder / name).write_text(table, encoding="utf-8")


def failing_commands(page):
    making = [(f"inlay export can.inlay -o {name}", None) for name in FOREIGN_FILES.get(page.stem, [])]
    with tempfile.TemporaryDirectory() as folder:
        furnish(Path(folder), page)
        environment = os.environ | {"PATH": f"{folder}/bin:{os.environ['PATH']}", "SLURM_ARRAY_TASK_ID": "1"}
        for command, expected in [*making, *commands(page)]:
            outcome = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
            )
            # A report of faults or of changes has status 1.
            if outcome.returncode not in ([0, 1] if expected else [0]) or expected not in (None, outcome.stdout):
                yield f"{page.name}: {command}\ngave status {outcome.returncode}, and:\n{outcome.stdout}"


def main():
    checks = broken_links, unlinked_files, missing_sources, unknown_options, invalid_documents
    cases = {check.__name__: check() for check in checks}
    cases |= {f"commands of {page.name}": failing_commands(page) for page in PAGES if any(commands(page))}

    print(f"1..{len(cases)}")
    for number, (name, faults) in enumerate(cases.items(), 1):
        report = "\n".join(faults)
        if report:
            print(report, file=sys.stderr)
        print(f"{'not ok' if report else 'ok'} {number} {name}", flush=True)


main()
