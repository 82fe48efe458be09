"""Naive searches to compare with, and the command."""

import heapq
import json
import math
import os
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples"
STRAIGHT = [(-1, 0), (0, 1), (1, 0), (0, -1)]
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
CLEAR_SIDES = {"never": 2, "touch": 1, "squeeze": 0}


def moves(costs, cell, diagonal=False, corners="never", diagonal_cost=2**0.5):
    """What each move from `cell` costs. A wall costs `inf`."""

    def is_floor(row, column):
        is_inside = 0 <= row < costs.shape[0] and 0 <= column < costs.shape[1]
        return is_inside and math.isfinite(costs[row, column])

    row, column = cell
    found = {}
    for down, across in STRAIGHT + DIAGONAL * diagonal:
        to = (row + down, column + across)
        if is_floor(*to) and not (down and across):
            found[to] = costs[to]
        elif is_floor(*to):
            if is_floor(row, to[1]) + is_floor(to[0], column) >= CLEAR_SIDES[corners]:
                found[to] = costs[to] * diagonal_cost
    return found


def dijkstra(costs, start, **rules):
    settled = {}
    waiting = [(0.0, start)] if costs[start] < math.inf else []
    while waiting:
        cost, cell = heapq.heappop(waiting)
        if cell not in settled:
            settled[cell] = cost
            for to, more in moves(costs, cell, **rules).items():
                heapq.heappush(waiting, (cost + more, to))
    return settled


def replay(costs, path, **rules):
    """What `path` costs. A move that is not allowed is a `KeyError`."""
    cells = [tuple(cell) for cell in path.tolist()]
    return sum(moves(costs, at, **rules)[to] for at, to in zip(cells, cells[1:], strict=False))


def self_avoiding(costs, path):
    """Every path that begins with `path`."""
    yield path
    for to in moves(costs, path[-1]):
        if to not in path:
            yield from self_avoiding(costs, [*path, to])


def costs_of(walls):
    return np.where(walls, np.inf, 1.0)


def any_cell(rng, shape):
    return tuple(rng.integers(shape).tolist())


def command(*arguments):
    program = os.environ.get("MAZEWISE", ROOT / "target/debug/mazewise")
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def command_json(*arguments):
    return json.loads(command(*arguments, "--json", "--threads", "1"))
