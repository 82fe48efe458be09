"""A maze, and the questions that can be put to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from . import _arguments as check
from . import _arrays, _engine, _keywords
from ._answer import Answer, Kind
from ._arguments import CellLike
from ._drawable import Drawable
from ._findings import Audit, Count, Grade, Lengths, Longest, Route
from ._keywords import BYTES, SECONDS, Cells
from ._layout import Direction, Layout, marks
from ._pages import Lesson, Page
from ._plain import Cell, Hints, Limits, Parts, Question, Rules
from ._stored import State, Stored, hints_of_layout_1

if TYPE_CHECKING:
    from typing_extensions import Unpack

ENDS = ("start", "exits", "stops")


class Maze(Layout, Drawable, Stored):
    """A grid with a start and marks on it. It never changes, and may lack ends until it is asked.

    `walls` is any 2-D array, in which non-zero is wall. `costs` says what entering each cell
    costs; there 0, less than 0 and `inf` are walls. Give either or both. `exit` is a cell or
    several; `stops` are passed in order, and `collect` cells in any. `keys` and `doors` map letters
    to cells, and `arrows` maps directions to cells. `portals` lists groups of joined cells.

    A question gives up after `time_limit` seconds, or rather than use over `memory_limit` bytes;
    `None` is no limit. Another `seed`, or several `threads`, may find another path.

    >>> import mazewise
    >>> maze = mazewise.Maze([[0, 1, 0], [0, 0, 0]], start=(0, 0), exit=(0, 2))
    >>> maze.route()
    <Route found, steps=4, start=(0, 0), end=(0, 2)>
    """

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
        start: CellLike | None = None,
        exit: Cells | None = None,
        stops: Cells | None = None,
        collect: Cells | None = None,
        keys: Mapping[str, Cells] | None = None,
        doors: Mapping[str, Cells] | None = None,
        arrows: Mapping[Direction, Cells] | None = None,
        portals: Iterable[Cells] | None = None,
    ) -> None:
        parts = _arrays.parts(walls, costs)
        parts["marks"] = marks(collect, keys, doors, arrows, portals)
        self._load(parts, _keywords.hints(start=start, exit=exit, stops=stops), "", None)

    def _load(self, source: bytes | Parts, hints: Hints, name: str, steps: int | None) -> None:
        self._state = (source, hints, name, steps)
        self._maze = _engine.Maze(source, *_keywords.for_engine(hints), name)
        self._steps = self._maze.steps() if steps is None else steps

    @staticmethod
    def _from_layout_1(state: State) -> State:
        source, hints, name, steps = state
        if isinstance(source, bytes):
            source = _engine.transcoded(source)
        return source, hints_of_layout_1(hints), name, steps

    @property
    def steps(self) -> int | None:
        """The steps that an exact-time contest case asks for."""
        return self._steps

    def replace(
        self,
        *,
        start: CellLike | None = None,
        exit: Cells | None = None,
        stops: Cells | None = None,
    ) -> Maze:
        """The same maze with another start, other exits or other stops.

        >>> import mazewise
        >>> mazewise.parse("S...E").replace(start=(0, 3)).route().moves
        'R'
        """
        source, hints, name, steps = self._state
        given = _keywords.hints(start=start, exit=exit, stops=stops)
        if (exit is not None and not given["exits"]) or (stops is not None and not given["stops"]):
            raise ValueError("exits and stops can be replaced, but not by none")
        changes = {keyword: cells for keyword, cells in given.items() if cells and keyword in ENDS}
        return Maze._of(source, hints | changes, name, steps)

    def describe(self) -> str:
        """How the file was read: its format, its size, its legend, and every guess."""
        return self._maze.describe()

    def to_text(self) -> str:
        """The maze as text for `parse`. If that needs keywords too, a warning names them.

        >>> import mazewise
        >>> mazewise.Maze([[0, 1], [0, 0]], start=(0, 0), exit=(1, 1)).to_text()
        'S#\\n.E\\n'
        """
        text, hints = self._maze.text()
        if needed := [f"{keyword}={value!r}" for keyword, value in hints.items() if value]:
            check.warn([f"to read this text back, give {', '.join(needed)}"])
        return text

    def route(
        self,
        *,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        **rules: Unpack[Rules],
    ) -> Route:
        """The cheapest way out, through stops, keys and doors.

        The `rules` are keywords. `diagonal` adds four moves, at `diagonal_cost` (the square root of
        2) times the cell's cost. They cut `corners` "never", may "touch" one, or "squeeze" between
        two. Each right angle turned costs `turn_cost`; the first move is free unless the player is
        `facing` "up", "down", "left" or "right". The stops may come in `any_order`; a `round_trip`
        returns to the start; `all_keys` fetches every kind of key; and with `spend_keys`, opening a
        door uses one up.

        >>> import mazewise
        >>> mazewise.parse("a.@.A.^").route().keys
        (Waypoint(cell=(0, 0), step=2, key='a'),)
        """
        question = _keywords.about_routes("route", _keywords.rules(rules))
        return self._ask(Route, question, _keywords.limits(time_limit, memory_limit))

    def audit(
        self,
        *,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        **rules: Unpack[Rules],
    ) -> Audit:
        """Whether a player can get stuck for good, under the same rules as `route`.

        >>> import mazewise
        >>> mazewise.parse(".<S.E", arrows=True).audit().verdict
        'losable'
        """
        question = _keywords.about_routes("audit", _keywords.rules(rules))
        return self._ask(Audit, question, _keywords.limits(time_limit, memory_limit))

    def grade(
        self,
        path: str | Cells,
        *,
        steps: int | None = None,
        cover: bool = False,
        free_end: bool = False,
        loop: bool = False,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        **rules: Unpack[Rules],
    ) -> Grade:
        """Whether `path` is legal, where it first breaks a rule, and how far it is from the best.

        It is a string of moves, as letters, words or arrows, or its cells from the start on. It is
        graded as a `route` under `rules`; or, with `steps` or `cover`, as an `exact` path.

        >>> import mazewise
        >>> mazewise.parse("S..\\n..E").grade("down, up, right, right, down").verdict
        'longer'
        """
        question = _keywords.about_routes("route", _keywords.rules(rules))
        if steps is not None or check.flag(cover, "cover"):
            if question["rules"]:
                raise ValueError("a path of so many steps takes none of the rules of a route")
            question = _keywords.about_paths("exact", free_end, loop, steps, cover)
        elif check.flag(free_end, "free_end") or check.flag(loop, "loop"):
            raise ValueError("free_end and loop need steps or cover=True")
        given = path if isinstance(path, str) else check.cells(path, "path", in_order=True)
        return self._ask(Grade, question, _keywords.limits(time_limit, memory_limit), given)

    def exact(
        self,
        steps: int | None = None,
        *,
        cover: bool = False,
        free_end: bool = False,
        loop: bool = False,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        threads: int = 1,
        seed: int = 0,
    ) -> Answer:
        """A way out of exactly `steps` steps that enters no cell twice, or why there is none.

        With `cover` it passes all the floor. With `free_end` it ends anywhere, and with `loop` it
        closes on the start. A contest case knows its own steps.

        >>> import mazewise
        >>> mazewise.parse("S..\\n...\\n..E").exact(5).reason.kind
        'parity'
        """
        if steps is None and not cover:
            steps = self.steps
        question = _keywords.about_paths("exact", free_end, loop, steps, cover)
        limits = _keywords.limits(time_limit, memory_limit, threads, seed)
        return self._ask(Answer, question, limits)

    def longest(
        self,
        *,
        free_end: bool = False,
        loop: bool = False,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        threads: int = 1,
        seed: int = 0,
    ) -> Longest:
        """The longest way out that enters no cell twice. At a limit, the best so far and a bound.

        >>> import mazewise
        >>> mazewise.parse("S..\\n...\\n..E").longest().steps
        8
        """
        question = _keywords.about_paths("longest", free_end, loop)
        limits = _keywords.limits(time_limit, memory_limit, threads, seed)
        return self._ask(Longest, question, limits)

    def lengths(
        self,
        *,
        free_end: bool = False,
        loop: bool = False,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        threads: int = 1,
        seed: int = 0,
    ) -> Lengths:
        """Every number of steps for which `exact` finds a path.

        >>> import mazewise
        >>> mazewise.parse("S..\\n...\\n..E").lengths().lengths
        [4, 6, 8]
        """
        question = _keywords.about_paths("lengths", free_end, loop)
        limits = _keywords.limits(time_limit, memory_limit, threads, seed)
        return self._ask(Lengths, question, limits)

    def count(
        self,
        steps: int | None = None,
        *,
        cover: bool = False,
        at_most: int | None = None,
        by_length: bool = False,
        free_end: bool = False,
        loop: bool = False,
        time_limit: float | None = SECONDS,
        memory_limit: float | None = BYTES,
        threads: int = 1,
        seed: int = 0,
    ) -> Count:
        """How many ways out enter no cell twice: all, those of so many `steps`, or each `cover`.

        It stops at `at_most` paths. With `by_length`, all are counted for each number of steps. A
        loop counts once, whichever way round.

        >>> import mazewise
        >>> mazewise.parse("S..\\n...\\n..E").count().count
        12
        """
        question = _keywords.about_paths("count", free_end, loop, steps, cover, at_most)
        if check.flag(by_length, "by_length"):
            if steps is not None or cover or at_most is not None:
                raise ValueError("by_length takes none of steps, cover and at_most")
            question["by_length"] = True
        limits = _keywords.limits(time_limit, memory_limit, threads, seed)
        return self._ask(Count, question, limits)

    def paths(
        self,
        steps: int | None = None,
        *,
        cover: bool = False,
        at_most: int | None = None,
        sample: int | None = None,
        free_end: bool = False,
        loop: bool = False,
        time_limit: float | None = None,
        memory_limit: float | None = BYTES,
        seed: int = 0,
    ) -> Iterator[str]:
        """The moves of each path that `count` counts, as they are found.

        With `sample`, so many are drawn, with every path as likely each time; `seed` decides which.
        At a limit, the iterator raises `TimeoutError` or `MemoryError`.

        >>> import mazewise
        >>> list(mazewise.parse("S.\\n.E").paths())
        ['RD', 'DR']
        """
        question = _keywords.about_paths("count", free_end, loop, steps, cover, at_most)
        draws = None if sample is None else check.whole(sample, "sample", 1)
        limits = _keywords.limits(time_limit, memory_limit, 1, seed)
        stream = self._maze.paths(question, draws, limits)
        return iter(stream.next, None)

    def explain(self, steps: int | None = None, *, time_limit: float | None = SECONDS) -> Lesson:
        """Runs the textbook methods for the best route, or for a path of exactly `steps` steps."""
        steps = self.steps if steps is None else check.whole(steps, "steps")
        return Lesson(*self._maze.explain(steps, _keywords.limits(time_limit, BYTES)))

    def page(self, *, solution: bool = False) -> Page:
        """The maze as a puzzle book prints it. It needs thin walls, and its ends on the border."""
        return Page(self._maze, check.flag(solution, "solution"))

    def _ask(
        self,
        kind: type[Kind],
        question: Question,
        limits: Limits,
        graded: str | list[Cell] | None = None,
    ) -> Kind:
        report = self._maze.ask(question, limits, graded)
        check.warn(report.warnings)
        return kind._reported(self, question, limits, report)

    def _report(self, question: Question, limits: Limits) -> _engine.Report:
        return self._maze.ask(question, limits)

    def _drawn_shape(self) -> tuple[int, int]:
        return self.shape

    def _draw(self, encoding: str) -> bytes:
        return self._maze.draw(encoding)

    def _draw_way(
        self, encoding: str, question: Question, cells: list[Cell], cost: float, caption: str | None
    ) -> bytes:
        return self._maze.draw_way(encoding, question, cells, cost, caption)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return self._identity() == other._identity() and self.steps == other.steps

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self._parts["walls"]))

    def __repr__(self) -> str:
        asked = "" if self.steps is None else f", steps={self.steps}"
        return f"<Maze {self._summary()}{asked}>"
