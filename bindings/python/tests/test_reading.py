import io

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
