import io
from xml.etree import ElementTree

import numpy as np
import pytest

import mazewise
from mazewise import Maze, Puzzle, parse
from support import EXAMPLES, command_json

PNG = b"\x89PNG"
MAZE = parse("S..\n.#.\n..E")
PUZZLE = Puzzle.parse("zip", "1 . .\n2 . .")


def words(drawable):
    return [text.strip() for text in ElementTree.fromstring(drawable.to_svg()).itertext()]


@pytest.mark.parametrize(
    "drawable",
    [MAZE, MAZE.route(), MAZE.exact(5), MAZE.count(), MAZE.audit(), PUZZLE, PUZZLE.solve()],
    ids=repr,
)
def test_everything_draws_itself(drawable, tmp_path):
    assert ElementTree.fromstring(drawable._repr_svg_()).tag.endswith("svg")
    assert drawable._repr_png_().startswith(PNG)
    for name, signature in [("a.svg", b"<"), ("a.PNG", PNG), ("a.jpg", b"\xff\xd8")]:
        drawable.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(signature)


def test_a_notebook_gets_less_of_a_larger_maze():
    large = Maze(np.zeros((200, 200)))
    assert large._repr_svg_() is None
    assert large._repr_png_().startswith(PNG)
    assert Maze(np.zeros((1, 5000)))._repr_png_() is None


def test_a_missing_start_is_not_drawn():
    assert Maze([[0, 0, 0]], exit=(0, 2)).sketch() == "· · E\n"
    assert "start" in words(MAZE)
    assert "start" not in words(Maze(MAZE.walls))


def test_a_name_stays_text():
    file = io.StringIO("S.E")
    file.name = "<b>&.txt"
    assert "<b>&.txt" in words(mazewise.read(file))


@pytest.mark.filterwarnings("ignore::mazewise.MazeWarning")
def test_the_answer_to_a_picture_is_drawn_on_it():
    file = EXAMPLES / "round.png"
    answer = mazewise.read(file, units="pixels", wall="dark").route()
    assert answer.steps == command_json("route", file, "--pixels")["steps"]
    size = slice(16, 24)
    assert answer.to_png()[size] == file.read_bytes()[size]


def test_text_that_needs_keywords_names_them():
    maze = Maze(costs=[[1, 2.5], [3, 1]], start=(0, 1), exit=(1, 0))
    with pytest.warns(mazewise.MazeWarning, match="to read this text back") as caught:
        text = maze.to_text()
    keywords = str(caught[0].message).partition("give ")[2]
    assert parse(text, **eval(f"dict({keywords})")) == maze


def test_a_failed_save_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    file = tmp_path / "maze.png"
    file.write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match=r"maze\.png"):
            MAZE.save(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_saved_file_keeps_its_mode_and_the_links_to_it(tmp_path):
    file, link = tmp_path / "maze.png", tmp_path / "link.png"
    file.touch(0o600)
    link.symlink_to(file)
    MAZE.save(link)
    assert file.read_bytes().startswith(PNG)
    assert file.stat().st_mode & 0o777 == 0o600
