"""Prints a build's compile_commands.json as clang-tidy is to take it.

Usage: list-for-tidy.py BUILD
"""

import json
import re
import sys
from pathlib import Path

commands = json.loads(Path(sys.argv[1], "compile_commands.json").read_text())
# It checks a file once for each way that it is compiled. The evaluator alone includes all the code
# that differs between instruction sets.
commands = [command for command in commands if not re.search("(tracer|bake)-avx", command["output"])]
for command in commands:
    # It cannot read GCC's precompiled headers, and refuses these options.
    command["command"] = re.sub(r" -fpch-preprocess -include \S+| -m(move|store)-max=\d+", "", command["command"])
json.dump(commands, sys.stdout)
