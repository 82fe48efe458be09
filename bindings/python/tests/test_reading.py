import io
import re
from functools import partial

import numpy as np
import pytest

import mazewise
from mazewise import Puzzle, parse

RING = "S■E\n□□□\n"
SQUARES = {"■": "wall", "□": "floor"}


@pytest.mark.parametrize("text", [RING, RING.encode("shift_jis"), RING.encode("utf-16")])
def test_an_encoding_is_that_of_bytes_with_no_mark(text):
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    assert mazewise.read(file, encoding="shift_jis", legend=SQUARES).route().steps == 4
    assert parse(text, encoding="shift_jis", legend=SQUARES).route().steps == 4
    assert Puzzle.parse("fill", text, encoding="shift_jis", legend=SQUARES).solve().moves == "DRRU"


def offers(read, text, **keywords):
    """The keywords of each `try:` line, as Python takes them."""
    with pytest.raises(ValueError, match="\ntry: ") as refusal:
        read(text, **keywords)
    lines = re.findall(r"^try: (.*)$", str(refusal.value), re.MULTILINE)
    return [eval(f"dict({line}\n)") for line in lines]


OVER = {"start": (0, 0), "exit": (0, 2)}


@pytest.mark.parametrize(
    ("text", "given", "cost"),
    [
        ("S.x.E\n.###.\n.....", {}, 8),
        ("S.\\.E\n.###.\n.....", {}, 8),
        ("S.?.E\n.!!!.\n.....", {"legend": {"!": "wall"}}, 8),
        ("191\n191\n111", OVER, 6),
        ("floor,stone wall,floor\nfloor,floor,floor", OVER, 4),
        ('{"a\\"b": [[0,1,0],[0,0,0]], "c": [[0,0,0],[0,0,0]]}', OVER, 4),
        ("2\n2 3\nS#E\n...\n1 4\nS..E", {}, 3),
    ],
)
def test_every_offer_can_be_passed_back(text, given, cost):
    mazes = [parse(text, **given | more) for more in offers(parse, text, **given)]
    assert cost in [maze.route().cost for maze in mazes]


def test_a_puzzle_takes_its_offers_too():
    read = partial(Puzzle.parse, "fill")
    puzzles = [read("S?\n..", **more) for more in offers(read, "S?\n..")]
    assert "DR" in [puzzle.solve().moves for puzzle in puzzles]


def test_a_mapping_names_any_symbol():
    text = 'o,stone wall,a=b,"a ""b"" c",o\no,o,o,o,o'
    legend = {"stone wall": "wall", "a=b": "wall", 'a "b" c': "wall", "o": "floor"}
    assert parse(text, legend=legend).walls[0].tolist() == [False, True, True, True, False]
    assert parse('S="E\n....', legend={"=": "wall", '"': "wall"}).route().steps == 5


def test_a_size_acts_as_a_size_line():
    assert parse("S#E\n...", size=(2, 3)).shape == (2, 3)
    with pytest.raises(ValueError, match="3 rows"):
        parse("S#E\n...", size=(3, 3))


def test_a_picture_in_doubt_offers_thresholds(tmp_path):
    tones = np.full((40, 60), 254, np.uint8)
    tones[[0, -1]] = tones[:, [0, -1]] = tones[:30, 30] = 0
    tones[3:12, 26:35] = 205
    file = tmp_path / "map.pgm"
    file.write_bytes(b"P5 60 40 255\n" + tones.tobytes())
    read = partial(mazewise.read, units="pixels", start=(7, 9), exit=(7, 49))
    assert [read(file, **more).route().steps for more in offers(read, file)] == [86, 40]
