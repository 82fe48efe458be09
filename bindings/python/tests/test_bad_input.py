import numpy as np
import pytest

import mazewise
from mazewise import Contest, Maze, Puzzle, Router, parse
from support import EXAMPLES

MAZE = parse("S.#\n..E")
ROUTER = Router(MAZE)
MASKED = np.ma.masked_equal([[0, 7]], 7)

WRONG_VALUES = [
    (lambda: Router(np.zeros(4)), "2 dimensions"),
    (lambda: Router(np.zeros((2, 2, 3))), r"\(2, 2, 3\)"),
    (lambda: Router([]), "2 dimensions"),
    (lambda: Router([[]]), "empty"),
    (lambda: Router(np.zeros((0, 3))), "0x3 cells is empty"),
    (lambda: Router(np.broadcast_to(0.0, (10**6, 10**6))), "beyond the limit"),
    (lambda: Router([[0, 0], [0]]), "row 1 has a length of 1"),
    (lambda: Router([[0, np.nan]]), r"walls at \(0, 1\) is not a number"),
    (lambda: Router(MASKED), "masked"),
    (lambda: Router(list(MASKED)), "masked"),
    (lambda: Router([[0, 0]], costs=[[1], [1]]), "shape"),
    (lambda: Router([[0]], corners="touch"), "diagonal=True"),
    (lambda: Router([[0]], diagonal=True, corners="all"), "corners: .*`all`.*`squeeze`"),
    (lambda: Router([[0]], diagonal=True, diagonal_cost=np.inf), "diagonal"),
    (lambda: ROUTER.path((-1, 0), (0, 0)), "row of start must be at least 0"),
    (lambda: ROUTER.path((0, 0), (0, 2**70)), "column of end"),
    (lambda: ROUTER.path((0, 0), (2, 0)), r"end at \(2, 0\) is outside"),
    (lambda: ROUTER.distances([[0, 0, 0, 0], [0, -1, 0, 0]]), r"pairs\[1\]: the start at \(0, -1"),
    (lambda: ROUTER.distances([[0, 0, 2**32, 0]]), "outside"),
    (lambda: ROUTER.distances([[0, 0, 2**70, 0]]), "outside"),
    (lambda: ROUTER.distances([[0, 0], [1, 1]]), "shape"),
    (lambda: Maze([[0, 1]], start=(0, 1)), r"(?s)start at \(0, 1\) is in a wall.*counted from 0"),
    (lambda: Maze([[0, 0]], exit=(1, 0)), r"\(0, 1\) is floor: are row and column swapped"),
    (lambda: Maze([[0, 1]], keys={"a": (0, 1)}), r"key at \(0, 1\) is in a wall"),
    (lambda: Maze([[0, 0]], doors={"ab": (0, 1)}), "a letter"),
    (lambda: Maze([[0, 0]], arrows={"north": (0, 1)}), '"up"'),
    (lambda: Maze([[0, 0]], portals=[(0, 0), (0, 1)]), "two cells"),
    (lambda: Maze([[0, 0]], start=(0, 0)).route(), r"exit=\(row, column\)"),
    (lambda: Maze([[1]]).to_svg(), "no floor"),
    (lambda: parse(""), "empty|no maze"),
    (lambda: parse("S..\n..\n..E"), r"(?s)line 2, column 1: row 1 has 2 cells.*2 \| \.\."),
    (lambda: parse("S?E\n.!."), 'legend="'),
    (lambda: parse("S.E", legend="x=lava"), "lava"),
    (lambda: parse("S.E", legend={"x": "wall y=wall"}), "one word"),
    (lambda: parse("S.E", encoding="morse"), "no encoding"),
    (lambda: Contest.parse(b"1 5 4\nS\x85D\n"), "encoding="),
    (lambda: Router(MAZE, holding="a1"), "letters"),
    (lambda: parse("S.E", units="rooms"), "only a picture"),
    (lambda: parse("S.E", origin=(0, 0)), "from 1"),
    (lambda: parse("a@A^").longest(), r"doors, as at \(0, 2\)"),
    (lambda: mazewise.read(EXAMPLES / "exact.txt", case=0), "at least 1"),
    (lambda: MAZE.exact(), "steps is missing"),
    (lambda: MAZE.exact(-1), "at least 0"),
    (lambda: MAZE.exact(2**64), "at most"),
    (lambda: MAZE.exact(3, cover=True), "one or the other"),
    (lambda: MAZE.longest(loop=True, free_end=True), "no free end"),
    (lambda: MAZE.count(at_most=0), "at least 1"),
    (lambda: MAZE.count(threads=0), "at least 1"),
    (lambda: MAZE.route(time_limit=np.nan), "above 0"),
    (lambda: MAZE.route(memory_limit=-1), "above 0"),
    (lambda: MAZE.save("maze.gif"), "must end in"),
    (lambda: mazewise.generate("caves"), '"rooms"'),
    (lambda: mazewise.generate(size=1), "no room"),
    (lambda: mazewise.generate(size=2**20), "beyond the limit"),
    (lambda: Puzzle("zip", numbers=[[1, 1]]), r"twice, at \(0, 0\) and at \(0, 1\)"),
    (lambda: Puzzle("zip", numbers=[[1, -2]]), r"number at \(0, 1\)"),
    (lambda: Puzzle("fill", walls=[[0, 0]]), "start="),
    (lambda: Puzzle.generate("loop", 1), "two rows"),
    (lambda: Contest.parse("S.#\n..E"), "not a contest file"),
    (lambda: Contest.parse("2 2 2\nS.\nD\n"), "line 3"),
]

