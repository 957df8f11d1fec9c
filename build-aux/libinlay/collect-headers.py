#!/usr/bin/env python3
"""Copies a header into a new folder, with all of the project's that it leads to.

Usage: collect-headers.py HEADER SOURCE_ROOT FOLDER DEPFILE
"""

import re
import shutil
import sys
from pathlib import Path


def escape(path):
    return str(path).replace(" ", "\\ ")


def main(header, root, folder, depfile):
    sources = {}

    def collect(name, source):
        sources[name] = source
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
        for included in re.findall(r'^#include "(.+)"', source.read_text("utf-8"), re.MULTILINE):
            if included not in sources:
                collect(included, root / included)

    shutil.rmtree(folder, ignore_errors=True)
    collect(header.name, header)
    depfile.write_text(f"{escape(folder)}: {' '.join(map(escape, sources.values()))}\n", "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
