"""A grid-maze solver: shortest routes, self-avoiding paths of an exact length, and path puzzles.

A cell is ``(row, column)``, counted from 0. Bad input is a `ValueError`; "none" and "unknown" are
answers.

>>> import mazewise
>>> mazewise.parse("K.S.E").route().moves
'LLRRRR'
>>> mazewise.Router([[0, 1, 0], [0, 0, 0]]).path((0, 0), (0, 2)).tolist()
[[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
"""

from . import _engine
from ._answer import Answer, Reason
from ._arguments import MazeWarning
from ._contest import Contest, Violation
from ._findings import Audit, Count, Grade, Lengths, Longest, OutOfReach, Route, Waypoint
from ._maze import Maze
from ._puzzle import Puzzle, Solution
from ._router import Router
from ._sources import generate, parse, read

__version__: str = _engine.VERSION

__all__ = [
    "Answer",
    "Audit",
    "Contest",
    "Count",
    "Grade",
    "Lengths",
    "Longest",
    "Maze",
    "MazeWarning",
    "OutOfReach",
    "Puzzle",
    "Reason",
    "Route",
    "Router",
    "Solution",
    "Violation",
    "Waypoint",
    "generate",
    "parse",
    "read",
]
