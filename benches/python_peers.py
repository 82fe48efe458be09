#!/usr/bin/env python3
"""The Python package beside pyastar2d and dijkstra3d, one path a call.

    pip install . pyastar2d==1.1.4 dijkstra3d==1.15.2
    python3 benches/python_peers.py [MAP ...]

The maps and the costs are generated, and any files that are named are raced too. Each library gets
its array in the form that it likes best, for free; making mazewise's router is timed. Every path
must be sound, and cost what the others' do.
"""

import argparse
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
from numpy.typing import NDArray

import mazewise

Cell = tuple[int, int]
Costs = NDArray[np.float32]
Finder = Callable[[Cell, Cell], Any]

ROUNDS = 3


def hills(side: int, scale: int, rng: np.random.Generator) -> NDArray[np.float64]:
    """Smooth noise from 0 to 1, with about `scale` hills along a side."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side, 1 / side)] * 2))
    spectrum = np.fft.fft2(rng.normal(size=(side, side))) * np.exp(-((frequency / scale) ** 2))
    heights = np.fft.ifft2(spectrum).real
    scaled: NDArray[np.float64] = (heights - heights.min()) / np.ptp(heights)
    return scaled


def maps(files: list[Path], rng: np.random.Generator) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    yield "caves 256", hills(256, 16, rng) > 0.58
    yield "caves 1024", hills(1024, 32, rng) > 0.56
    yield "rooms 511", mazewise.generate("rooms", 511, seed=1).walls
    yield "random 511", mazewise.generate("random", 511, seed=1).walls
    yield "corridors 511", mazewise.generate("loops", 511, seed=1).walls
    for file in files:
        yield file.name, mazewise.read(file).walls


def terrains(rng: np.random.Generator) -> Iterator[tuple[str, NDArray[Any]]]:
    yield "whole costs 512", rng.integers(1, 10, (512, 512))
    yield "real costs 512", rng.uniform(1, 5, (512, 512))
    yield "hills 512", 1 + 9 * hills(512, 12, rng)


def joined_pairs(costs: Costs, count: int, rng: np.random.Generator) -> list[tuple[Cell, Cell]]:
    floor = np.argwhere(np.isfinite(costs))
    router = mazewise.Router(np.isinf(costs))
    pairs: list[tuple[Cell, Cell]] = []
    while len(pairs) < count:
        start, end = map(tuple, rng.choice(floor, 2).tolist())
        if 0 < router.distance(start, end) < math.inf:
            pairs.append((start, end))
    return pairs


def cost_of(path: NDArray[Any], pair: tuple[Cell, Cell], costs: Costs) -> float:
    cells = path.astype(int)
    assert (tuple(cells[0]), tuple(cells[-1])) == pair
    assert (abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all()
    return float(costs[tuple(cells[1:].T)].sum(dtype=float))


def race(
    name: str, costs: Costs, make: Callable[[], mazewise.Router], count: int, seed: int
) -> float:
    """Prints a line, and returns how many times as fast as the faster peer mazewise is."""
    pairs = joined_pairs(costs, count, np.random.default_rng(seed))
    by_columns = np.asfortranarray(costs)
    guided = partial(dijkstra3d.dijkstra, by_columns, connectivity=4, compass=True, compass_norm=1)
    runners: dict[str, Callable[[], Finder]] = {
        "pyastar2d": lambda: partial(pyastar2d.astar_path, costs),
        "dijkstra3d": lambda: guided,
        "mazewise": lambda: make().path,
    }
    seconds = dict.fromkeys(runners, math.inf)
    totals = {}
    for runner, get_ready in list(runners.items()) * ROUNDS:
        began = time.perf_counter()
        find = get_ready()
        paths = [find(*pair) for pair in pairs]
        seconds[runner] = min(seconds[runner], time.perf_counter() - began)
        totals[runner] = [cost_of(*found, costs) for found in zip(paths, pairs, strict=True)]
    for runner, total in totals.items():
        assert np.allclose(total, totals["mazewise"], rtol=1e-4), f"{runner} disagrees on {name}"
    ratio = min(seconds["pyastar2d"], seconds["dijkstra3d"]) / seconds["mazewise"]
    times = "".join(f"{1e6 * taken / count:12.0f}" for taken in seconds.values())
    print(f"{name:20}{times}{ratio:9.1f}x", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description="Race mazewise.Router against its peers.")
    parser.add_argument("files", nargs="*", type=Path, help="more maps, such as Moving AI's")
    parser.add_argument("--paths", type=int, default=100, help="how many to ask of each router")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)

    print(f"{'µs a path':20}{'pyastar2d':>12}{'dijkstra3d':>12}{'mazewise':>12}")
    on_maps = []
    for name, walls in maps(options.files, rng):
        costs = np.where(walls, np.inf, 1).astype(np.float32)
        make = partial(mazewise.Router, walls)
        on_maps.append(race(name, costs, make, options.paths, options.seed))
    with_costs = []
    for name, terrain in terrains(rng):
        costs = terrain.astype(np.float32)
        make = partial(mazewise.Router, costs=costs)
        with_costs.append(race(name, costs, make, options.paths, options.seed))
    print(f"on maps: {geometric_mean(on_maps):.1f}x the faster peer (the target is 8x)")
    print(f"with costs: {geometric_mean(with_costs):.1f}x (the target is 4x)")


if __name__ == "__main__":
    main()