WRONG_TYPES = [
    lambda: Router(),
    lambda: Router("S.E"),
    lambda: Router([["#", "."]]),
    lambda: Router([[0, None]]),
    lambda: Router({0: 1}),
    lambda: Router(costs=[[1j]]),
    lambda: Router(np.zeros((2, 2), "m8[s]")),
    lambda: Router([[0]], diagonal="no"),
    lambda: ROUTER.path((0.0, 0), (0, 0)),
    lambda: ROUTER.path((True, False), (0, 0)),
    lambda: ROUTER.path({0, 1}, (0, 0)),
    lambda: ROUTER.path(b"\0\0", (0, 0)),
    lambda: ROUTER.path((0, 0, 0), (0, 0)),
    lambda: ROUTER.path(np.ma.masked_equal([0, 1], 1), (0, 0)),
    lambda: ROUTER.distances([[0, 0, 0, 0.5]]),
    lambda: Maze([[0, 0]], stops={(0, 0), (0, 1)}),
    lambda: Maze([[0, 0]], keys=[(0, 0)]),
    lambda: Maze([[0, 0]], exit=1),
    lambda: MAZE.exact(3.0),
    lambda: MAZE.route(time_limit="1"),
    lambda: parse(None),
    lambda: mazewise.read(0),
    lambda: Puzzle("zip", numbers=[[1, 2.5]]),
]


@pytest.mark.parametrize(("mistake", "words"), WRONG_VALUES)
def test_a_wrong_value_is_named(mistake, words):
    with pytest.raises(ValueError, match=words) as caught:
        mistake()
    assert "--" not in str(caught.value)


@pytest.mark.parametrize("mistake", WRONG_TYPES)
def test_a_wrong_type_is_both_kinds_of_error(mistake):
    with pytest.raises(TypeError) as caught:
        mistake()
    assert isinstance(caught.value, ValueError)


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        mazewise.read(tmp_path / "missing.txt")


def test_a_doubt_warns_at_the_caller():
    with pytest.warns(mazewise.MazeWarning, match=r"gap at \(0, 1\) is 2 cells wide") as caught:
        parse("#..##\n#...#\n#...#\n###.#")
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("ignore::mazewise.MazeWarning")
def test_damaged_files_are_refused_or_answered():
    rng = np.random.default_rng(1)
    outcomes = set()
    for name in ["dungeon.txt", "fence.txt", "tiles.csv", "key.txt"] * 40:
        data = np.frombuffer((EXAMPLES / name).read_bytes(), np.uint8).copy()
        data[rng.integers(len(data))] = rng.integers(256)
        try:
            outcomes.add(parse(data.tobytes()).route().status)
        except ValueError:
            outcomes.add("refused")
    assert {"found", "refused"} <= outcomes
