#!/usr/bin/env python3
"""Making things from Python: a batch of mazes, 9x9 puzzles, and paths drawn beside Graphillion.

pip install . graphillion==2.1
python3 benches/making.py [--side N]
"""

import argparse
import itertools
import time
from collections.abc import Callable
from functools import partial
from typing import Final, TypeVar

from graphillion import GraphSet

import mazewise

Made = TypeVar("Made")

KINDS: Final = ("fill", "loop", "zip", "numbrix")
LEVELS: Final = ("easy", "medium", "hard")
SAMPLES = 1000
PEER_SAMPLES = 3


def timed(make: Callable[[], Made]) -> tuple[float, Made]:
    began = time.perf_counter()
    made = make()
    return time.perf_counter() - began, made


def graphillion_samples(side: int) -> list[object]:
    """It keeps a set of the paths that are left, which soon fills the memory. So it draws few."""
    cells = list(itertools.product(range(side), repeat=2))
    onward = [((r, c), other) for r, c in cells for other in [(r, c + 1), (r + 1, c)]]
    GraphSet.set_universe([edge for edge in onward if max(edge[1]) < side], traversal="as-is")
    return list(itertools.islice(GraphSet.paths(cells[0], cells[-1]).rand_iter(), PEER_SAMPLES))


def open_room(side: int) -> mazewise.Maze:
    cells = "S" + "." * (side * side - 2) + "E"
    return mazewise.parse("\n".join(cells[at : at + side] for at in range(0, len(cells), side)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time what mazewise makes.")
    parser.add_argument("--side", type=int, default=12, help="of the room whose paths are drawn")
    side = parser.parse_args().side

    seconds, _ = timed(lambda: mazewise.generate_batch(100_000, "uniform", 11, seed=1))
    print(f"100,000 mazes of 11x11: {seconds:.2f} s (the target is 3)")
    for kind in KINDS:
        for level in LEVELS:
            make = partial(mazewise.Puzzle.generate, kind, 9, difficulty=level)
            slowest = max(timed(partial(make, seed=seed))[0] for seed in range(10))
            print(f"the slowest of ten 9x9, {level} {kind}: {slowest:.2f} s (the target is 1)")

    ours, paths = timed(lambda: list(open_room(side).paths(sample=SAMPLES)))
    print(f"{SAMPLES} paths of the open {side}x{side}: {ours:.2f} s", flush=True)
    theirs, peers = timed(lambda: graphillion_samples(side))
    assert (len(paths), len(peers)) == (SAMPLES, PEER_SAMPLES)
    print(
        f"{PEER_SAMPLES} from Graphillion: {theirs:.1f} s, {theirs / ours:.0f}x (the target is 10x)"
    )


if __name__ == "__main__":
    main()
