"""Times every call through Python, JavaScript, C and the pipe, and the commonest against other libraries.

Both maps have the same 80x45 window of walls, in which all queries lie. Each call gives a number, and the run fails if
two interfaces differ in their sums. It needs the release builds of all four, and `npm ci` in `bench/js`.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from calls_job import Job, Timings, make_job, timed
from calls_pipe import time_pipe
from calls_python import python_calls

from waygrid import Level

ROOT = Path(__file__).parents[2]


def timings_of(command: list[str], text: str) -> Timings:
    """Runs a program that prints a line of name, microseconds and sum for each call."""
    lines = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return {name: (float(micros), float(total)) for name, micros, total in (line.split("\t") for line in lines)}


def as_numbers(job: Job) -> str:
    """The job as `calls.c` reads it."""
    lists = [job["avoid"], np.reshape(job["trips"], (-1, 2)), *job["units"]]
    numbers = [*np.shape(job["walls"]), *np.ravel(job["walls"])]
    return " ".join(map(str, numbers + [number for cells in lists for number in (len(cells), *np.ravel(cells))]))


def measure(job: Job, flags: argparse.Namespace, folder: Path) -> dict[str, Timings]:
    level, program = folder / "level.toml", str(folder / "calls")
    level.write_text(Level(walls=job["walls"], moves={"wait": 1}).to_toml())
    sources = [ROOT / "bench/c/calls.c", flags.release / "libwaygrid_c.a", "-I", ROOT / "crates/waygrid-c/include"]
    if "C" in flags.only:
        subprocess.run(["cc", "-O2", *sources, "-lpthread", "-ldl", "-lm", "-o", program], check=True)
    interfaces: dict[str, Callable[[], Timings]] = {
        "C": lambda: timings_of([program], as_numbers(job)),
        "Python": lambda: {name: timed(call, job["trips"]) for name, call in python_calls(job).items()},
        "JavaScript": lambda: timings_of(
            ["node", str(ROOT / "bench/js/calls.js"), str(flags.package)], json.dumps(job)
        ),
        "Pipe": lambda: time_pipe(job, flags.release / "waygrid", level),
    }
    runs = [{name: run() for name, run in interfaces.items() if name in flags.only} for _ in range(flags.runs)]
    return {name: {call: min(run[name][call] for run in runs) for call in calls} for name, calls in runs[0].items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--runs", type=int, default=4, help="of which each call's quickest counts")
    parser.add_argument("--side", type=int, default=512, help="of the large map")
    parser.add_argument("--only", nargs="+", default=["C", "Python", "JavaScript", "Pipe"])
    parser.add_argument("--release", type=Path, default=ROOT / "target/release")
    parser.add_argument("--package", type=Path, default=ROOT / "crates/waygrid-wasm/dist")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sizes = [(80, 45), (flags.side, flags.side)]
        maps = [measure(make_job(*size, flags.seed), flags, Path(folder)) for size in sizes]
    names = dict.fromkeys(name for interface in ("Python", *maps[0]) for name in maps[0].get(interface, {}))
    print("| Call |", " | ".join(maps[0]), "|\n| --- |" + " ---: |" * len(maps[0]))
    for name in names:
        for timings in maps:
            # A peer's row is named after the call whose sum it must match. Each library sees other cells.
            sums = {it[key][1] for it in timings.values() for key in (name, name.split(":")[0]) if key in it}
            if len(sums) > 1 and not name.endswith("tcod"):
                raise SystemExit(f"the interfaces disagree on {name}: {sums}")
        cells = (
            ", ".join(f"{float(f'{it[key][name][0]:.2g}'):g}" for it in maps) if name in maps[0][key] else ""
            for key in maps[0]
        )
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
