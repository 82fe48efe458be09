"""Pickles. They are stored data, so each says which layout it has."""

from typing import Any, TypeVar

# A new layout gets the next number, and the older ones must still load.
VERSION = 2

State = tuple[Any, ...]
Kind = TypeVar("Kind", bound="Stored")


def hints_of_layout_1(hints: dict[str, Any]) -> dict[str, Any]:
    """Layout 1 stands for the usual reading of its file, even where that is in doubt."""
    return hints | {"size": None, "encoding": None, "waives_doubts": True}


class Stored:
    """An object that is made from a few plain values, and pickled as those."""

    _state: State

    @classmethod
    def _of(cls: type[Kind], *state: Any) -> Kind:
        made = cls.__new__(cls)
        made._load(*state)
        return made

    def _load(self, *state: Any, **kwargs: Any) -> None:
        """Sets `_state`, and makes all else from it."""
        raise NotImplementedError

    @staticmethod
    def _from_layout_1(state: State) -> State:
        """The same object's state in layout 2."""
        return state

    def __getstate__(self) -> tuple[int, State]:
        return VERSION, self._state

    def __setstate__(self, pickled: tuple[int, State]) -> None:
        version, state = pickled
        if version == 1:
            state = self._from_layout_1(state)
        elif version != VERSION:
            raise ValueError(f"this pickle has layout {version}; it needs a newer mazewise")
        self._load(*state)
