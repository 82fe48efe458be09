#!/usr/bin/env python3
"""mazewise beside OR-Tools CP-SAT, on solving puzzles and deciding whether the solution is unique.

    pip install ortools==9.15.6755
    cargo build --release && python3 benches/puzzle_peers.py

Each puzzle that mazewise makes is asked as it is, and a Zip or a Numbrix also without one number,
without a quarter of them, and with two swapped. Both solvers get one thread, and must agree.
mazewise is timed as a whole process; CP-SAT from the building of its model. A question that CP-SAT
does not decide counts with the time that it was given.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Clues = dict[int, Cell]
Arcs = dict[tuple[Cell, Cell], cp_model.IntVar]

SIDES = {"fill": [12, 20], "loop": [12, 20], "zip": [8, 10, 12], "numbrix": [9, 11, 13]}
DEPOT = (-1, -1)


def read(kind: str, text: str) -> tuple[list[Cell], Clues]:
    """The floor, and the cell of each number. The start of a fill is its 1."""
    rows = [
        list(line.replace("S", "1")) if kind in ("fill", "loop") else line.split()
        for line in text.splitlines()
    ]
    floor = {
        (r, c): word for r, row in enumerate(rows) for c, word in enumerate(row) if word != "#"
    }
    clues = sorted((int(word), cell) for cell, word in floor.items() if word.isdigit())
    return sorted(floor), dict(clues)


def write(side: int, clues: Clues) -> str:
    words = {cell: str(number) for number, cell in clues.items()}
    rows = (" ".join(words.get((r, c), ".") for c in range(side)) for r in range(side))
    return "\n".join(rows) + "\n"


def variants(kind: str, clues: Clues, rng: random.Random) -> Iterator[Clues]:
    inner = list(clues)[1:-1]
    for dropped in (rng.sample(inner, 1), rng.sample(inner, len(clues) // 4)):
        kept = {number: cell for number, cell in clues.items() if number not in dropped}
        yield dict(enumerate(kept.values(), 1)) if kind == "zip" else kept
    one, other = rng.sample(inner, 2)
    yield {**clues, one: clues[other], other: clues[one]}


def steps_apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def may_hold(cell: Cell, number: int, clues: Clues) -> bool:
    spares = (abs(number - given) - steps_apart(cell, place) for given, place in clues.items())
    return all(spare >= 0 and spare % 2 == 0 for spare in spares)


def add_numbrix(
    model: cp_model.CpModel, beside: dict[Cell, list[Cell]], clues: Clues, arcs: Arcs
) -> None:
    """A Boolean for each cell and number that the distances to the clues allow."""
    holds = {}
    for number in range(1, len(beside) + 1):
        cells = [cell for cell in beside if may_hold(cell, number, clues)]
        holds[number] = {cell: model.new_bool_var("") for cell in cells}
        model.add_exactly_one(holds[number].values())
    for cell in beside:
        model.add_exactly_one(places[cell] for places in holds.values() if cell in places)
    for number in range(1, len(beside)):
        before, after = holds[number], holds[number + 1]
        for here, there in ((before, after), (after, before)):
            for cell, flag in here.items():
                onward = [there[other] for other in beside[cell] if other in there]
                model.add_bool_or(onward).only_enforce_if(flag)
        for cell, flag in before.items():
            for other in beside[cell]:
                if other in after:
                    model.add_bool_or(~flag, ~after[other], arcs[cell, other])


def add_zip(model: cp_model.CpModel, floor: list[Cell], clues: Clues, arcs: Arcs) -> None:
    given = {cell: number for number, cell in clues.items()}
    stage = {cell: given.get(cell) or model.new_int_var(1, len(clues) - 1, "") for cell in floor}
    for (cell, other), used in arcs.items():
        if DEPOT not in (cell, other):
            model.add(stage[other] - stage[cell] == int(other in given)).only_enforce_if(used)


def by_cp_sat(kind: str, text: str, limit: float) -> int | None:
    """0, 1 or 2 for none, one and more solutions; None if undecided."""
    deadline = time.perf_counter() + limit
    floor, clues = read(kind, text)
    model = cp_model.CpModel()
    beside = {cell: [other for other in floor if steps_apart(cell, other) == 1] for cell in floor}
    pairs = [(cell, other) for cell in floor for other in beside[cell]]
    if kind != "loop":
        # A line with ends closes through a depot.
        last = len(clues) if kind == "zip" else len(floor)
        pairs += [(DEPOT, cell) for cell in floor if clues.get(1, cell) == cell]
        pairs += [(cell, DEPOT) for cell in floor if clues.get(last, cell) == cell]
    arcs = {pair: model.new_bool_var("") for pair in pairs}
    node = {cell: index for index, cell in enumerate([*floor, DEPOT])}
    model.add_circuit([(node[cell], node[other], used) for (cell, other), used in arcs.items()])
    if kind == "zip":
        add_zip(model, floor, clues, arcs)
    if kind == "numbrix":
        add_numbrix(model, beside, clues, arcs)
    for found in range(2):
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0
        solver.parameters.max_time_in_seconds = max(0.0, deadline - time.perf_counter())
        status = solver.solve(model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return found if status == cp_model.INFEASIBLE else None
        line = [pair for pair, used in arcs.items() if solver.value(used)]
        model.add_bool_or(~arcs[pair] for pair in line)
        if kind == "loop":
            model.add_bool_or(~arcs[other, cell] for cell, other in line)
    return 2


def run(binary: Path, *arguments: object, text: str = "") -> str:
    command = [str(word) for word in (binary, *arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True).stdout


def by_mazewise(binary: Path, kind: str, text: str, limit: float) -> int | None:
    flags = ("--json", "--threads", 1, "--time-limit", limit)
    answer = json.loads(run(binary, "puzzle", kind, "-", *flags, text=text))
    return 0 if answer["status"] == "none" else {True: 1, False: 2}.get(answer.get("unique"))


def questions(binary: Path, seed: int) -> Iterator[tuple[str, int, str]]:
    rng = random.Random(seed)
    for kind, sides in SIDES.items():
        for side in sides:
            text = run(binary, "gen", "puzzle", kind, "--size", side, "--seed", seed)
            yield kind, side, text
            if kind in ("zip", "numbrix"):
                for clues in variants(kind, read(kind, text)[1], rng):
                    yield kind, side, write(side, clues)


def main() -> None:
    parser = argparse.ArgumentParser(description="Race `mazewise puzzle` against CP-SAT.")
    built = Path(__file__).parent.parent / "target/release/mazewise"
    parser.add_argument("--binary", type=Path, default=built)
    parser.add_argument("--limit", type=float, default=5, help="seconds for one question")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    speedups = []
    print("kind     side  solutions  mazewise     CP-SAT")
    for kind, side, text in questions(options.binary, options.seed):
        began = time.perf_counter()
        count = by_mazewise(options.binary, kind, text, options.limit)
        ours = time.perf_counter() - began
        expected = by_cp_sat(kind, text, options.limit)
        theirs = time.perf_counter() - began - ours
        if count is None or expected not in (None, count):
            sys.exit(f"mazewise says {count} and CP-SAT {expected} of this {kind}:\n{text}")
        if theirs >= 0.1:
            speedups.append(theirs / ours)
        note = "  undecided" if expected is None else ""
        times = f"{ours * 1e3:5.1f} ms  {theirs * 1e3:6.0f} ms"
        print(f"{kind:8} {side:4}  {count:9}  {times}{note}", flush=True)
    mean = geometric_mean(speedups)
    print(f"{mean:.0f}x CP-SAT, on the {len(speedups)} questions where that needs 0.1 s or more")


if __name__ == "__main__":
    main()
