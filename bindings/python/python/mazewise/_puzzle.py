"""Puzzles in which one line passes through every cell."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays, _engine, _keywords
from ._answer import Answer, cells_of
from ._arguments import CellLike, File, SizeLike
from ._drawable import Drawable
from ._keywords import BYTES, SECONDS, Legend, Units
from ._plain import Cell, Clues, Hints, Limits, Parts
from ._stored import State, Stored, hints_of_layout_1

PuzzleKind = Literal["fill"] | Literal["loop"] | Literal["zip"] | Literal["numbrix"]
Difficulty = Literal["easy"] | Literal["medium"] | Literal["hard"]


@dataclass(frozen=True)
class Hint:
    """A step that every solution has, with the name of its `rule`, and in words as `message`.

    The line joins the two `cells`, ends in the one, or has `number` there; or, unless it `holds`,
    does not.
    """

    rule: str
    cells: list[Cell]
    number: int | None
    holds: bool
    message: str

    def __str__(self) -> str:
        return self.message


class Solution(Answer):
    """The answer of `Puzzle.solve`. `print` gives the solved grid."""

    _SHOWN = ("unique", "steps", "start", "end")

    @property
    def unique(self) -> bool | None:
        """Whether it is the only one; `None` if there is none, or a limit left that open."""
        return self._fields.get("unique")

    @property
    def difficulty(self) -> Difficulty | None:
        """Which rules a player needs, if the solution is unique and the puzzle not huge."""
        return self._fields.get("difficulty")

    @property
    def second(self) -> NDArray[np.intp] | None:
        """The cells of another solution, if it is not unique."""
        return cells_of(self._fields.get("second", {}))

    @property
    def differs(self) -> list[Cell]:
        """The cells in which the `second` differs."""
        return [(row, column) for row, column in self._fields.get("second", {}).get("differs", [])]

    def _has_evidence(self) -> bool:
        return self.status == "none" or self.unique is not None


class Puzzle(Drawable, Stored):
    """A grid whose floor one line must cover, and its clues. `print` gives it as text for `parse`.

    A "fill" runs from `start` to `exit`, or to anywhere. A "loop" is closed. A "zip" runs through
    its `numbers` in order, and in a "numbrix" the cell numbered k is the k-th. `numbers` is an
    array with 0 for a blank, and in `walls` non-zero is wall.

    >>> import mazewise
    >>> mazewise.Puzzle("numbrix", numbers=[[1, 0, 3], [0, 0, 0]]).solve().moves
    'RRDLL'
    """

    def __init__(
        self,
        kind: PuzzleKind,
        *,
        numbers: ArrayLike | None = None,
        walls: ArrayLike | None = None,
        start: CellLike | None = None,
        exit: CellLike | None = None,
    ) -> None:
        kind_name = check.text(kind, "kind")
        if kind != "fill" and (start is not None or exit is not None):
            raise ValueError("only a fill takes a start and an exit")
        if kind in ("fill", "loop") and numbers is not None:
            raise ValueError(f"a {kind} has no numbers")
        clues = Clues(
            start=None if start is None else check.cell(start, "start"),
            exit=None if exit is None else check.cell(exit, "exit"),
            numbers=[],
        )
        if numbers is not None:
            table = _arrays.integers(_arrays.table(numbers, "numbers"), "numbers")
            walls = np.zeros(table.shape, bool) if walls is None else _arrays.wall_mask(walls)
            _arrays.check_same_shape(walls, table, "numbers")
            for row, column in np.argwhere(table != 0).tolist():
                number = check.whole(table[row, column], f"the number at {row, column}")
                clues["numbers"].append(((row, column), number))
        if walls is None:
            raise check.WrongType("give numbers, walls or both")
        self._load(kind_name, (_arrays.parts(walls), clues), "")

    def _load(
        self, kind: str, source: tuple[bytes, Hints] | tuple[Parts, Clues], name: str
    ) -> None:
        self._state = (kind, source, name)
        if isinstance(source[0], bytes):
            self._puzzle = _engine.Puzzle(kind, source[0], *_keywords.for_engine(source[1]), name)
        else:
            self._puzzle = _engine.Puzzle(kind, source, {}, "", name)
        self._parts, self._clues = self._puzzle.parts()

    @staticmethod
    def _from_layout_1(state: State) -> State:
        kind, (source, told), name = state
        if isinstance(source, bytes):
            source, told = _engine.transcoded(source), hints_of_layout_1(told)
        return kind, (source, told), name

    @classmethod
    def read(
        cls,
        kind: PuzzleKind,
        file: File,
        *,
        start: CellLike | None = None,
        exit: CellLike | None = None,
        legend: Legend | None = None,
        wall: str | None = None,
        layer: str | None = None,
        origin: tuple[int, int] | None = None,
        size: SizeLike | None = None,
        encoding: str | None = None,
        units: Units = "squares",
        threshold: int | None = None,
    ) -> Puzzle:
        """The puzzle in `file`. The keywords are those of `mazewise.read`."""
        hints = _keywords.hints(
            start=start,
            exit=exit,
            legend=legend,
            wall=wall,
            layer=layer,
            origin=origin,
            size=size,
            encoding=encoding,
            units=units,
            threshold=threshold,
        )
        return cls._from_file(kind, *check.load(file, encoding), hints)

    @classmethod
    def parse(
        cls,
        kind: PuzzleKind,
        text: str | bytes,
        *,
        start: CellLike | None = None,
        exit: CellLike | None = None,
        legend: Legend | None = None,
        wall: str | None = None,
        layer: str | None = None,
        origin: tuple[int, int] | None = None,
        size: SizeLike | None = None,
        encoding: str | None = None,
        units: Units = "squares",
        threshold: int | None = None,
    ) -> Puzzle:
        """As `read`, from what a file would hold.

        >>> import mazewise
        >>> mazewise.Puzzle.parse("zip", "1 . .\\n2 . .")
        <Puzzle zip, 2x3, 2 numbers>
        """
        hints = _keywords.hints(
            start=start,
            exit=exit,
            legend=legend,
            wall=wall,
            layer=layer,
            origin=origin,
            size=size,
            encoding=encoding,
            units=units,
            threshold=threshold,
        )
        return cls._from_file(kind, check.content(text, encoding), "", hints)

    @classmethod
    def _from_file(cls, kind: str, data: bytes, name: str, hints: Hints) -> Puzzle:
        puzzle = cls._of(check.text(kind, "kind"), (data, hints), name)
        check.warn(puzzle._puzzle.warnings)
        return puzzle

    @classmethod
    def generate(
        cls,
        kind: PuzzleKind,
        size: SizeLike = 7,
        *,
        difficulty: Difficulty | None = None,
        seed: int | None = None,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
    ) -> Puzzle:
        """A puzzle with exactly one solution, of a `difficulty` or else with no clue to spare.

        One `seed` gives one puzzle. At a limit it raises `TimeoutError` or `MemoryError`.

        >>> import mazewise
        >>> mazewise.Puzzle.generate("zip", 4, seed=1).solve().unique
        True
        """
        kind_name = check.text(kind, "kind")
        limits = _keywords.limits(time_limit, memory_limit)
        level = None if difficulty is None else check.text(difficulty, "difficulty")
        made = _engine.generate_puzzle(
            kind_name, check.size(size), level, check.seed_or_new(seed), limits
        )
        return cls._of(kind_name, made, "")

    def solve(
        self, *, time_limit: float | None = SECONDS, memory_limit: float | None = BYTES
    ) -> Solution:
        """The solution and whether it is the only one, or the reason why there is none."""
        limits = _keywords.limits(time_limit, memory_limit)
        return Solution._reported(self, None, limits, self._report(None, limits))

    def hints(self, count: int, *, time_limit: float | None = SECONDS) -> list[Hint]:
        """The first `count` forced steps, each by the easiest rule that gives one.

        With no solution it raises `ValueError`, and at the limit `TimeoutError`.
        """
        limits = _keywords.limits(time_limit, BYTES)
        found = json.loads(
            self._puzzle.hints(check.whole(count, "count", 1, check.MOST_INDEX), limits)
        )
        if found["status"] == "none":
            raise ValueError(f"the puzzle has no solution: {found['reason']['message']}")
        if found["status"] == "unknown":
            raise TimeoutError(found["reason"]["message"])
        return [
            Hint(**{"number": None} | hint | {"cells": list(map(tuple, hint["cells"]))})
            for hint in found["hints"]
        ]

    def hint(self, *, time_limit: float | None = SECONDS) -> Hint | None:
        """The first of the `hints`, if there is one.

        >>> import mazewise
        >>> mazewise.Puzzle.parse("numbrix", "1 . 3\\n. . .").hint().cells
        [(1, 1)]
        """
        return next(iter(self.hints(1, time_limit=time_limit)), None)

    @property
    def kind(self) -> PuzzleKind:
        """The rule."""
        kind: PuzzleKind = self._state[0]
        return kind

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return _arrays.shape_of(self._parts)

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Which cells are walls."""
        return _arrays.walls_of(self._parts)

    @property
    def thin_walls(self) -> NDArray[np.bool_] | None:
        """As `Maze.thin_walls`."""
        return _arrays.thin_walls_of(self._parts)

    @property
    def numbers(self) -> NDArray[np.intp]:
        """The number in each cell, or 0."""
        table = np.zeros(self.shape, np.intp)
        for cell, number in self._clues["numbers"]:
            table[cell] = number
        return _arrays.read_only(table)

    @property
    def start(self) -> Cell | None:
        """Where the line begins, if that is given."""
        return self._clues["start"]

    @property
    def exit(self) -> Cell | None:
        """Where the line ends, if that is given."""
        return self._clues["exit"]

    def _report(self, question: None, limits: Limits) -> _engine.PuzzleReport:
        return self._puzzle.solve(limits)

    def _drawn_shape(self) -> tuple[int, int]:
        return self.shape

    def _draw(self, encoding: str) -> bytes:
        return self._puzzle.draw(encoding, [], "")

    def _draw_way(
        self, encoding: str, question: None, cells: list[Cell], cost: float, caption: str | None
    ) -> bytes:
        return self._puzzle.draw(encoding, cells, caption or "")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (self.kind, self._parts, self._clues) == (other.kind, other._parts, other._clues)

    def __hash__(self) -> int:
        return hash((self.kind, self._parts["walls"], *self._clues["numbers"]))

    def __str__(self) -> str:
        return self.sketch()

    def __repr__(self) -> str:
        shown = [self.kind, "{}x{}".format(*self.shape)]
        if self.kind == "fill":
            shown.append(f"start={self.start}, exit={self.exit}")
        elif count := len(self._clues["numbers"]):
            shown.append(f"{count} number{'s' * (count > 1)}")
        return f"<Puzzle {', '.join(shown)}>"
