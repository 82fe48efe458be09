"""The groups of keywords that several functions share."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, cast

from . import _arguments as check
from . import _engine
from ._arguments import CellLike, SizeLike
from ._plain import Hints, Limits, PlainProblem, Question, Rules

Cells = CellLike | Iterable[CellLike]
Legend = str | Mapping[Any, str]
Problem = check.File
Units = Literal["squares"] | Literal["pixels"] | Literal["rooms"]

SECONDS = 10.0
BYTES = 2 * 2**30
# More threads than this would only use up the system's.
MOST_THREADS = 256
USUAL_RULES = _engine.usual_rules()
# The rules that are neither a flag nor a word.
CHECKS: dict[str, Callable[[object, str], object]] = {
    "diagonal_cost": check.positive,
    "turn_cost": check.cost,
}
USUAL_LIMITS = Limits(time_limit=SECONDS, memory_limit=BYTES, threads=1, seed=0)


def memory(limit: object) -> int:
    amount = math.inf if limit is None else check.positive(limit, "memory_limit")
    return int(min(amount, check.MOST_WHOLE))


def limits(time_limit: object, memory_limit: object, threads: int = 1, seed: int = 0) -> Limits:
    # Checking takes as long as answering a small question.
    if time_limit is SECONDS and memory_limit is BYTES:
        if type(threads) is type(seed) is int and (threads, seed) == (1, 0):
            return USUAL_LIMITS
    return Limits(
        time_limit=math.inf if time_limit is None else check.positive(time_limit, "time_limit"),
        memory_limit=memory(memory_limit),
        threads=min(check.whole(threads, "threads", 1), MOST_THREADS),
        seed=check.whole(seed, "seed"),
    )


def rules(given: Mapping[str, object]) -> Rules:
    """The rules that differ from the usual ones."""
    checked: dict[str, object] = {}
    for name, value in given.items():
        if name not in USUAL_RULES:
            raise TypeError(f"unexpected keyword argument {name!r}")
        usual = USUAL_RULES[name]
        if value is not usual:
            value = CHECKS.get(name, check.flag if usual is False else check.text)(value, name)
        if value != usual:
            checked[name] = value
    if "diagonal" not in checked and ("corners" in checked or "diagonal_cost" in checked):
        raise ValueError("corners and diagonal_cost need diagonal=True")
    if "facing" in checked and "turn_cost" not in checked:
        raise ValueError("facing needs a turn_cost")
    return cast(Rules, checked)


def about_routes(kind: str, rules: Rules) -> Question:
    return {"kind": kind, "rules": rules}


def about_paths(
    kind: str,
    free_end: bool,
    loop: bool,
    steps: int | None = None,
    cover: bool = False,
    at_most: int | None = None,
) -> Question:
    if check.flag(free_end, "free_end") & check.flag(loop, "loop"):
        raise ValueError("a loop has no free end; give free_end=True or loop=True")
    if check.flag(cover, "cover") and steps is not None:
        raise ValueError("cover=True settles the steps; give one or the other")
    return Question(
        kind=kind,
        rules={},
        finish="start" if loop else "anywhere" if free_end else "exit",
        steps=None if steps is None else check.whole(steps, "steps"),
        cover=bool(cover),
        at_most=None if at_most is None else check.whole(at_most, "at_most", 1),
    )


def legend_text(legend: Legend | None) -> str:
    if not isinstance(legend, Mapping):
        return "" if legend is None else check.text(legend, "legend")
    return " ".join(legend_entry(symbol, meaning) for symbol, meaning in legend.items())


def legend_entry(symbol: object, meaning: str) -> str:
    if check.text(meaning, "a meaning").split() != [meaning] or "=" in meaning:
        raise ValueError(f"the meaning of {symbol!r} must be one word, not {meaning!r}")
    name = str(symbol)
    if name == " ":
        name = "space"
    elif name.split() != [name] or "=" in name or '"' in name:
        name = '"{}"'.format(name.replace('"', '""'))
    return f"{name}={meaning}"


def hints(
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
    units: str = "squares",
    threshold: int | None = None,
    case: int | None = None,
    problem: Problem | None = None,
) -> Hints:
    if origin is not None:
        origin = check.cell(origin, "origin")
        if 0 in origin:
            raise ValueError("origin is a line and a column of the text, counted from 1")
    return Hints(
        start=None if start is None else check.cell(start, "start"),
        exits=check.cells(exit, "exit"),
        stops=check.cells(stops, "stops", in_order=True),
        legend=legend_text(legend),
        wall=None if wall is None else check.text(wall, "wall"),
        costs=check.flag(costs, "costs"),
        arrows=check.flag(arrows, "arrows"),
        layer=None if layer is None else check.text(layer, "layer"),
        origin=origin,
        size=None if size is None else check.size(size),
        encoding=None if encoding is None else check.text(encoding, "encoding"),
        units=check.text(units, "units"),
        threshold=None if threshold is None else check.whole(threshold, "threshold", 1, 100),
        case=None if case is None else check.whole(case, "case", 1),
        problem=None if problem is None else plain_problem(problem),
        waives_doubts=False,
    )


def for_engine(hints: Hints) -> tuple[dict[str, object], str]:
    """The hints under the engine's names, and the legend that the offers of a refusal add to."""
    named: dict[str, object] = dict(hints)
    for own_name in ("start", "exits", "stops"):
        del named[own_name]
    named["from"] = with_fields(hints["start"], "row", "column")
    named["to"] = [with_fields(cell, "row", "column") for cell in hints["exits"]]
    named["via"] = [with_fields(cell, "row", "column") for cell in hints["stops"]]
    named["origin"] = with_fields(hints["origin"], "line", "column")
    named["size"] = with_fields(hints["size"], "rows", "columns")
    return named, hints["legend"]


def with_fields(pair: tuple[int, int] | None, first: str, second: str) -> dict[str, int] | None:
    return None if pair is None else {first: pair[0], second: pair[1]}


def plain_problem(problem: Problem) -> PlainProblem:
    """A name, or a problem file: its path, its text, or the open file."""
    if isinstance(problem, str) and "\n" in problem:
        data, name = check.content(problem, None), "problem"
    elif isinstance(problem, str) and (problem in ("key", "exact") or not os.path.isfile(problem)):
        return check.text(problem, "problem")
    else:
        data, name = check.load(problem, None)
    return {"name": name, "text": _engine.problem_text(data, name)}
