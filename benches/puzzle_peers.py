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
import os
import random
import subprocess
import sys
import time
from statistics import geometric_mean

from ortools.sat.python import cp_model

SIDES = {"fill": [12, 20], "loop": [12, 20], "zip": [8, 10, 12], "numbrix": [9, 11, 13]}
DEPOT = (-1, -1)


def read(kind, text):
    """The floor, and the cell of each number. The start of a fill is its 1."""
    rows = [line.replace("S", "1") if kind in ("fill", "loop") else line.split() for line in text.splitlines()]
    floor = {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row) if word != "#"}
    return sorted(floor), dict(sorted((int(word), cell) for cell, word in floor.items() if word.isdigit()))


def write(side, clues):
    words = {cell: str(number) for number, cell in clues.items()}
    return "".join(" ".join(words.get((r, c), ".") for c in range(side)) + "\n" for r in range(side))


def variants(kind, clues, rng):
    inner = list(clues)[1:-1]
    for dropped in (rng.sample(inner, 1), rng.sample(inner, len(clues) // 4)):
        kept = {number: cell for number, cell in clues.items() if number not in dropped}
        yield dict(enumerate(kept.values(), 1)) if kind == "zip" else kept
    one, other = rng.sample(inner, 2)
    yield {**clues, one: clues[other], other: clues[one]}


def steps_apart(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def add_numbrix(model, floor, clues, beside, arcs):
    """A Boolean for each cell and number that the distances to the clues allow."""
    holds = {}
    for number in range(1, len(floor) + 1):
        slack = lambda cell: (abs(number - given) - steps_apart(cell, place) for given, place in clues.items())
        cells = [cell for cell in floor if all(spare >= 0 and spare % 2 == 0 for spare in slack(cell))]
        holds[number] = {cell: model.new_bool_var("") for cell in cells}
        model.add_exactly_one(holds[number].values())
    for cell in floor:
        model.add_exactly_one(places[cell] for places in holds.values() if cell in places)
    for number in range(1, len(floor)):
        for here, there in ((holds[number], holds[number + 1]), (holds[number + 1], holds[number])):
            for cell, flag in here.items():
                model.add_bool_or(there[other] for other in beside[cell] if other in there).only_enforce_if(flag)
        for cell, flag in holds[number].items():
            for other in beside[cell]:
                if other in holds[number + 1]:
                    model.add_bool_or(~flag, ~holds[number + 1][other], arcs[cell, other])


def add_zip(model, floor, clues, arcs):
    given = {cell: number for number, cell in clues.items()}
    stage = {cell: given.get(cell) or model.new_int_var(1, len(clues) - 1, "") for cell in floor}
    for (cell, other), used in arcs.items():
        if DEPOT not in (cell, other):
            model.add(stage[other] - stage[cell] == int(other in given)).only_enforce_if(used)


def by_cp_sat(kind, floor, clues, limit):
    """0, 1 or 2 for none, one and more; None if undecided. A line with ends closes through a depot."""
    deadline = time.perf_counter() + limit
    model = cp_model.CpModel()
    beside = {cell: [other for other in floor if steps_apart(cell, other) == 1] for cell in floor}
    pairs = [(cell, other) for cell in floor for other in beside[cell]]
    if kind != "loop":
        last = len(clues) if kind == "zip" else len(floor)
        pairs += [(DEPOT, cell) for cell in floor if clues.get(1, cell) == cell]
        pairs += [(cell, DEPOT) for cell in floor if clues.get(last, cell) == cell]
    arcs = {pair: model.new_bool_var("") for pair in pairs}
    node = {cell: index for index, cell in enumerate([*floor, DEPOT])}
    model.add_circuit([(node[cell], node[other], used) for (cell, other), used in arcs.items()])
    if kind == "zip":
        add_zip(model, floor, clues, arcs)
    if kind == "numbrix":
        add_numbrix(model, floor, clues, beside, arcs)
    for found in range(2):
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0
        solver.parameters.max_time_in_seconds = max(0.0, deadline - time.perf_counter())
        status = solver.solve(model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return found if status == cp_model.INFEASIBLE else None
        line = [pair for pair, used in arcs.items() if solver.value(used)]
        for direction in (1, -1) if kind == "loop" else (1,):
            model.add_bool_or(~arcs[pair[::direction]] for pair in line)
    return 2


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", default=os.path.join(os.path.dirname(__file__), "../target/release/mazewise"))
    parser.add_argument("--limit", type=float, default=5, help="seconds for one question")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    def mazewise(*arguments, text=""):
        return subprocess.run([options.binary, *map(str, arguments)], input=text, capture_output=True, text=True).stdout

    def by_mazewise(kind, text):
        answer = json.loads(mazewise("puzzle", kind, "-", "--json", "--threads", 1, "--time-limit", options.limit, text=text))
        return 0 if answer["status"] == "none" else {True: 1, False: 2}.get(answer.get("unique"))

    rng = random.Random(options.seed)
    speedups = []
    print("kind     side  solutions  mazewise     CP-SAT")
    for kind, sides in SIDES.items():
        for side in sides:
            texts = [mazewise("gen", "puzzle", kind, "--size", side, "--seed", options.seed)]
            if kind in ("zip", "numbrix"):
                texts += [write(side, clues) for clues in variants(kind, read(kind, texts[0])[1], rng)]
            for text in texts:
                count, ours = timed(lambda: by_mazewise(kind, text))
                expected, theirs = timed(lambda: by_cp_sat(kind, *read(kind, text), options.limit))
                if count is None or expected not in (None, count):
                    sys.exit(f"mazewise says {count} and CP-SAT {expected} of this {kind}:\n{text}")
                speedups += [theirs / ours] if theirs >= 0.1 else []
                note = "  undecided" if expected is None else ""
                print(f"{kind:8} {side:4}  {count:9}  {ours * 1e3:5.1f} ms  {theirs * 1e3:6.0f} ms{note}", flush=True)
    print(f"{geometric_mean(speedups):.0f}x CP-SAT, on the {len(speedups)} questions where that needs 0.1 s or more")


if __name__ == "__main__":
    main()
