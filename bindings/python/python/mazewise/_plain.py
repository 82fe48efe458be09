"""The plain data that the engine takes and gives. Pickles hold it too."""

from typing import Literal, TypedDict

Cell = tuple[int, int]

# The name of a sample, or the "name" and the "text" of a problem file.
PlainProblem = str | dict[str, str]


class Parts(TypedDict):
    """A maze. Each row of `walls` begins a new byte; `costs` are little-endian doubles.

    The engine also takes costs of a byte each.
    """

    columns: int
    walls: bytes
    thin_walls: bytes | None
    costs: bytes | None
    start: Cell | None
    # The cell, the kind, and the letter, direction or number.
    marks: list[tuple[Cell, str, str]]


class Clues(TypedDict):
    start: Cell | None
    exit: Cell | None
    numbers: list[tuple[Cell, int]]


class Hints(TypedDict):
    start: Cell | None
    exits: list[Cell]
    stops: list[Cell]
    legend: str
    wall: str | None
    costs: bool
    arrows: bool
    layer: str | None
    origin: tuple[int, int] | None
    size: tuple[int, int] | None
    encoding: str | None
    units: str
    threshold: int | None
    case: int | None
    problem: PlainProblem | None
    # The file was stored after it had been read, and must open again.
    waives_doubts: bool


class Movement(TypedDict, total=False):
    """The rules of movement. This list is for type checkers; the engine has its own."""

    diagonal: bool
    corners: Literal["never", "touch", "squeeze"]
    diagonal_cost: float | None
    turn_cost: float | None
    facing: Literal["up", "down", "left", "right"] | None


class Rules(Movement, total=False):
    any_order: bool
    round_trip: bool
    all_keys: bool
    spend_keys: bool


class Question(TypedDict, total=False):
    kind: str
    rules: Rules
    finish: str
    steps: int | None
    cover: bool
    at_most: int | None
    by_length: bool


class Limits(TypedDict):
    time_limit: float
    memory_limit: int
    threads: int
    seed: int
