"""What a maze is made of: its marks as Python gives them, and everything as Python sees it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _arrays, _engine
from ._keywords import Cells
from ._plain import Cell, Parts

Direction = Literal["up"] | Literal["right"] | Literal["down"] | Literal["left"]


def marks(
    collect: Cells | None,
    keys: Mapping[str, Cells] | None,
    doors: Mapping[str, Cells] | None,
    arrows: Mapping[Direction, Cells] | None,
    portals: Iterable[Cells] | None,
) -> list[tuple[Cell, str, str]]:
    found = [(cell, "collect", "") for cell in check.cells(collect, "collect")]
    labelled: dict[str, Any] = {"key": keys, "door": doors, "arrow": arrows}
    for kind, groups in labelled.items():
        if not isinstance(groups, Mapping | None):
            raise check.wrong_type(f"{kind}s", "a dict whose values are cells", groups)
        for label, group in (groups or {}).items():
            label = check.text(label, f"each name in {kind}s")
            found += [(cell, kind, label) for cell in check.cells(group, f"{kind}s[{label!r}]")]
    if not isinstance(portals, Iterable | None):
        raise check.wrong_type("portals", "a list of groups of cells", portals)
    check.refuse_axes(portals, "portals")
    for number, group in enumerate([] if portals is None else portals):
        cells = list(dict.fromkeys(check.cells(group, f"portals[{number}]")))
        if len(cells) < 2:
            raise ValueError(f"portals[{number}] must be a group of two cells or more")
        found += [(cell, "portal", str(number)) for cell in cells]
    return found


class Layout:
    _maze: _engine.Maze

    @cached_property
    def _parts(self) -> Parts:
        return self._maze.parts()

    def _marked(self, wanted: str) -> list[Cell]:
        return [cell for cell, kind, _ in self._parts["marks"] if kind == wanted]

    def _grouped(self, wanted: str) -> dict[Any, list[Cell]]:
        groups: dict[str, list[Cell]] = {}
        for cell, kind, label in sorted(self._parts["marks"]):
            if kind == wanted:
                groups.setdefault(label, []).append(cell)
        return groups

    def _identity(self) -> tuple[object, ...]:
        """All that tells two mazes apart, which the order of most marks does not."""
        parts = self._parts
        grid = (self.shape, parts["walls"], parts["thin_walls"], parts["costs"])
        marks = {mark for mark in parts["marks"] if mark[1] != "portal"}
        return (grid, self.start, self.stops, marks, self.portals)

    def _summary(self) -> str:
        shown = ["{}x{}".format(*self.shape), f"start={self.start}"]
        counts = Counter(kind for _, kind, _ in self._parts["marks"])
        if counts["exit"] <= 1:
            shown.append(f"exit={self.exit}")
            del counts["exit"]
        for kind, count in counts.items():
            noun = "to collect" if kind == "collect" else kind + "s" * (count > 1)
            shown.append(f"{count} {noun}")
        layers = {"costs": self.costs, "thin walls": self.thin_walls}
        return ", ".join(shown + [name for name, layer in layers.items() if layer is not None])

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._maze.shape()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Which cells are walls, read-only. Those between cells are in `thin_walls`."""
        return self._walls

    @cached_property
    def _walls(self) -> NDArray[np.bool_]:
        return _arrays.walls_of(self._parts)

    @property
    def thin_walls(self) -> NDArray[np.bool_] | None:
        """If it has thin walls: for each cell, whether one is on its right, and one below it."""
        return _arrays.thin_walls_of(self._parts)

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """If it has costs: what entering each cell costs, with `inf` for a wall."""
        return _arrays.costs_of(self._parts)

    @property
    def start(self) -> Cell | None:
        """Where every path begins."""
        return self._parts["start"]

    @property
    def exit(self) -> Cell | None:
        """The exit, if there is just one."""
        exits = self.exits
        return exits[0] if len(exits) == 1 else None

    @property
    def exits(self) -> list[Cell]:
        """Every exit."""
        return self._marked("exit")

    @property
    def stops(self) -> list[Cell]:
        """The stops, in their order."""
        return self._marked("stop")

    @property
    def collect(self) -> list[Cell]:
        """The cells to visit in any order before leaving."""
        return self._marked("collect")

    @property
    def keys(self) -> dict[str, list[Cell]]:
        """The cells of the keys of each letter."""
        return self._grouped("key")

    @property
    def doors(self) -> dict[str, list[Cell]]:
        """The cells of the doors that the key of each letter opens."""
        return self._grouped("door")

    @property
    def arrows(self) -> dict[Direction, list[Cell]]:
        """The cells that are left only in each direction."""
        return self._grouped("arrow")

    @property
    def portals(self) -> list[list[Cell]]:
        """Groups of cells that are neighbours of each other."""
        return list(self._grouped("portal").values())
