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
from ._making import Batch, generate, generate_batch
from ._maze import Maze
from ._pages import Lesson, Method, Page
from ._puzzle import Hint, Puzzle, Solution
from ._router import Router
from ._sources import parse, read

__version__: str = _engine.VERSION

__all__ = [
    "Answer",
    "Audit",
    "Batch",
    "Contest",
    "Count",
    "Grade",
    "Hint",
    "Lengths",
    "Lesson",
    "Longest",
    "Maze",
    "MazeWarning",
    "Method",
    "OutOfReach",
    "Page",
    "Puzzle",
    "Reason",
    "Route",
    "Router",
    "Solution",
    "Violation",
    "Waypoint",
    "generate",
    "generate_batch",
    "parse",
    "read",
]
