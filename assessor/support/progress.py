"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Takes (stage, done, total), and raises `CancelledError` to stop the work."""


def silent(stage: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def track(items: Collection[T], stage: str, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(stage, done, len(items))
        yield item
