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


def stored(name):
    return pickle.loads((Path(__file__).parent / f"stored/{name}.pickle").read_bytes())


@pytest.mark.parametrize("layout", [1, 2])
def test_stored_pickles_still_load(layout):
    *drawables, router, contest = stored(layout)
    for old, new in zip(drawables, one_of_each(), strict=True):
        assert type(old) is type(new)
        assert old.sketch()
        if isinstance(new, Maze | Puzzle):
            assert old == new
        else:
            assert (old.status, old.steps) == (new.status, new.steps)
    assert router.distance((0, 0), (1, 1)) == 4.5
    assert contest.judge() == "YES\n"


@pytest.mark.parametrize("is_pickled_again", [False, True])
def test_layout_1_keeps_what_would_now_be_refused(is_pickled_again):
    """Version 0.2 wrote this one, with each maze's text and steps as it saw them."""
    old = stored("1-reread")
    if is_pickled_again:
        old = pickle.loads(pickle.dumps(old))
    for name, (maze, text, steps) in old["mazes"].items():
        assert (maze.to_text(), maze.route().steps) == (text, steps), name
        assert maze.replace(start=maze.start) == maze, name
    assert old["answer"].sketch()
    assert old["answer"].steps == 8
    assert old["router"].distance((0, 0), (0, 4)) == 4
    assert old["contest"].judge() == "YES\n"
    assert old["puzzle"].solve().moves == "RRDLL"


def test_a_pickle_keeps_its_encoding_and_its_keys():
    maze = parse("@■^\n□A□".encode("gbk"), encoding="gbk", legend="■=wall □=floor")
    contest = Contest.parse("1 5 4\nS…D\n".encode("cp1252"), encoding="windows-1252")
    routers = [Router(maze, holding=keys) for keys in ("a", "none")]
    routers, contest = pickle.loads(pickle.dumps((routers, contest)))
    assert [router.distance((0, 0), (0, 2)) for router in routers] == [4, float("inf")]
    assert contest.judge() == "YES\n"


def test_a_pickle_of_a_later_version_is_refused():
    with pytest.raises(ValueError, match="newer mazewise"):
        Maze.__new__(Maze).__setstate__((3, ()))


def test_everything_crosses_to_another_process():
    maze = parse("S..\n.#.\n..E")
    contest = Contest.generate("key", 2, seed=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(Maze.longest, maze).result() == maze.longest()
        assert pool.submit(Router(maze, diagonal=True).distance, (0, 0), (2, 2)).result() == 4
        assert pool.submit(contest.judge).result() == contest.judge()
        with pytest.raises(TypeError, match="steps"):
            pool.submit(maze.exact, 0.5).result()
