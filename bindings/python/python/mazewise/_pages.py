"""What is made of a maze for people: a page to print, and a lesson."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from . import _engine
from ._drawable import Drawable, replace_file


class Page(Drawable):
    """A maze as a puzzle book prints it, from `Maze.page`."""

    def __init__(self, maze: _engine.Maze, with_solution: bool) -> None:
        self._maze = maze
        self._with_solution = with_solution
        self._text = self._draw("text").decode()

    def _draw(self, encoding: str) -> bytes:
        return self._maze.draw_page(encoding, self._with_solution)

    def _drawn_shape(self) -> tuple[int, int]:
        return self._maze.shape()

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Method:
    """One line of a `Lesson`. `answer` is `None` if it gave up, and `visited` for mazewise."""

    method: str
    answer: str | None
    visited: int | None
    seconds: float


class Lesson:
    """What each textbook method did, from `Maze.explain`. `print` gives the table.

    Attributes:
        methods: Each `Method`, with mazewise last.
        remarks: Which found the best route, and why the others did not.
        html: A page that replays them.
    """

    def __init__(self, fields: str, words: str, html: str) -> None:
        parsed = json.loads(fields)
        self.methods = [Method(**method) for method in parsed["methods"]]
        self.remarks: list[str] = parsed["remarks"]
        self.html = html
        self._words = words

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to `path`, which ends in .html."""
        file = Path(path)
        if file.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"{file.name!r} must end in .html")
        replace_file(file, self.html.encode())

    def __str__(self) -> str:
        return self._words
