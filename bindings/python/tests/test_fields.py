import math
import pickle

import numpy as np
import pytest

import mazewise
from mazewise import Maze, Router
from support import any_cell, dijkstra, replay

COSTS = {
    "plain": lambda rng, shape: np.ones(shape),
    "whole": lambda rng, shape: rng.integers(1, 256, shape),
    "real": lambda rng, shape: rng.uniform(0, 1, shape),
}


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("kind", COSTS)
@pytest.mark.parametrize("seed", range(4))
def test_a_field_agrees_with_dijkstra_and_a_flow_follows_it(seed, kind, diagonal):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(2, 20, 2))
    given = COSTS[kind](rng, shape) * (rng.random(shape) > 0.2)
    source = any_cell(rng, shape)
    given[source] = 1
    costs, router = np.where(given > 0, given, np.inf), Router(costs=given, diagonal=diagonal)
    expected = np.full(shape, np.inf)
    for cell, cost in dijkstra(costs, source, diagonal=diagonal).items():
        expected[cell] = cost
    assert router.field(source) == pytest.approx(expected)
    assert router.field(source, within=2.5) == pytest.approx(
        np.where(expected <= 2.5, expected, np.inf)
    )

    toward, flow = router.field(source, toward=True), router.flow(source)
    for cell in np.argwhere(np.isfinite(toward)):
        path = [cell]
        while (step := flow[tuple(path[-1])]).any():
            path.append(path[-1] + step)
        assert tuple(path[-1]) == source
        assert replay(costs, np.array(path), diagonal=diagonal) == pytest.approx(
            toward[tuple(cell)]
        )


def test_a_cell_outside_is_an_error():
    with pytest.raises(ValueError, match=r"\(0, 3\) is outside"):
        Router([[0, 0, 0]]).field([(0, 0), (0, 3)])


def test_turns_have_a_cost_and_no_flow():
    room = Maze(np.zeros((3, 3)), start=(0, 0), exit=(2, 2))
    answer = room.route(turn_cost=3, facing="down")
    assert (answer.moves, answer.cost) == ("DDRR", 7)
    router = pickle.loads(pickle.dumps(Router(room, turn_cost=3)))
    assert router.distance((0, 0), (2, 2)) == router.field((0, 0))[2, 2] == 7
    with pytest.raises(ValueError, match="turn"):
        router.flow((0, 0))


def test_a_grade_is_true_only_if_optimal():
    maze = mazewise.parse("S..\n.#.\n..E")
    assert maze.grade(maze.route().cells)
    illegal = maze.grade("RD")
    assert not illegal
    assert (illegal.verdict, illegal.step, illegal.least) == ("illegal", 2, 4)
    assert pickle.loads(pickle.dumps(illegal)).step == 2
    assert "<svg" in illegal.to_svg()
    assert maze.grade("RRDD", steps=6).verdict == "wrong-length"
    assert math.isclose(maze.grade("DURRDD").cost, 6)
    with pytest.raises(ValueError, match="not a move"):
        maze.grade("right, jump")
