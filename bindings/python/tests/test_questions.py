import pickle

import numpy as np
import pytest

import mazewise
from mazewise import Contest, Maze, Puzzle, parse
from support import EXAMPLES, command, command_json, costs_of, moves, self_avoiding


@pytest.mark.parametrize("finish", ["exit", "free_end", "loop"])
@pytest.mark.parametrize("seed", range(12))
def test_self_avoiding_paths_agree_with_brute_force(seed, finish):
    walls = np.random.default_rng(seed).random((3, 4)) < 0.15
    start, exit, stop = (0, 0), (2, 3), (1, 2)
    walls[start] = walls[exit] = walls[stop] = False
    stops = [stop] * (seed % 2)
    costs = costs_of(walls)
    paths = [path for path in self_avoiding(costs, [start]) if {*stops} <= {*path}]
    if finish == "loop":
        closing = [path for path in paths if len(path) > 3 and start in moves(costs, path[-1])]
        paths = [[*path, start] for path in closing]
    else:
        paths = [path for path in paths if path[-1] == exit or finish == "free_end" and path[1:]]
    lengths = [len(path) - 1 for path in paths]
    ways_round = 2 if finish == "loop" else 1

    maze = Maze(walls, start=start, exit=exit, stops=stops)
    keywords = {} if finish == "exit" else {finish: True}
    assert maze.count(**keywords).count == len(paths) // ways_round
    assert maze.lengths(**keywords).lengths == sorted({*lengths})
    assert maze.longest(**keywords, threads=2, seed=seed).steps == max(lengths, default=None)
    covering = [path for path in paths if len({*path}) == (~walls).sum()]
    assert maze.count(cover=True, **keywords).count == len(covering) // ways_round
    for steps in range(3, 13):
        answer = maze.exact(steps, **keywords)
        assert bool(answer) == (steps in lengths)
        assert maze.count(steps, **keywords).count == lengths.count(steps) // ways_round
        if answer:
            assert [tuple(cell) for cell in answer.cells.tolist()] in paths
            assert len(answer.cells) == steps + 1


def assert_same(answer, fields):
    def from_zero(cell):
        return (cell[0] - 1, cell[1] - 1)

    for name, value in fields.items():
        ours = getattr(answer, name)
        if name in ("start", "end"):
            assert ours == from_zero(value)
        elif name in ("cells", "differs"):
            assert [tuple(cell) for cell in ours] == [from_zero(cell) for cell in value]
        elif name in ("keys", "stops", "unreachable"):
            expected = [{**one, "cell": from_zero(one["cell"])} for one in value]
            given = [{key: item for key, item in vars(one).items() if item} for one in ours]
            assert given == expected
        elif name == "reason":
            assert ours.kind == value["kind"]
        elif name == "second":
            assert (tuple(ours[0]), len(ours)) == (from_zero(value["start"]), value["steps"] + 1)
            assert_same(answer, {"differs": value["differs"]})
        else:
            assert ours == (int(value) if name == "count" else value)


def flags(keywords):
    for keyword, value in keywords.items():
        yield "--" + keyword.replace("_", "-")
        if value is not True:
            yield value


@pytest.mark.parametrize(
    ("question", "name", "hints", "keywords"),
    [
        ("route", "dungeon.txt", {}, {}),
        ("route", "dungeon.txt", {}, {"round_trip": True, "all_keys": True}),
        ("route", "dungeon.txt", {}, {"diagonal": True, "corners": "touch", "diagonal_cost": 1.2}),
        ("route", "park.txt", {}, {"any_order": True}),
        ("route", "swamp.txt", {"legend": "~=cost:2.5 O=portal", "arrows": True}, {}),
        ("route", "fence.txt", {}, {}),
        ("route", "key.txt", {"case": 1}, {}),
        ("audit", "trap.txt", {}, {"spend_keys": True}),
        ("audit", "dungeon.txt", {}, {}),
        ("exact", "garden.txt", {}, {"steps": 40, "seed": 3}),
        ("exact", "garden.txt", {}, {"steps": 17}),
        ("exact", "exact.txt", {"case": 2}, {}),
        ("exact", "loop.txt", {}, {"cover": True, "loop": True}),
        ("longest", "garden.txt", {}, {}),
        ("lengths", "garden.txt", {}, {}),
        ("count", "garden.txt", {}, {"at_most": 5}),
        ("count", "fill.txt", {}, {"cover": True, "free_end": True}),
    ],
)
def test_answers_are_the_commands(question, name, hints, keywords):
    answer = getattr(mazewise.read(EXAMPLES / name, **hints), question)(**keywords)
    assert_same(answer, command_json(question, EXAMPLES / name, *flags(hints | keywords)))


