"""Mazes from files and from text."""

from __future__ import annotations

from . import _arguments as check
from . import _keywords
from ._arguments import CellLike, File, SizeLike
from ._keywords import Cells, Legend, Problem, Units
from ._maze import Maze
from ._plain import Hints


def read(
    file: File,
    *,
    start: CellLike | None = None,
    exit: Cells | None = None,
    stops: Cells | None = None,
    legend: Legend | None = None,
    wall: str | None = None,
    costs: bool = False,
    arrows: bool = False,
    layer: str | None = None,
    origin: tuple[int, int] | None = None,
    size: SizeLike | None = None,
    encoding: str | None = None,
    units: Units = "squares",
    threshold: int | None = None,
    case: int | None = None,
    problem: Problem | None = None,
) -> Maze:
    """The maze in `file`, a path or an open file, whose content shows its format.

    It may be a letter grid, a matrix, CSV, JSON, a thin-wall drawing, a picture, a Tiled or Moving
    AI map, or a contest file. If it could mean several mazes, the `ValueError` offers
    the keywords for each.

    Args:
        start, exit, stops: In place of the file's.
        legend: What symbols mean, as "17=wall other=floor" or {17: "wall", "other": "floor"}.
        wall: The characters that are walls. For a picture, "dark" or "light".
        costs: Every number is a cost; 0, less than 0 and inf are walls.
        arrows: ^ v < > are left only the way that they point.
        layer: Which layer of a Tiled or LDtk map, or which table of a JSON file.
        origin: The line and the column of the first cell, from 1 as in an editor.
        size: The rows and the columns, as a size line would give them.
        encoding: That of bytes which are not UTF-8 and have no byte-order mark, such as "gbk".
        units: What a cell of a picture is.
        threshold: How far from the paper ink begins, in hundredths of how far the walls are.
        case: Which case of a file that has several, from 1.
        problem: Which problem a contest file is, as for `Contest.read`.

    >>> import io, mazewise
    >>> mazewise.read(io.StringIO("0,1,0\\n0,0,0"), start=(0, 0), exit=(0, 2))
    <Maze 2x3, start=(0, 0), exit=(0, 2)>
    """
    hints = _keywords.hints(
        start=start,
        exit=exit,
        stops=stops,
        legend=legend,
        wall=wall,
        costs=costs,
        arrows=arrows,
        layer=layer,
        origin=origin,
        size=size,
        encoding=encoding,
        units=units,
        threshold=threshold,
        case=case,
        problem=problem,
    )
    return from_file(*check.load(file, encoding), hints)


def parse(
    text: str | bytes,
    *,
    start: CellLike | None = None,
    exit: Cells | None = None,
    stops: Cells | None = None,
    legend: Legend | None = None,
    wall: str | None = None,
    costs: bool = False,
    arrows: bool = False,
    layer: str | None = None,
    origin: tuple[int, int] | None = None,
    size: SizeLike | None = None,
    encoding: str | None = None,
    units: Units = "squares",
    threshold: int | None = None,
    case: int | None = None,
    problem: Problem | None = None,
) -> Maze:
    """As `read`, from what a file would hold.

    >>> import mazewise
    >>> mazewise.parse("K.S.E")
    <Maze 1x5, start=(0, 2), exit=(0, 4), 1 to collect>
    """
    hints = _keywords.hints(
        start=start,
        exit=exit,
        stops=stops,
        legend=legend,
        wall=wall,
        costs=costs,
        arrows=arrows,
        layer=layer,
        origin=origin,
        size=size,
        encoding=encoding,
        units=units,
        threshold=threshold,
        case=case,
        problem=problem,
    )
    return from_file(check.content(text, encoding), "", hints)


def from_file(data: bytes, name: str, hints: Hints) -> Maze:
    maze = Maze._of(data, hints, name, None)
    check.warn(maze._maze.warnings())
    return maze
