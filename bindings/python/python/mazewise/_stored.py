"""Pickles. They are stored data, so each says which layout it has."""

from typing import Any, TypeVar

# A new layout gets the next number, and the older ones must still load.
VERSION = 1

Kind = TypeVar("Kind", bound="Stored")


class Stored:
    """An object that is made from a few plain values, and pickled as those."""

    _state: tuple[Any, ...]

    @classmethod
    def _of(cls: type[Kind], *state: Any) -> Kind:
        made = cls.__new__(cls)
        made._load(*state)
        return made

    def _load(self, *state: Any, **kwargs: Any) -> None:
        """Sets `_state`, and makes all else from it."""
        raise NotImplementedError

    def __getstate__(self) -> tuple[int, tuple[Any, ...]]:
        return VERSION, self._state

    def __setstate__(self, pickled: tuple[int, tuple[Any, ...]]) -> None:
        version, state = pickled
        if version != VERSION:
            raise ValueError(f"this pickle has layout {version}; it needs a newer mazewise")
        self._load(*state)
