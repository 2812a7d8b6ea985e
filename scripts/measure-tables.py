"""Solves the named problems, and adds what each took to the list from which the solver states its costs.

Usage: measure-tables.py BINARY SECONDS. It takes every goal that is estimated at up to SECONDS and is not listed yet.
After a change to the solver or its files, empty the list first.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

LIST = Path(__file__).parent.parent / "crates/tables/src/measured.csv"
LEAST_SECONDS = 0.05
# A child's peak memory starts from that of this script, so a smaller one cannot be measured.
OWN_MB = 16
HELD = ["block", "442", "snake", "perimeter", "LL", "444", "4421", "4431", "4432", "4441", "4442"]
FAMILIES = ["t", "L3f", "442t", "4432f", "4442f", "4442ff", *(f"free{cells}" for cells in range(4, 11))]
GOALS = [["--goal", str(2**rank)] for rank in range(3, 13)]


def measure(command: list[str]) -> str:
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"TWENTY48_CACHE": cache}
        solver = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        _, _, usage = os.wait4(solver.pid, 0)
        table = json.loads(solver.communicate()[0])
    # Linux counts memory in units of 1,024 bytes.
    seconds, memory = usage.ru_utime + usage.ru_stime, math.ceil(usage.ru_maxrss * 1024 / 1e6)
    return f"{table['name']},{seconds:.1f},{memory if memory > OWN_MB else ''},{math.ceil(table['bytes'] / 1e3)}\n"


def main(binary: str, most_seconds: float) -> None:
    problems = [["--size", size, *goal] for size in ["2x3", "2x4", "3x3"] for goal in [*GOALS, []]]
    problems += [["--formation", name, *goal] for name in HELD + FAMILIES for goal in GOALS]
    for problem in problems:
        command = [binary, "solve", *problem, "--threads", "1", "--json"]
        asked = subprocess.run([*command, "--estimate"], capture_output=True, check=False)
        if asked.returncode != 0:
            continue
        estimate, listed = json.loads(asked.stdout), LIST.read_text()
        if LEAST_SECONDS <= estimate["seconds"] <= most_seconds and f"\n{estimate['name']}," not in listed:
            LIST.write_text(listed + measure(command))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
