import itertools
import json
import pickle

import numpy as np
import pytest

import mazewise
from mazewise import Maze, Puzzle, Router
from support import command

ROOM = Maze(np.zeros((4, 4)), start=(0, 0), exit=(3, 3))


def test_a_batch_is_the_commands_with_right_paths_and_fields():
    batch = mazewise.generate_batch(30, size=(9, 11), ends="random", min_steps=6, seed=3)
    flags = "--kind uniform --size 9x11 --ends random --min-steps 6 --seed 3 --count 30 --json"
    for index, line in enumerate(command("gen", "maze", *flags.split()).splitlines()):
        maze = mazewise.parse("\n".join(json.loads(line)["rows"]))
        steps = batch.steps[index]
        assert (maze.walls == batch.walls[index]).all()
        assert (maze.start, maze.exit) == (tuple(batch.starts[index]), tuple(batch.exits[index]))
        assert maze.grade(batch.paths[index, : steps + 1]).verdict == "optimal"
        assert (batch.paths[index, steps + 1 :] == -1).all()
        assert (batch.fields[index] == Router(maze).field(maze.exit)).all()


def test_a_batch_that_runs_out_is_an_error():
    with pytest.raises(ValueError, match="only 4 different"):
        mazewise.generate_batch(5, size=3)


def test_a_thin_maze_is_printed_and_read_back():
    maze = pickle.loads(pickle.dumps(mazewise.generate("uniform", 6, thin=True, seed=1)))
    assert str(maze.page()) == command(*"gen maze --kind uniform --size 6 --thin --seed 1".split())
    assert mazewise.parse(maze.page().to_png(), units="rooms") == maze
    assert maze.page(solution=True).sketch().count("*") == maze.route().steps + 1
    batch = mazewise.generate_batch(1, size=6, thin=True, fields=False, seed=1)
    assert (batch.thin_walls[0] == maze.thin_walls).all()
    with pytest.raises(ValueError, match="thin"):
        mazewise.generate().page()


def test_paths_are_listed_drawn_and_counted_by_length():
    listed = list(ROOM.paths())
    assert len(set(listed)) == 184
    by_length = ROOM.count(by_length=True).by_length
    assert by_length == {steps: sum(len(moves) == steps for moves in listed) for steps in by_length}
    assert sum(by_length.values()) == 184
    drawn = list(ROOM.paths(10, sample=50, seed=1))
    assert len(drawn) == 50
    assert set(drawn) <= {moves for moves in listed if len(moves) == 10}
    assert list(ROOM.paths(7)) == []


def test_a_list_too_long_to_finish_is_a_stream():
    hall = Maze(np.zeros((30, 30)), start=(0, 0), exit=(29, 29))
    assert len(list(itertools.islice(hall.paths(), 3))) == 3
    with pytest.raises(TimeoutError):
        sum(1 for _ in hall.paths(time_limit=0.05))


def test_a_puzzle_has_a_difficulty_and_hints():
    puzzle = Puzzle.generate("numbrix", 5, difficulty="easy", seed=1)
    solution = puzzle.solve()
    assert solution.difficulty == "easy"
    hints = puzzle.hints(3)
    assert hints[0] == puzzle.hint()
    assert all(hint.cells == [tuple(solution.cells[hint.number - 1])] for hint in hints)
    with pytest.raises(ValueError, match="no solution"):
        Puzzle("numbrix", numbers=[[1, 3, 0]]).hint()


def test_a_lesson_has_every_method(tmp_path):
    lesson = mazewise.parse("a.@A^\n..#..").explain()
    assert [method.answer for method in lesson.methods if method.method == "A*"] == ["6"]
    lesson.save(tmp_path / "replay.html")
    assert "Dijkstra" in (tmp_path / "replay.html").read_text()
