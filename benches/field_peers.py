"""Races the Python package's distance fields, from an array to a field, router included.

    pip install . tcod scipy scikit-image
    python3 benches/field_peers.py

Every field is compared with the peer's. scipy's graph is built before its clock starts.
"""

import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP

import mazewise

Result = TypeVar("Result")
Field = NDArray[np.float64]
Cell = tuple[int, int]

RUNS = 7
NO_WAY = np.iinfo(np.int32).max


def least_time(work: Callable[[], Result]) -> tuple[float, Result]:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def terrain(side: int, costs: NDArray[Any]) -> tuple[NDArray[Any], Cell]:
    """A fifth of the cells become walls, except round the middle."""
    is_floor = np.random.default_rng(side).random(costs.shape) > 0.2
    middle = side // 2
    is_floor[middle - 2 : middle + 3, middle - 2 : middle + 3] = True
    return costs * is_floor, (middle, middle)


def by_tcod(costs: NDArray[np.int32], source: Cell, diagonal: int) -> NDArray[np.int32]:
    """In halves of a step, since it counts in whole numbers."""
    far: NDArray[np.int32] = tcod.path.maxarray(costs.shape, np.int32)
    far[source] = 0
    tcod.path.dijkstra2d(far, costs, 2, diagonal, out=far)
    return far


def ours(source: Cell, **given: Any) -> Field:
    return mazewise.Router(**given).field(source)


def race_whole(side: int, name: str, most: int, has_diagonals: bool) -> None:
    random = np.random.default_rng(1)
    costs, source = terrain(side, random.integers(1, most + 1, (side, side), np.int32))
    given: dict[str, Any] = {"walls": costs == 0} if most == 1 else {"costs": costs}
    if has_diagonals:
        given |= {"diagonal": True, "diagonal_cost": 1.5, "corners": "squeeze"}
    quick, field = least_time(partial(ours, source, **given))
    slow, halves = least_time(partial(by_tcod, costs, source, 3 * has_diagonals))
    assert np.array_equal(field, np.where(halves == NO_WAY, np.inf, halves / 2))
    show(f"{name}, {side}x{side}", quick, {"tcod": slow})


def graph_of(costs: Field) -> Any:
    numbers = np.arange(costs.size).reshape(costs.shape)
    ones = np.concatenate([numbers[:-1].ravel(), numbers[:, :-1].ravel()])
    others = np.concatenate([numbers[1:].ravel(), numbers[:, 1:].ravel()])
    tails, heads = np.concatenate([ones, others]), np.concatenate([others, ones])
    is_open = (costs.flat[tails] > 0) & (costs.flat[heads] > 0)
    moves = tails[is_open].astype(np.int32), heads[is_open].astype(np.int32)
    return csr_array((costs.flat[moves[1]], moves), shape=(costs.size, costs.size))


def race_real(side: int, least: float, most: float) -> None:
    costs, source = terrain(side, np.random.default_rng(1).uniform(least, most, (side, side)))
    graph, barred = graph_of(costs), np.where(costs > 0, costs, np.inf)
    quick, field = least_time(partial(ours, source, costs=costs))
    scipy, one = least_time(lambda: dijkstra(graph, indices=source[0] * side + source[1]))
    mcp, (other, _) = least_time(lambda: MCP(barred, fully_connected=False).find_costs([source]))
    assert np.allclose(field.ravel(), one) and np.allclose(field, other - costs[source])
    show(f"Real costs {least} to {most}, {side}x{side}", quick, {"scipy": scipy, "MCP": mcp})


def race_short_trip() -> None:
    costs = np.random.default_rng(1).integers(1, 10, (2048, 2048), np.int32)
    quick, path = least_time(lambda: mazewise.Router(costs=costs).path((900, 900), (905, 905)))
    slow, other = least_time(lambda: tcod.path.AStar(costs, 0).get_path(900, 900, 905, 905))
    assert path is not None
    assert sum(costs[tuple(cell)] for cell in path[1:]) == sum(costs[cell] for cell in other)
    show("Ten steps on a new 2048x2048", quick, {"tcod": slow})


def time_small_question() -> None:
    maze = mazewise.generate("perfect", 11, seed=1)
    assert maze.route().status == "found"
    seconds = min(timeit.repeat(maze.route, number=1000, repeat=RUNS)) / 1000
    print(f"{'One route on 11x11':36} {seconds * 1e6:7.1f} µs")


def show(name: str, quick: float, peers: dict[str, float]) -> None:
    theirs = ", ".join(f"{peer} {slow * 1e3:.1f} ms" for peer, slow in peers.items())
    print(f"{name:36} {quick * 1e3:7.2f} ms; {theirs}; {min(peers.values()) / quick:.1f}x")


def main() -> None:
    for side in (256, 1024):
        race_whole(side, "Walls", 1, False)
        race_whole(side, "Whole costs", 9, False)
        race_whole(side, "With diagonals", 9, True)
        race_real(side, 1, 5)
        race_real(side, 0, 1)
    race_short_trip()
    time_small_question()


if __name__ == "__main__":
    main()
