import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from mazewise import Contest, Maze, Puzzle, Router, parse


def one_of_each():
    """What `stored/` holds a pickle of."""
    plain = parse("S..\n.#.\n..E")
    fenced = parse("+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+")
    marked = Maze(
        costs=[[1, 2.5, 1, 0, 3, 1]],
        start=(0, 1),
        exit=(0, 5),
        stops=[(0, 2)],
        keys={"a": (0, 0)},
        doors={"a": (0, 5)},
        portals=[[(0, 2), (0, 4)]],
    )
    puzzles = [Puzzle.parse("loop", "....\n" * 3), Puzzle("zip", numbers=[[1, 0], [0, 2]])]
    return [
        *(plain, fenced, marked, *puzzles),
        *(fenced.route(), marked.route(), plain.exact(4), plain.exact(5), plain.longest()),
        *(plain.lengths(), plain.count(), parse(".<S.E", arrows=True).audit()),
        *(puzzle.solve() for puzzle in puzzles),
    ]


@pytest.mark.parametrize("original", one_of_each(), ids=repr)
def test_a_copy_is_equal_and_draws_the_same(original):
    copy = pickle.loads(pickle.dumps(original))
    assert copy == original
    assert (hash(copy), repr(copy), str(copy)) == (hash(original), repr(original), str(original))
    assert copy.to_svg() == original.to_svg()


def test_stored_pickles_still_load():
    stored = (Path(__file__).parent / "stored/1.pickle").read_bytes()
    *drawables, router, contest = pickle.loads(stored)
    for old, new in zip(drawables, one_of_each(), strict=True):
        assert type(old) is type(new)
        assert old.sketch()
        if isinstance(new, Maze | Puzzle):
            assert old == new
        else:
            assert (old.status, old.steps) == (new.status, new.steps)
    assert router.distance((0, 0), (1, 1)) == 4.5
    assert contest.judge() == "YES\n"


def test_a_pickle_of_a_later_version_is_refused():
    with pytest.raises(ValueError, match="newer mazewise"):
        Maze.__new__(Maze).__setstate__((2, ()))


def test_everything_crosses_to_another_process():
    maze = parse("S..\n.#.\n..E")
    contest = Contest.generate("key", 2, seed=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(Maze.longest, maze).result() == maze.longest()
        assert pool.submit(Router(maze, diagonal=True).distance, (0, 0), (2, 2)).result() == 4
        assert pool.submit(contest.judge).result() == contest.judge()
        with pytest.raises(TypeError, match="steps"):
            pool.submit(maze.exact, 0.5).result()
