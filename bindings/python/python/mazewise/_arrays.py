"""Arrays of any dtype, order and stride, to and from the bytes that the engine deals in."""

import numbers
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import WrongType, is_sequence, refuse_axes, wrong_type
from ._plain import Parts

Scalar = TypeVar("Scalar", bound=np.generic)


def first(where: NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(int(index) for index in np.unravel_index(where.argmax(), where.shape))


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    array.setflags(write=False)
    return array


def numeric(value: Any, name: str) -> NDArray[Any]:
    """`value` as a plain array of real numbers."""
    if isinstance(value, str | bytes):
        raise wrong_type(name, "an array of numbers (`parse` reads text)", value)
    # Converting would drop a mask, and bare what lies under it.
    pieces = value if isinstance(value, list | tuple) else [value]
    if any(np.ma.is_masked(piece) for piece in pieces if hasattr(piece, "mask")):
        raise ValueError(f"{name} has masked values; say what they are with .filled(value)")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is no rectangle of numbers: {unevenness(value, error)}") from None
    if array.dtype.kind == "O":
        for index, item in np.ndenumerate(array):
            if not isinstance(item, numbers.Real | np.bool_):
                place = f"{name} at {index}" if index else name
                raise wrong_type(place, "a number" if index else "an array", item)
    elif array.dtype.kind not in "biuf":
        advice = " (`parse` reads text)" if array.dtype.kind in "SUT" else ""
        raise WrongType(f"{name} must hold real numbers, not {array.dtype}{advice}")
    return array


def unevenness(rows: Any, error: ValueError) -> str:
    lengths = [len(row) for row in rows] if all(map(is_sequence, rows)) else []
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return f"row {index} has a length of {length}, and row 0 of {lengths[0]}"
    return str(error)


def table(value: Any, name: str) -> NDArray[Any]:
    """`value` as an array that has the shape of a grid."""
    array = numeric(value, name)
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, and its shape is {array.shape}")
    _engine.check_size(*array.shape)
    return array


def refuse_nan(array: NDArray[Any], name: str) -> None:
    if array.dtype.kind in "fO" and (is_nan := array != array).any():
        raise ValueError(f"{name} at {first(is_nan)} is not a number")


def check_same_shape(walls: NDArray[Any], other: NDArray[Any], name: str) -> None:
    if walls.shape != other.shape:
        raise ValueError(f"walls has the shape {walls.shape}, but {name} {other.shape}")


def wall_mask(walls: ArrayLike) -> NDArray[np.bool_]:
    array = table(walls, "walls")
    refuse_nan(array, "walls")
    return array if array.dtype == bool else array != 0


def doubles(costs: NDArray[Any]) -> NDArray[np.float64]:
    """A cost too large or too small for a double becomes one that the engine refuses."""
    if costs.dtype.kind == "O":
        costs = np.where(abs(costs) > 1e300, np.inf, costs)
    with np.errstate(over="ignore", under="ignore"):
        return costs.astype("<f8", copy=False)


def walls_and_bytes(costs: NDArray[Any]) -> tuple[NDArray[np.bool_], bytes]:
    """Small whole costs take a byte each, which spares most of the copying."""
    if costs.dtype.kind in "iu":
        # Seen without its sign, a number below 0 is a large one.
        unsigned = costs.view(costs.dtype.str.replace("i", "u"))
        if unsigned.max() <= min(np.iinfo(costs.dtype).max, 255):
            small = costs.astype(np.uint8, copy=False)
            return small == 0, small.tobytes()
    with np.errstate(invalid="ignore"):
        return (costs <= 0) | (costs == np.inf), doubles(costs).tobytes()


def parts(walls: ArrayLike | None, costs: ArrayLike | None = None) -> Parts:
    """The grid of `walls` and `costs`, either of which may be missing."""
    is_wall = None if walls is None else wall_mask(walls)
    cost_bytes = None
    if costs is not None:
        array = table(costs, "costs")
        is_barred, cost_bytes = walls_and_bytes(array)
        if is_wall is not None:
            check_same_shape(is_wall, array, "costs")
            is_barred |= is_wall
        is_wall = is_barred
    if is_wall is None:
        raise WrongType("give walls, costs or both")
    return Parts(
        columns=is_wall.shape[1],
        walls=np.packbits(is_wall, axis=1, bitorder="little").tobytes(),
        thin_walls=None,
        costs=cost_bytes,
        start=None,
        marks=[],
    )


def integers(value: Any, name: str) -> NDArray[Any]:
    array = numeric(value, name)
    if array.dtype.kind == "O":
        are_whole = all(isinstance(item, numbers.Integral) for item in array.flat)
    else:
        are_whole = array.dtype.kind in "iu" or array.size == 0
    if not are_whole:
        raise WrongType(f"{name} must hold integers, not {array.dtype}")
    return array


def queries(pairs: ArrayLike, shape: tuple[int, int]) -> NDArray[np.uintp]:
    refuse_axes(pairs, "pairs")
    array = integers(pairs, "pairs")
    if array.shape != (0,) and array.shape[1:] not in [(4,), (2, 2)]:
        raise ValueError(f"pairs must have the shape (N, 4) or (N, 2, 2), not {array.shape}")
    ends = array.reshape(-1, 2, 2)
    if ends.size and (ends.min() < 0 or any(ends[..., at].max() >= shape[at] for at in (0, 1))):
        pair, end, _ = first((ends < 0) | (ends >= np.array(shape)))
        row, column = ends[pair, end]
        raise ValueError(
            f"pairs[{pair}]: the {('start', 'end')[end]} at ({row}, {column}) is outside the maze, "
            f"which has {shape[0]} rows and {shape[1]} columns"
        )
    return np.require(ends, np.intp, ["C", "A"]).ravel().view(np.uintp)


def shape_of(parts: Parts) -> tuple[int, int]:
    return len(parts["walls"]) // ((parts["columns"] + 7) // 8), parts["columns"]


def walls_of(parts: Parts) -> NDArray[np.bool_]:
    rows, columns = shape_of(parts)
    packed = np.frombuffer(parts["walls"], np.uint8).reshape(rows, -1)
    return read_only(np.unpackbits(packed, 1, columns, "little").view(np.bool_))


def thin_walls_of(parts: Parts) -> NDArray[np.bool_] | None:
    sides = parts["thin_walls"]
    return None if sides is None else np.frombuffer(sides, np.bool_).reshape(*shape_of(parts), 2)


def costs_of(parts: Parts) -> NDArray[np.float64] | None:
    costs = parts["costs"]
    return None if costs is None else np.frombuffer(costs, "<f8").reshape(shape_of(parts))
