"""Prints the totals of Meson's test logs, case by case, and fails if anything did.

Usage: count-results.py N_FAILED_STEPS TESTLOG.json...
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

OUTCOMES = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def count_program(program):
    """Counts a test program's TAP cases, or the program itself if it reports none."""
    cases = Counter()
    for verdict, rest in re.findall(r"^(ok|not ok) \d+(.*)", program["stdout"], re.MULTILINE):
        if re.search("# (SKIP|TODO)", rest):
            cases["skipped"] += 1
        else:
            cases["passed" if verdict == "ok" else "failed"] += 1

    # A crash, a time-out or a leak fails the program without failing any case.
    outcome = OUTCOMES.get(program["result"], "failed")
    if not cases or (outcome == "failed" and not cases["failed"]):
        cases[outcome] += 1
    return cases


def main(n_failed_steps, *logs):
    totals = Counter()
    for log in filter(Path.exists, map(Path, logs)):
        with log.open(encoding="utf-8") as lines:
            for line in lines:
                totals += count_program(json.loads(line))

    # So does a build or a linter.
    failed = max(totals["failed"], int(n_failed_steps))
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {failed} failed{skipped}")
    return 1 if failed or not totals["passed"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
