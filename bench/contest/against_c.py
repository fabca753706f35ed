#!/usr/bin/env python3
"""Races `waygrid judge` against baseline.c, as whole processes taking turns. Exits 1 if their answers differ.

Needs cc and GNU time.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Rows = list[tuple[int, ...]]


def meteor(rng: random.Random, side: int) -> Rows:
    """Blasts that tile the board, so that no cell on it is safe. A few come early and block the way."""

    def tick(distance: int) -> int:
        is_late = rng.random() < 0.97 or distance < 20
        return distance + 3 + rng.randint(0, side) if is_late else rng.randint(0, distance)

    cells = ((x, y) for x in range(side) for y in range(side))
    hits: Rows = [(x, y, tick(x + y)) for x, y in cells if (x + 2 * y) % 5 == 0 or min(x, y) == 0]
    rng.shuffle(hits)
    return [(len(hits),), *hits]


def chess(rng: random.Random, side: int, share: float = 0.45) -> Rows:
    cells = ((x, y) for x in range(1, side + 1) for y in range(1, side + 1))
    squares: Rows = [
        (x, y, rng.getrandbits(1)) for x, y in cells if rng.random() < share or not 8 < x + y < 2 * side - 8
    ]
    rng.shuffle(squares)
    return [(side, len(squares)), *squares]


def springs(rng: random.Random, side: int, share: float = 0.1) -> Rows:
    cells = ((x, y) for x in range(2, side) for y in range(2, side))
    placed: Rows = [(x, y, rng.randint(2, 9)) for x, y in cells if rng.random() < share]
    rng.shuffle(placed)
    return [(side, side), (len(placed),), *placed, (1, 1), (side, side)]


# The problem, a name for the input, the judge's own side, and the input.
INPUTS: list[tuple[str, str, int, Callable[[random.Random, int], Rows]]] = [
    ("meteor", "meteor", 300, meteor),
    ("chess", "chess", 100, chess),
    ("springs", "springs", 100, springs),
    ("springs", "all springs", 100, lambda rng, side: springs(rng, side, 1.0)),
]


def run(command: list[str], source: Path) -> tuple[str, float]:
    """The answer and the milliseconds of one run."""
    with source.open() as stdin:
        began = time.perf_counter()
        done = subprocess.run(command, stdin=stdin, stdout=subprocess.PIPE, text=True, check=True)
        return done.stdout, (time.perf_counter() - began) * 1000


def peak_mib(command: list[str], source: Path) -> float:
    with source.open() as stdin:
        done = subprocess.run(["time", "-f", "%M", *command], stdin=stdin, capture_output=True, text=True, check=True)
        return int(done.stderr.split()[-1]) / 1024


def race(name: str, commands: list[list[str]], source: Path, runs: int) -> None:
    pairs = [[run(command, source) for command in commands] for _ in range(runs)]
    if any(ours[0] != theirs[0] for ours, theirs in pairs):
        sys.exit(f"{name}: waygrid says {pairs[0][0][0]!r}, the baseline {pairs[0][1][0]!r}")
    ours, theirs = (statistics.median(pair[side][1] for pair in pairs) for side in (0, 1))
    ratio = statistics.median(pair[0][1] / pair[1][1] for pair in pairs)
    memory = peak_mib(commands[0], source) / peak_mib(commands[1], source)
    print(f"| {name} | {ours:.2f} ms | {theirs:.2f} ms | {ratio:.2f} | {memory:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("waygrid", help="the release binary")
    parser.add_argument("--sides", type=int, nargs="+", default=[0, 300, 1000, 3000], help="0 is the judge's own")
    args = parser.parse_args()
    print("| input | waygrid | C | time ratio | memory ratio |\n| --- | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as scratch:
        baseline, source = f"{scratch}/baseline", Path(scratch, "input")
        subprocess.run(["cc", "-O2", "-o", baseline, Path(__file__).with_name("baseline.c")], check=True)
        for problem, name, own_side, make in INPUTS:
            for side in dict.fromkeys(side or own_side for side in args.sides):
                source.write_text("".join(" ".join(map(str, row)) + "\n" for row in make(random.Random(1), side)))
                commands = [[args.waygrid, "judge", problem], [baseline, problem]]
                race(f"{name}, side {side}", commands, source, 7 if side > 500 else 101)


if __name__ == "__main__":
    main()
