"""The part of `calls.py` that drives the pipe."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from calls_job import Cell, Job, Timings, timed


def number_in(answer: dict[str, Any]) -> float:
    match answer:
        case {"message": message}:
            raise SystemExit(message)
        case {"path": listed} | {"cells": listed, "costs": _}:
            return len(listed)
        case {"cost": it} | {"costs": [it]} | {"cuts": it} | {"visible": it} | {"removed": it}:
            return float(it)
    return len(answer.get("cells") or answer.get("steps") or [])


def time_pipe(job: Job, binary: Path, level: Path) -> Timings:
    avoid, units = job["avoid"], job["units"]
    requests: dict[str, Callable[[Any, Any, Any], list[dict[str, Any]]]] = {
        "one step": lambda _, near, __: [{"to": near}],
        "route": lambda _, __, far: [{"to": far}],
        "route, 30 avoided": lambda _, __, far: [{"to": far, "avoid": avoid}],
        "one step, extra costs": lambda _, near, __: [{"to": near, "extra": [[*at, 2] for at in avoid]}],
        "one step, 100 units": lambda _, near, __: [{"to": near, "units": units}],
        "legal steps, 100 units": lambda *_: [{"ask": "legal_steps", "units": units}],
        "take a step": lambda at, near, far: [{"ask": "take_step", "to": far, "step": np.subtract(near, at).tolist()}],
        "range of 6": lambda *_: [{"ask": "range", "max_cost": 6}],
        "range, 30 avoided": lambda *_: [{"ask": "range", "max_cost": 6, "avoid": avoid}],
        "whole field": lambda _, __, far: [{"ask": "field", "at": [far]}],
        "whole flow": lambda start, _, far: [{"ask": "flow", "to": far, "at": [start]}],
        "would cut": lambda _, near, far: [{"ask": "would_cut", "to": far, "cells": [near]}],
        "ties": lambda _, __, far: [{"ask": "ties", "to": far}],
        "line of sight": lambda _, __, far: [{"ask": "line_of_sight", "to": far}],
        "field of view of 8": lambda *_: [{"ask": "field_of_view", "radius": 8}],
        "smooth": lambda _, __, far: [{"ask": "smooth", "to": far}],
        "two edits and a step": lambda _, at, __: [{"set": at, "cost": 3}, {"to": at}, {"set": at, "tile": "."}],
        "add and remove a danger": lambda _, at, __: [
            {f"{do}_dangers": {"hazards": [{"at": at}]}} for do in ("add", "remove")
        ],
    }

    def run(name: str, *flags: str) -> tuple[float, float]:
        def lines(trip: list[Cell]) -> list[bytes]:
            asked = [{**it, "from": trip[0]} if it.keys() & {"to", "ask"} else it for it in requests[name](*trip)]
            return [json.dumps(it).encode() + b"\n" for it in asked]

        command = [str(binary), "batch", str(level), "-", "--routes", *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            asks, answers = child.stdin, child.stdout
            assert asks and answers

            def round_trips(texts: list[bytes], is_checked: bool = False, _: None = None) -> float:
                total = 0.0
                for text in texts:
                    asks.write(text)
                    asks.flush()
                    answer = answers.readline()
                    total += number_in(json.loads(answer)) if is_checked else 0
                return total

            trips = [(lines(trip), False, None) for trip in job["trips"]]
            return timed(round_trips, trips)[0], sum(round_trips(texts, True) for texts, _, _ in trips[:2])

    return {name: run(name) for name in requests} | {"one step: one thread": run("one step", "--threads", "1")}
