"""What every answer has."""

import json
import reprlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arrays import read_only
from ._drawable import Drawable
from ._plain import Cell, Limits, Question
from ._stored import Stored

Kind = TypeVar("Kind", bound="Answer")

# `json.loads` would look for blanks round the text, which has none.
decode = json.JSONDecoder().raw_decode

OFFSETS = np.zeros((128, 2), np.intp)
OFFSETS[list(b"URDL")] = [(-1, 0), (0, 1), (1, 0), (0, -1)]


@dataclass(frozen=True)
class Reason:
    """Why there is no result: `kind` is for programs and stays, `message` is for people."""

    kind: str
    message: str

    def __str__(self) -> str:
        return self.message


class Report(Protocol):
    """An answer as the engine holds it."""

    @property
    def json(self) -> str: ...
    @property
    def words(self) -> str: ...
    def draw(self, encoding: str) -> bytes: ...


class Subject(Protocol):
    """A maze or a puzzle."""

    def _drawn_shape(self) -> tuple[int, int]: ...
    def _report(self, question: Any, limits: Limits) -> Report: ...
    def _draw_way(
        self, encoding: str, question: Any, cells: list[Cell], cost: float, caption: str | None
    ) -> bytes: ...


def cells_of(way: dict[str, Any]) -> NDArray[np.intp] | None:
    if "cells" in way:
        return read_only(np.array(way["cells"], np.intp))
    if "moves" not in way:
        return None
    offsets = OFFSETS[np.frombuffer(way["moves"].encode(), np.uint8)]
    return read_only(np.vstack([way["start"], offsets]).cumsum(axis=0, dtype=np.intp))


class Answer(Drawable, Stored):
    """The answer to a question: a verified path, a proof that there is none, or "unknown".

    It is true if it was found, and false if there is none. An unknown one is neither, and raises
    `ValueError` when it is tested. `print` gives it in words.

    >>> import mazewise
    >>> maze = mazewise.parse("S..\\n.#.\\n..E")
    >>> maze.exact(4).cells.shape
    (5, 2)
    >>> print(maze.exact(6))
    none: the longest path has 4 steps
    """

    # What `repr` shows besides the status and the reason.
    _SHOWN: tuple[str, ...] = ("steps", "start", "end")

    def __init__(self) -> None:
        raise TypeError("an answer comes from a question, such as Maze.route")

    @classmethod
    def _reported(
        cls: type[Kind], subject: Subject, question: Question | None, limits: Limits, report: Report
    ) -> Kind:
        answer = cls._of(subject, question, limits, report.json, report.words)
        answer._held = report
        return answer

    def _load(
        self, subject: Subject, question: Question | None, limits: Limits, fields: str, words: str
    ) -> None:
        self._state = (subject, question, limits, fields, words)
        self._subject = subject
        self._question = question
        self._limits = limits
        self._json = fields
        self._fields: dict[str, Any] = decode(fields)[0]
        self._words = words
        self._held: Report | None = None

    @property
    def status(self) -> Literal["found", "none", "unknown"]:
        """Whether it was "found", there is provably "none", or a limit left it "unknown"."""
        status: Literal["found", "none", "unknown"] = self._fields["status"]
        return status

    @property
    def reason(self) -> Reason | None:
        """The proof that there is none, or the limit that was reached."""
        reason = self._fields.get("reason")
        return None if reason is None else Reason(reason["kind"], reason["message"])

    @property
    def cells(self) -> NDArray[np.intp] | None:
        """The path as a read-only N x 2 array, with both ends. If "unknown", the best so far."""
        return self._cells

    @cached_property
    def _cells(self) -> NDArray[np.intp] | None:
        return cells_of(self._fields)

    @property
    def steps(self) -> int | None:
        """The moves that the path makes: one fewer than its cells."""
        return self._fields.get("steps")

    @property
    def cost(self) -> float | None:
        """What the path costs. Without costs or diagonals, that is its steps."""
        cost = self._fields.get("cost", self.steps)
        return None if cost is None else float(cost)

    @property
    def moves(self) -> str | None:
        """The path as letters of UDLR, unless it has a diagonal or a jump."""
        return self._fields.get("moves")

    @property
    def start(self) -> Cell | None:
        """The path's first cell."""
        return tuple(self._fields["start"]) if "start" in self._fields else None

    @property
    def end(self) -> Cell | None:
        """The path's last cell."""
        return tuple(self._fields["end"]) if "end" in self._fields else None

    def __bool__(self) -> bool:
        if self.status == "unknown":
            raise ValueError(f"the answer is neither true nor false: {self.reason}")
        return self.status == "found"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return type(self) is type(other) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __str__(self) -> str:
        return self._words

    def __repr__(self) -> str:
        shown = [self.status, *self._details()]
        if self.reason is not None:
            shown.append(f"reason={self.reason.message!r}")
        return f"<{type(self).__name__} {', '.join(shown)}>"

    def _details(self) -> list[str]:
        present = [name for name in self._SHOWN if self._fields.get(name) is not None]
        return [f"{name}={reprlib.repr(getattr(self, name))}" for name in present]

    def _drawn_shape(self) -> tuple[int, int]:
        return self._subject._drawn_shape()

    def _has_evidence(self) -> bool:
        """Whether its picture shows more than a path and a caption."""
        return self.status == "none"

    def _caption(self) -> str | None:
        return None if self.reason is None else self.reason.message

    def _draw(self, encoding: str) -> bytes:
        if self._held is None and self._has_evidence():
            # A pickle holds no proof, so that is found again.
            again = self._subject._report(self._question, self._limits)
            self._held = again if again.json == self._json else None
        if self._held is not None:
            return self._held.draw(encoding)
        cells = [] if self.cells is None else [(row, column) for row, column in self.cells.tolist()]
        cost = self.cost or 0
        return self._subject._draw_way(encoding, self._question, cells, cost, self._caption())
