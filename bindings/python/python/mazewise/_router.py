"""Many queries on one grid."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _arrays, _engine, _keywords
from ._arguments import CellLike, cell, text, warn
from ._keywords import Cells
from ._maze import Maze
from ._plain import Movement, Parts, Rules
from ._stored import State, Stored

if TYPE_CHECKING:
    from typing_extensions import Unpack

TABLE_BYTES = 512 * 2**20


class Router(Stored):
    """Finds cheapest paths between any cells of one grid. Several threads may share it.

    `walls` and `costs` are as for `Maze`, and are copied. In place of both, give a `Maze`: its
    costs, thin walls, arrows and portals count. If it has doors, say which keys the router is
    `holding`: letters, "all" or "none". It picks up no others, and their doors are walls. The rules
    of movement are those of `Maze.route`. If asked often, it builds tables of up to `memory_limit`
    bytes.

    >>> import mazewise
    >>> router = mazewise.Router(costs=[[1, 9, 1], [1, 1, 1]])
    >>> router.distance((0, 0), (0, 2))
    4.0
    """

    def __init__(
        self,
        walls: ArrayLike | Maze | None = None,
        *,
        costs: ArrayLike | None = None,
        holding: str | None = None,
        memory_limit: float = TABLE_BYTES,
        **movement: Unpack[Movement],
    ) -> None:
        if isinstance(walls, Maze) and costs is not None:
            raise ValueError("a maze brings its own costs; give maze.walls with others")
        source = walls if isinstance(walls, Maze) else _arrays.parts(walls, costs)
        rules = _keywords.rules(movement)
        holding = None if holding is None else text(holding, "holding")
        self._load(source, rules, _keywords.memory(memory_limit), holding)
        if costs is None and not isinstance(walls, Maze) and self._router.floor_count() == 0:
            warn(["every cell is a wall, since none is 0; if these are weights, give costs=..."])

    def _load(
        self, source: Maze | Parts, rules: Rules, memory_limit: int, holding: str | None
    ) -> None:
        self._state = (source, rules, memory_limit, holding)
        grid = source._maze if isinstance(source, Maze) else source
        self._router = _engine.Router(grid, rules, memory_limit, holding)

    @staticmethod
    def _from_layout_1(state: State) -> State:
        return *state, "all"

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._router.shape()

    def path(self, start: CellLike, end: CellLike) -> NDArray[np.intp] | None:
        """A cheapest path as an N x 2 array, with both ends; `None` if there is no way.

        There is none from or to a wall. A cell outside the grid is a `ValueError`.

        >>> import mazewise
        >>> mazewise.Router([[0, 0], [0, 0]], diagonal=True).path((0, 0), (1, 1)).tolist()
        [[0, 0], [1, 1]]
        """
        return self._router.path(cell(start, "start"), cell(end, "end"))

    def distance(self, start: CellLike, end: CellLike) -> float:
        """What `path` would cost; `inf` if there is no way."""
        return self._router.distance(cell(start, "start"), cell(end, "end"))

    def distances(self, pairs: ArrayLike) -> NDArray[np.float64]:
        """The `distance` for each start and end in `pairs`, whose shape is N x 4 or N x 2 x 2.

        >>> import mazewise
        >>> mazewise.Router([[0, 0, 1, 0]]).distances([[0, 0, 0, 1], [0, 0, 0, 3]]).tolist()
        [1.0, inf]
        """
        return self._router.distances(_arrays.queries(pairs, self.shape))

    def field(
        self, cells: Cells, toward: bool = False, within: float | None = None
    ) -> NDArray[np.float64]:
        """The least cost from the nearest of `cells` to every cell; `inf` if there is no way.

        With `toward`, it is the cost from every cell to the nearest of them. No cell is searched
        that costs more than `within`.

        >>> import mazewise
        >>> mazewise.Router(costs=[[1, 2, 3, 4]]).field((0, 0), within=5).tolist()
        [[0.0, 2.0, 5.0, inf]]
        """
        limit = np.inf if within is None else check.cost(within, "within")
        return self._router.field(check.cells(cells, "cells"), check.flag(toward, "toward"), limit)

    def flow(self, cells: Cells) -> NDArray[np.intp]:
        """For every cell, the rows and columns of its step toward the nearest of `cells`.

        It is H x W x 2. The step is (0, 0) on those cells, and where there is no way.

        >>> import mazewise
        >>> mazewise.Router([[0, 0, 0]]).flow((0, 1)).tolist()
        [[[0, 1], [0, 0], [0, -1]]]
        """
        return self._router.flow(check.cells(cells, "cells"))

    def __repr__(self) -> str:
        source, rules, *_ = self._state
        costs = source.costs if isinstance(source, Maze) else source["costs"]
        shown = ["{}x{}".format(*self.shape), f"{self._router.floor_count()} floor cells"]
        if costs is not None:
            shown.append("costs")
        if rules.get("diagonal"):
            shown.append(f"diagonal, corners={rules.get('corners', 'never')!r}")
        if (turn_cost := rules.get("turn_cost")) is not None:
            shown.append(f"turn_cost={turn_cost}")
        return f"<Router {', '.join(shown)}>"
