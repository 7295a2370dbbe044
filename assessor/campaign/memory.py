"""What has been worked out from a campaign, for as long as it still holds."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

T = TypeVar("T")
Kept = dict[Hashable, tuple[object, Any]]
"""This has values that outlast a snapshot, each after the basis on which it was read."""


class Memory:
    """Only a snapshot remembers. A campaign shares what it has `kept` with its latest snapshots."""

    def __init__(self, *, is_of_snapshot: bool = False, kept: Kept | None = None) -> None:
        self.is_of_snapshot, self.kept = is_of_snapshot, kept
        self._remembered: dict[Hashable, Any] | None = {} if is_of_snapshot else None

    def remember(self, key: Hashable, read: Callable[[], T]) -> T:
        """Return what `read` gives. A snapshot, which never changes, reads it only once."""
        known = {} if self._remembered is None else self._remembered
        if key not in known:
            known[key] = read()
        return cast(T, known[key])

    def keep(self, key: Hashable, basis: Callable[[], object], read: Callable[[], T]) -> T:
        """Return what `read` gives, or what it gave earlier on an equal `basis`."""
        if self.kept is None:
            return read()
        present = basis()
        if key not in self.kept or self.kept[key][0] != present:
            self.kept[key] = present, read()
        return cast(T, self.kept[key][1])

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
