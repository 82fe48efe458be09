"""Single arguments, checked and made plain. Nothing is rounded, wrapped round or guessed."""

import math
import numbers
import operator
import os
import random
import reprlib
import sys
import warnings
from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path
from types import FrameType
from typing import IO, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._plain import Cell

CellLike = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
SizeLike = SupportsIndex | CellLike
File = str | os.PathLike[str] | IO[bytes] | IO[str]

MOST_WHOLE = 2**64 - 1
# Beyond every grid, and within the engine's numbers on every platform.
MOST_INDEX = 2**32 - 1


class MazeWarning(UserWarning):
    """A file or a question may not have been understood as it was meant."""


class WrongType(TypeError, ValueError):
    """A `TypeError`, and a `ValueError` as all bad input is."""


def warn(messages: Iterable[str]) -> None:
    """Warns at the first line outside this package."""
    for message in messages:
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
            level += 1
        warnings.warn(message, MazeWarning, stacklevel=level)


def wrong_type(name: str, wanted: str, value: object) -> WrongType:
    return WrongType(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def flag(value: object, name: str) -> bool:
    if not isinstance(value, int | np.integer | np.bool_) or value not in (0, 1):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return str.__str__(value)


def whole(value: Any, name: str, least: int = 0, most: int = MOST_WHOLE) -> int:
    if isinstance(value, bool | np.bool_) or hasattr(value, "mask"):
        raise wrong_type(name, "an integer", value)
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "an integer", value) from None
    if not least <= number <= most:
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {bound}, not {number}")
    return number


def real(value: object, name: str) -> float:
    # Asking `numbers.Real` takes far longer.
    if type(value) is float:
        return value
    if not isinstance(value, int | numbers.Real) or isinstance(value, bool):
        raise wrong_type(name, "a number", value)
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def positive(value: object, name: str) -> float:
    number = real(value, name)
    if not number > 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return number


def cost(value: object, name: str) -> float:
    number = real(value, name)
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return number


def is_sequence(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def refuse_axes(value: object, name: str) -> None:
    """`np.where` gives all the rows and then all the columns, which could pass for two cells."""
    if isinstance(value, tuple) and len(value) > 1 and all(map(is_index_array, value)):
        raise WrongType(
            f"{name} is a tuple of arrays, as np.where gives, with one array for each axis\n"
            "help: np.argwhere gives cells; if these arrays are cells already, put them in a list"
        )


def is_index_array(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 1


def cell(value: Any, name: str) -> Cell:
    # `Router.path` comes here twice a call.
    if type(value) is tuple and len(value) == 2:
        row, column = value
        if type(row) is type(column) is int and 0 <= row | column <= MOST_INDEX:
            return value
    refuse_axes(value, name)
    if not is_sequence(value) or len(value) != 2:
        raise wrong_type(name, "a cell, (row, column)", value)
    return (
        whole(value[0], f"the row of {name}", most=MOST_INDEX),
        whole(value[1], f"the column of {name}", most=MOST_INDEX),
    )


def cells(value: Any, name: str, *, in_order: bool = False) -> list[Cell]:
    """One cell or any number of them."""
    if value is None:
        return []
    refuse_axes(value, name)
    if in_order and isinstance(value, Set):
        raise wrong_type(name, "a sequence, which has an order", value)
    is_collection = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    if not is_collection or getattr(value, "ndim", 1) == 0:
        raise wrong_type(name, "a cell or a list of cells", value)
    items = list(value)
    if items and not is_sequence(items[0]):
        return [cell(value, name)]
    return [cell(item, f"{name}[{index}]") for index, item in enumerate(items)]


def size(value: Any) -> tuple[int, int]:
    sides = list(value) if is_sequence(value) else [value, value]
    if len(sides) != 2:
        raise wrong_type("size", "one side or (rows, columns)", value)
    rows, columns = (whole(side, "size", 1, MOST_INDEX) for side in sides)
    return rows, columns


def seed_or_new(value: object) -> int:
    return random.SystemRandom().getrandbits(32) if value is None else whole(value, "seed")


def content(value: object, encoding: str | None, name: str = "text") -> bytes:
    if isinstance(value, str):
        # A string is decoded already, and a byte-order mark overrules any `encoding`.
        return value.encode() if encoding is None else value.encode("utf-8-sig")
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    raise wrong_type(name, "a string or bytes", value)


def load(file: File, encoding: str | None) -> tuple[bytes, str]:
    """What `file` holds, and its name without the folder."""
    if isinstance(file, str | os.PathLike):
        path: object = file
        data = Path(file).read_bytes()
    elif hasattr(file, "read"):
        path = getattr(file, "name", "")
        data = content(file.read(), encoding, "what the file gives")
    else:
        raise wrong_type("file", "a path or an open file (`parse` takes its content)", file)
    name = Path(path).name if isinstance(path, str | os.PathLike) else ""
    # A name that is no UTF-8 has surrogates in it.
    return data, name.encode(errors="replace").decode()
