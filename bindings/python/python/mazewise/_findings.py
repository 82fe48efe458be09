"""What each question about a maze adds to its answer."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from ._answer import Answer
from ._plain import Cell


@dataclass(frozen=True)
class Waypoint:
    """A key or a stop, reached after `step` moves. `key` is a letter, or "K" for one to collect."""

    cell: Cell
    step: int
    key: str | None = None


@dataclass(frozen=True)
class OutOfReach:
    """A "key", a "door" or a "stop" that no play gets to."""

    mark: str
    cell: Cell
    letter: str | None = None


def waypoints(reached: list[dict[str, Any]]) -> tuple[Waypoint, ...]:
    return tuple(Waypoint(tuple(one["cell"]), one["step"], one.get("key")) for one in reached)


class Route(Answer):
    """The answer of `Maze.route`."""

    _SHOWN: tuple[str, ...] = ("steps", "cost", "start", "end")

    @property
    def keys(self) -> tuple[Waypoint, ...]:
        """The keys, in the order taken."""
        return waypoints(self._fields.get("keys", []))

    @property
    def stops(self) -> tuple[Waypoint, ...]:
        """The stops, in the order reached."""
        return waypoints(self._fields.get("stops", []))


class Audit(Route):
    """The answer of `Maze.audit`. Its path is the best route if safe, else a way to lose."""

    _SHOWN = ("verdict", "steps")

    @property
    def verdict(self) -> Literal["safe", "losable", "unwinnable", "unknown"]:
        """Whether a player can always win, can get stuck for good, or can never win."""
        verdict: Literal["safe", "losable", "unwinnable", "unknown"] = self._fields["verdict"]
        return verdict

    @property
    def unreachable(self) -> tuple[OutOfReach, ...]:
        """What no play gets to."""
        marks = self._fields["unreachable"]
        return tuple(
            OutOfReach(one["mark"], tuple(one["cell"]), one.get("letter")) for one in marks
        )

    def _has_evidence(self) -> bool:
        return self.status != "unknown"


class Grade(Route):
    """The answer of `Maze.grade`. Its path is the given one, as far as that is legal."""

    _SHOWN = ("verdict", "step", "cost", "least")

    @property
    def verdict(
        self,
    ) -> Literal["optimal", "longer", "unfinished", "wrong-length", "illegal", "unknown"]:
        """What is said of the path. Only an "optimal" one is true."""
        return self._fields["verdict"]  # type: ignore[no-any-return]

    @property
    def step(self) -> int | None:
        """The move, counted from 1, that is the first to break a rule."""
        return self._fields.get("step")

    @property
    def least(self) -> float | None:
        """What the best path costs, if there is one and it is known."""
        least = self._fields["least"]
        return None if least is None else float(least)

    def _has_evidence(self) -> bool:
        return False


class Longest(Answer):
    """The answer of `Maze.longest`."""

    _SHOWN = ("steps", "upper_bound", "start", "end")

    @property
    def upper_bound(self) -> int | None:
        """No path has more steps."""
        return self._fields.get("upper_bound")


class Tally(Answer):
    """An answer without a path. Its picture is the maze under its words."""

    def _has_evidence(self) -> bool:
        return False

    def _caption(self) -> str:
        return "; ".join(str(self).splitlines())

    def _draw(self, encoding: str) -> bytes:
        return self._subject._draw_way(encoding, self._question, [], 0, self._caption())


class Lengths(Tally):
    """The answer of `Maze.lengths`."""

    _SHOWN = ("lengths", "undecided")

    @property
    def lengths(self) -> list[int]:
        """The numbers of steps that a path is known to have, rising."""
        return list(self._fields["lengths"])

    @property
    def undecided(self) -> list[int]:
        """Those that a limit left open."""
        return list(self._fields["undecided"])


class Count(Tally):
    """The answer of `Maze.count`."""

    @property
    def count(self) -> int | None:
        """How many paths there are, unless that is unknown."""
        digits = self._fields.get("count")
        # `int` refuses a string of thousands of digits.
        return None if digits is None else int(Decimal(digits))

    @property
    def at_least(self) -> bool:
        """Whether counting stopped at `at_most`, so that there may be more."""
        return bool(self._fields.get("at_least"))

    @property
    def by_length(self) -> dict[int, int] | None:
        """How many there are of each number of steps, if that was asked for."""
        counts = self._fields.get("by_length")
        if counts is None:
            return None
        return {int(steps): int(Decimal(digits)) for steps, digits in counts.items()}

    def _details(self) -> list[str]:
        digits = self._fields.get("count")
        return [] if digits is None else [f"count{'>=' if self.at_least else '='}{digits}"]