@pytest.mark.parametrize("name", ["fill", "loop", "zip", "numbrix", "two-loops"])
def test_solutions_are_the_commands(name):
    kind = "loop" if name == "two-loops" else name
    file = EXAMPLES / f"{name}.txt"
    solution = Puzzle.read(kind, file).solve()
    assert_same(solution, command_json("puzzle", kind, file))
    assert f"{solution}\n" == command("puzzle", kind, file)


@pytest.mark.parametrize("kind", ["fill", "loop", "zip", "numbrix"])
def test_generated_puzzles_are_the_commands_and_can_be_rebuilt(kind):
    puzzle = Puzzle.generate(kind, (3, 4), seed=5)
    assert str(puzzle) == command("gen", "puzzle", kind, "--size", "3x4", "--seed", 5)
    assert Puzzle.parse(kind, str(puzzle)) == puzzle
    clues = {"fill": {"start": puzzle.start}, "loop": {}}.get(kind, {"numbers": puzzle.numbers})
    assert Puzzle(kind, walls=puzzle.walls, **clues) == puzzle


@pytest.mark.parametrize("kind", ["loops", "perfect", "random", "rooms"])
def test_generated_mazes_are_the_commands_and_can_be_rebuilt(kind):
    maze = mazewise.generate(kind, (15, 21), keys=2, seed=4)
    text = command("gen", "maze", "--kind", kind, "--size", "15x21", "--keys", 2, "--seed", 4)
    marks = {name: getattr(maze, name) for name in ("start", "exit", "keys", "doors")}
    assert maze == parse(text) == parse(maze.to_text()) == Maze(maze.walls, **marks)
    assert maze != maze.replace(exit=maze.start)


@pytest.mark.parametrize("problem", ["key", "exact"])
def test_contest_files_are_the_commands(problem, tmp_path):
    contest = Contest.generate(problem, 6, seed=2)
    assert str(contest) == command("gen", problem, "--cases", 6, "--seed", 2)
    file = tmp_path / "cases.txt"
    file.write_text(str(contest))
    assert contest.judge() == command("solve", file)
    assert list(contest) == [mazewise.read(file, case=case) for case in range(1, 7)]
    assert contest[-2:] == [contest[4], contest[-1]]
    assert contest.violations() == []


def test_a_contest_file_that_a_judge_would_refuse():
    assert [one.line for one in Contest.parse("2 2 2\nS. \n.D\n0 0 0\n").violations()] == [2]


def test_reasons_and_captions_count_from_zero():
    answer = parse("S..#E").route()
    assert "(0, 2)" in answer.reason.message
    assert "(0, 2)" in answer.to_svg()
    assert "corner (0, 0)" in Puzzle("loop", walls=np.zeros((3, 3))).solve().reason.message
    audit = parse("@.^#a").audit()
    assert audit.unreachable == (mazewise.OutOfReach("key", (0, 4), "a"),)
    assert "key a at (0, 4)" in str(audit)


def test_a_count_of_thousands_of_digits():
    columns = 15_000
    ladder = Maze(np.zeros((2, columns)), start=(0, 0), exit=(1, columns - 1))
    assert ladder.count(time_limit=None).count == 2 ** (columns - 1)


def test_a_limit_is_an_answer_that_is_neither_true_nor_false():
    field = Maze(np.zeros((40, 40)), start=(0, 0), exit=(39, 39))
    answer = field.count(time_limit=0.01)
    assert (answer.status, answer.count, answer.reason.kind) == ("unknown", None, "time-limit")
    assert "time_limit" in answer.reason.message
    with pytest.raises(ValueError, match="neither"):
        bool(answer)
    assert field.count(memory_limit=1000).reason.kind == "memory-limit"
    with pytest.raises(TimeoutError):
        Puzzle.generate("zip", 60, time_limit=0.01)


def test_a_problem_file_is_the_commands(tmp_path):
    problem = tmp_path / "mine.toml"
    problem.write_text(command("problem", "doors"))
    contest = Contest.generate(problem, seed=2)
    assert str(contest) == command("gen", "problem", problem, "--seed", 2)
    (tmp_path / "cases.txt").write_text(str(contest))
    output = command("solve", "--problem", problem, tmp_path / "cases.txt")
    for given in ["doors", str(problem), problem.read_text()]:
        assert Contest.read(tmp_path / "cases.txt", problem=given).judge() == output
    problem.write_text(problem.read_text().replace("{steps}", "{step}"))
    assert pickle.loads(pickle.dumps(contest)).judge() == output
    assert contest.violations() == []
    with pytest.raises(ValueError, match=r"(?s)mine\.toml.*\{steps\}"):
        Contest.parse("", problem=problem)
