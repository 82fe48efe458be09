"""Generated mazes, one or many."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _engine, _keywords
from ._arguments import SizeLike
from ._maze import Maze

Kind = (
    Literal["loops"]
    | Literal["perfect"]
    | Literal["random"]
    | Literal["rooms"]
    | Literal["uniform"]
)
Ends = Literal["corners"] | Literal["random"] | Literal["farthest"]

USUAL_WALL_PERCENT = 25
MOST_WALL_PERCENT = 90
MOST_KEYS = 26
MOST_CELLS_A_BATCH = 2**31


def recipe(
    kind: str,
    size: SizeLike,
    keys: int,
    wall_percent: int | None,
    ends: str,
    min_steps: int,
    thin: bool,
) -> dict[str, object]:
    if wall_percent is None:
        wall_percent = USUAL_WALL_PERCENT
    elif kind != "random":
        raise ValueError('wall_percent needs the kind "random"')
    return {
        "kind": check.text(kind, "kind"),
        "size": check.size(size),
        "wall_percent": check.whole(wall_percent, "wall_percent", most=MOST_WALL_PERCENT),
        "keys": check.whole(keys, "keys", most=MOST_KEYS),
        "ends": check.text(ends, "ends"),
        "min_steps": check.whole(min_steps, "min_steps"),
        "thin": check.flag(thin, "thin"),
    }


def generate(
    kind: Kind = "loops",
    size: SizeLike = (21, 39),
    *,
    keys: int = 0,
    wall_percent: int | None = None,
    ends: Ends = "corners",
    min_steps: int = 0,
    thin: bool = False,
    seed: int | None = None,
) -> Maze:
    """A maze that can be won, but only through the door of each of its `keys`.

    It has corridors with "loops", "perfect" ones without, "uniform" ones of which every one is as
    likely, "rooms", or "random" walls in `wall_percent` (25) of a hundred cells. `size` is one side
    or (rows, columns). No way out has fewer than `min_steps`. Corridors can be `thin`, with walls
    between the cells and the ends on the border, for `Maze.page`. One `seed` gives one maze.

    >>> import mazewise
    >>> mazewise.generate("rooms", (15, 31), keys=2, seed=1).route().status
    'found'
    """
    given = recipe(kind, size, keys, wall_percent, ends, min_steps, thin)
    parts = _engine.generate_maze(given, check.seed_or_new(seed))
    return Maze._of(parts, _keywords.hints(), "", None)


@dataclass(frozen=True, eq=False)
class Batch:
    """N different mazes of H x W cells, with their shortest ways out.

    Attributes:
        walls: N x H x W.
        thin_walls: N x H x W x 2, as `Maze.thin_walls`, if the mazes are thin.
        starts: N x 2.
        exits: N x 2.
        steps: N.
        paths: N x L x 2, where L is the most cells of any. A shorter one is followed by -1.
        fields: N x H x W, the steps from each cell to the exit, and `inf` for no way.
    """

    walls: NDArray[np.bool_]
    thin_walls: NDArray[np.bool_] | None
    starts: NDArray[np.int32]
    exits: NDArray[np.int32]
    steps: NDArray[np.int32]
    paths: NDArray[np.int32]
    fields: NDArray[np.float32] | None

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return "<Batch of {} mazes, {}x{}>".format(*self.walls.shape)


def generate_batch(
    count: int,
    kind: Kind = "uniform",
    size: SizeLike = 11,
    *,
    wall_percent: int | None = None,
    ends: Ends = "corners",
    min_steps: int = 0,
    thin: bool = False,
    fields: bool = True,
    seed: int | None = None,
) -> Batch:
    """So many mazes as `generate` makes, of which no two have the same walls and ends.

    To keep a test set apart from a training set, split one batch. If there are not enough
    different mazes, it raises `ValueError`.

    >>> import mazewise
    >>> batch = mazewise.generate_batch(100, ends="random", min_steps=12, seed=1)
    >>> batch.fields.shape, bool(batch.steps.min() >= 12)
    ((100, 11, 11), True)
    """
    given = recipe(kind, size, 0, wall_percent, ends, min_steps, thin)
    rows, columns = check.size(size)
    count = check.whole(count, "count", 1, max(1, MOST_CELLS_A_BATCH // max(1, rows * columns)))
    walls, thin_walls, steps, cells, distances = _engine.generate_batch(
        given, count, check.flag(fields, "fields"), check.seed_or_new(seed)
    )
    paths = np.full((count, steps.max() + 1, 2), -1, np.int32)
    paths[np.arange(paths.shape[1]) <= steps[:, None]] = cells.reshape(-1, 2)
    return Batch(
        walls=walls.reshape(count, rows, columns),
        thin_walls=thin_walls.reshape(count, rows, columns, 2) if thin else None,
        starts=paths[:, 0].copy(),
        exits=paths[np.arange(count), steps],
        steps=steps,
        paths=paths,
        fields=distances.reshape(count, rows, columns) if fields else None,
    )
