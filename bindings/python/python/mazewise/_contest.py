"""Contest files of the two built-in problems, or of any problem file."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

from . import _arguments as check
from . import _engine, _keywords
from ._arguments import File, SizeLike
from ._keywords import BYTES, SECONDS, Problem
from ._maze import Maze
from ._plain import PlainProblem
from ._stored import State, Stored


@dataclass(frozen=True)
class Violation:
    """A breach of the contest's format or bounds. Lines and columns count from 1."""

    line: int
    column: int
    message: str


class Contest(Stored, Sequence[Maze]):
    """A contest file, as a sequence of mazes. `print` gives it in the contest's format.

    >>> import mazewise
    >>> contest = mazewise.Contest.parse("2 2 2\\nS.\\n.D\\n2 2 3\\nS.\\n.D\\n0 0 0\\n")
    >>> contest.judge()
    'YES\\nNO\\n'
    >>> contest[1].exact().reason.kind
    'parity'
    """

    def __init__(self) -> None:
        raise TypeError("a contest comes from Contest.read, Contest.parse or Contest.generate")

    def _load(
        self, data: bytes, problem: PlainProblem | None, name: str, encoding: str | None
    ) -> None:
        self._state = (data, problem, name, encoding)
        self._contest = _engine.Contest(data, problem, name, encoding)

    @staticmethod
    def _from_layout_1(state: State) -> State:
        data, problem, name = state
        return _engine.transcoded(data), problem, name, None

    @classmethod
    def read(
        cls, file: File, *, problem: Problem | None = None, encoding: str | None = None
    ) -> Contest:
        """The cases in `file`, a path or an open file.

        `problem` is "key", "exact", the name of a sample, or a problem file: its path, its text or
        the open file. Without it, the content tells which of the first two it is.

        `encoding` is that of bytes which are not UTF-8 and have no byte-order mark.
        """
        return cls._from_file(*check.load(file, encoding), problem, encoding)

    @classmethod
    def parse(
        cls, text: str | bytes, *, problem: Problem | None = None, encoding: str | None = None
    ) -> Contest:
        """As `read`, from what a file would hold."""
        return cls._from_file(check.content(text, encoding), "", problem, encoding)

    @classmethod
    def _from_file(
        cls, data: bytes, name: str, problem: Problem | None, encoding: str | None
    ) -> Contest:
        plain = None if problem is None else _keywords.plain_problem(problem)
        encoding = None if encoding is None else check.text(encoding, "encoding")
        contest = cls._of(data, plain, name, encoding)
        check.warn(contest._contest.warnings)
        return contest

    @classmethod
    def generate(
        cls,
        problem: Problem,
        cases: int | None = None,
        *,
        size: SizeLike | None = None,
        seed: int | None = None,
    ) -> Contest:
        """A file of `cases` cases, of one `size` or of any within the problem's bounds.

        By default it has 10, or the nearest number that the problem allows.

        >>> import mazewise
        >>> mazewise.Contest.generate("key", 3, seed=1)
        <Contest of 3 cases>
        """
        plain = _keywords.plain_problem(problem)
        text = _engine.generate_contest(
            plain,
            None if cases is None else check.whole(cases, "cases", 1, check.MOST_INDEX),
            None if size is None else check.size(size),
            check.seed_or_new(seed),
        )
        return cls._of(text.encode(), plain, "", None)

    def judge(
        self, *, time_limit: float | None = SECONDS, memory_limit: float | None = BYTES
    ) -> str:
        """Exactly the judge's output. A case that reaches a limit gets UNKNOWN, and a warning."""
        output, warnings = self._contest.judge(_keywords.limits(time_limit, memory_limit))
        check.warn(warnings)
        return output

    def violations(self) -> list[Violation]:
        """What a strict judge would refuse in the file, though it could be read."""
        found = json.loads(self._contest.validate())["violations"]
        return [Violation(one["line"], one["column"], one["message"]) for one in found]

    def __len__(self) -> int:
        return self._contest.count()

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice) -> list[Maze]: ...
    def __getitem__(self, index: int | slice) -> Maze | list[Maze]:
        if isinstance(index, slice):
            return [self[one] for one in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"the contest has no case at index {index}")
        index %= len(self)
        parts, steps = self._contest.case(index)
        return Maze._of(parts, _keywords.hints(), f"case {index + 1}", steps)

    def __str__(self) -> str:
        return self._contest.text()

    def __repr__(self) -> str:
        return f"<Contest of {len(self)} case{'s' * (len(self) != 1)}>"
