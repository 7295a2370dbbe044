"""What a snapshot has worked out, and what it hands on to the next one."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

T = TypeVar("T")
Kept = dict[Hashable, tuple[object, Any]]
"""This has values that outlast a snapshot, each after the basis on which it was read."""


class Memory:
    """A campaign that can change remembers nothing. Only a series of snapshots has `kept`."""

    def __init__(self, *, remembers: bool = False, kept: Kept | None = None) -> None:
        self._remembered: dict[Hashable, Any] | None = {} if remembers else None
        self._kept = kept

    def remember(self, key: Hashable, read: Callable[[], T]) -> T:
        """Return what `read` gives. A snapshot, which never changes, reads it only once."""
        known = {} if self._remembered is None else self._remembered
        if key not in known:
            known[key] = read()
        return cast(T, known[key])

    def keep(self, key: Hashable, basis: Callable[[], object], read: Callable[[], T]) -> T:
        """Return what `read` gives, or what it gave an earlier snapshot with an equal `basis`."""
        if self._kept is None:
            return read()
        present = basis()
        if key not in self._kept or self._kept[key][0] != present:
            self._kept[key] = present, read()
        return cast(T, self._kept[key][1])

    def stop_remembering(self) -> None:
        """What is worked out while the collection is away must not outlast its return."""
        self._remembered = None


def kept_property(read: Callable[[Any], T]) -> cached_property[T]:
    """Cache a property in its owner's dictionary `kept`, which a later owner can take over."""

    @wraps(read)
    def recall(owner: Any) -> T:
        if read not in owner.kept:
            owner.kept[read] = read(owner)
        return cast(T, owner.kept[read])

    return cached_property(recall)
