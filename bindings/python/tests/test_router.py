import math

import numpy as np
import pytest

import mazewise
from mazewise import Router
from support import any_cell, dijkstra, replay

RULES = [
    {},
    {"diagonal": True},
    {"diagonal": True, "corners": "touch"},
    {"diagonal": True, "corners": "squeeze", "diagonal_cost": 1.25},
]


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("has_costs", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_dijkstra_before_and_after_preparing(seed, has_costs, rules):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(2, 28, 2))
    walls = rng.random(shape) < 0.25
    costs = np.where(walls, np.inf, rng.uniform(0.1, 9, shape) if has_costs else 1.0)
    router = Router(costs=costs, **rules) if has_costs else Router(walls, **rules)
    for _ in range(4):
        start = any_cell(rng, shape)
        settled = dijkstra(costs, start, **rules)
        ends = [any_cell(rng, shape) for _ in range(25)]
        expected = [settled.get(end, math.inf) for end in ends]
        for end, cost in zip(ends, expected, strict=True):
            path = router.path(start, end)
            assert router.distance(start, end) == pytest.approx(cost)
            assert (path is None) == (cost == math.inf)
            if path is not None:
                assert (tuple(path[0]), tuple(path[-1])) == (start, end)
                assert replay(costs, path, **rules) == pytest.approx(cost)
        assert router.distances([(start, end) for end in ends]) == pytest.approx(expected)


def test_takes_the_thin_walls_of_a_maze():
    maze = mazewise.parse("+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+")
    assert maze.thin_walls[0, 0].tolist() == [True, False]
    assert Router(maze).distance(maze.start, maze.exit) == 3


def test_takes_the_portals_and_arrows_of_a_maze():
    maze = mazewise.Maze([[0, 0, 1, 0]], portals=[[(0, 1), (0, 3)]], arrows={"right": (0, 0)})
    assert Router(maze).path((0, 0), (0, 3)).tolist() == [[0, 0], [0, 1], [0, 3]]


def test_doors_need_the_keys_to_be_said():
    maze = mazewise.parse("@aA.B.^")
    with pytest.raises(ValueError, match=r"(?s)door at \(0, 2\).*holding="):
        Router(maze)
    pairs = [[0, 0, 0, 3], [0, 0, 0, 6]]
    for keys, expected in [("none", [math.inf] * 2), ("a", [3, math.inf]), ("all", [3, 6])]:
        assert Router(maze, holding=keys).distances(pairs).tolist() == expected


def test_a_path_to_its_own_start_has_one_cell():
    assert Router([[0]]).path((0, 0), (0, 0)).tolist() == [[0, 0]]


def test_a_grid_large_enough_for_a_thread_of_its_own():
    router = Router(np.zeros((2049, 2048), bool))
    assert router.path((2048, 0), (2048, 2)).tolist() == [[2048, 0], [2048, 1], [2048, 2]]


@pytest.mark.parametrize("pairs", [[], np.empty((0, 4)), np.empty((0, 2, 2), int)])
def test_no_pairs_have_no_distances(pairs):
    assert Router([[0]]).distances(pairs).shape == (0,)


def test_weights_in_place_of_walls_warn():
    with pytest.warns(mazewise.MazeWarning, match="costs="):
        Router(np.ones((3, 3), np.float32))
