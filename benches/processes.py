#!/usr/bin/env python3
"""Whole processes on small inputs, as multiples of the time that `cat` takes on the same file.

cargo build --release
python3 benches/processes.py [COMMAND]
"""

import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = sys.argv[1] if len(sys.argv) > 1 else "target/release/mazewise"
RUNS = 301
SIDE, BLOCK = 141, 24
JUNCTIONS = range(10, SIDE, BLOCK)

Cell = tuple[int, int]


def zigzag(rng: random.Random) -> list[Cell]:
    """The turns of a corridor from one junction to the next, as steps along it and aside."""
    turns = [(0, 0), (4, 0)]
    for along in range(4, BLOCK - 4, 2):
        aside = (-1) ** (along // 2) * rng.randint(1, min(along, BLOCK - 2 - along) - 2)
        turns += [(along, aside), (along + 2, aside)]
    return [*turns, (BLOCK - 4, 0), (BLOCK, 0)]


def corridors(with_arrows: bool) -> str:
    """Six by six junctions. With arrows, each corridor leads only down or to the right."""
    rng, rows = random.Random(1), [["#"] * SIDE for _ in range(SIDE)]

    def dig(turns: list[Cell]) -> None:
        for one, other in itertools.pairwise(turns):
            spans = [range(min(ends), max(ends) + 1) for ends in zip(one, other, strict=True)]
            for row, column in itertools.product(*spans):
                rows[row][column] = "."

    first, last = JUNCTIONS[0], JUNCTIONS[-1]
    dig([(0, 1), (first, 1), (first, first)])
    dig([(last, last), (last, SIDE - 2), (SIDE - 1, SIDE - 2)])
    for start, line, arrow in itertools.product(JUNCTIONS[:-1], JUNCTIONS, "v>"):
        cells = [(start + along, line + aside) for along, aside in zigzag(rng)]
        ends = [(start + 1, line), (start + BLOCK - 1, line)]
        if arrow == ">":
            cells, ends = ([(b, a) for a, b in pairs] for pairs in (cells, ends))
        dig(cells)
        for row, column in ends if with_arrows else []:
            rows[row][column] = arrow
    return "".join("".join(row) + "\n" for row in rows)


def seconds(*words: str) -> float:
    """It fails unless the answer is found."""
    began = time.perf_counter()
    subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return time.perf_counter() - began


def races() -> list[tuple[str, str, str, float]]:
    """Each has a name, a maze, a question and a target."""
    make_keys = [COMMAND, *"gen maze --kind perfect --size 81 --keys 26 --seed 1".split()]
    return [
        ("a tiny maze", "S.#\n..E\n", "route", 1.3),
        ("141x141 corridors with arrows", corridors(True), "longest --arrows", 2),
        ("141x141 corridors without", corridors(False), "longest", 2),
        ("26 keys in 81x81", subprocess.check_output(make_keys, text=True), "route", 3),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.txt")
        for name, text, question, target in races():
            path.write_text(text)
            words = [COMMAND, *question.split(), str(path)]
            ratios = (seconds(*words) / seconds("cat", str(path)) for _ in range(RUNS))
            print(f"{name}: {statistics.median(ratios):.2f} times cat (the target is {target})")


if __name__ == "__main__":
    main()
