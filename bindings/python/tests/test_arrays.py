from fractions import Fraction

import numpy as np
import pytest

from mazewise import Maze, Router

WALLS = np.random.default_rng(1).random((11, 19)) < 0.3
COSTS = np.random.default_rng(2).integers(0, 9, WALLS.shape)
DTYPES = ["i1", "u1", ">i2", "<u4", ">i8", "u8", "f2", ">f4", "f8", ">f8", "longdouble", "O"]


def unaligned(array):
    if array.dtype == object:
        return array
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "rows": lambda array: array,
    "columns": np.asfortranarray,
    "backward": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "unaligned": unaligned,
    "lists": lambda array: array.tolist(),
    "rows in a tuple": tuple,
    "nothing masked": np.ma.array,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS.keys())
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_and_layout_is_the_same_grid(dtype, layout):
    assert (Maze(layout(WALLS.astype(dtype))).walls == WALLS).all()
    assert (Maze(costs=layout(COSTS.astype(dtype))).costs == np.where(COSTS, COSTS, np.inf)).all()


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS.keys())
def test_booleans_and_pairs_in_every_layout(layout):
    assert (Maze(layout(WALLS)).walls == WALLS).all()
    pairs = layout(np.array([[0, 0, 2, 3], [1, 0, 1, 1]], ">u2"))
    if isinstance(pairs, tuple):
        # A tuple of arrays could have come from np.where.
        pairs = list(pairs)
    assert Router(np.broadcast_to(0, (3, 4))).distances(pairs).tolist() == [5, 1]


@pytest.mark.parametrize("wall", [256, 2**32, 2**80, -1, 0.25, 1e-300, np.inf, Fraction(1, 9)])
def test_no_wall_is_lost_in_a_cast(wall):
    assert Maze([[0, wall, -0.0]]).walls.tolist() == [[False, True, False]]


def test_a_boolean_whose_byte_is_not_one_is_a_wall():
    assert Maze(np.array([[0, 2, 128]], np.uint8).view(bool)).walls.tolist() == [[0, 1, 1]]


def test_costs_that_are_walls():
    maze = Maze([[0, 0, 0, 0, 1]], costs=[[1e-300, 0, -2, np.inf, np.nan]])
    assert maze.costs.tolist() == [[1e-300, np.inf, np.inf, np.inf, np.inf]]


@pytest.mark.parametrize("cost", [np.nan, 1e200, 10**400, Fraction(1, 10**400)])
def test_a_cost_that_no_double_holds_is_refused(cost):
    with pytest.raises(ValueError, match=r"cost of the cell at \(0, 1\)"):
        Router(costs=[[1, cost]])


def test_arrays_are_copied_and_handed_out_read_only():
    walls = np.zeros((1, 3), bool)
    maze = Maze(walls, start=(0, 0), exit=(0, 2))
    walls[0, 1] = True
    answer = maze.route()
    assert answer.steps == 2
    for array in (maze.walls, answer.cells):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 1
    with pytest.raises(AttributeError):
        answer.steps = 3


@pytest.mark.parametrize("cell", [[0, 1], np.array([0, 1], "u1"), (np.int64(0), 1), range(2)])
def test_a_cell_is_any_two_integers(cell):
    assert Router([[0, 0]]).distance((0, 0), cell) == 1
    assert Maze([[0, 0]], exit=cell).exits == Maze([[0, 0]], exit=[cell]).exits == [(0, 1)]


def test_the_tuple_of_np_where_is_not_read_transposed():
    floor = np.zeros((4, 4))
    marked = np.zeros((4, 4), bool)
    marked[0, 1] = marked[2, 3] = True
    axes = np.where(marked)
    for mistake in [
        lambda: Maze(floor, start=axes),
        lambda: Maze(floor, exit=axes),
        lambda: Maze(floor, stops=axes),
        lambda: Maze(floor, keys={"a": axes}),
        lambda: Maze(floor, portals=[axes]),
        lambda: Router(floor).path(*[axes] * 2),
        lambda: Router(floor).distances(np.nonzero(np.eye(4))),
    ]:
        with pytest.raises(TypeError, match=r"np\.argwhere"):
            mistake()
    assert Maze(floor, exit=np.argwhere(marked)).exits == [(0, 1), (2, 3)]
