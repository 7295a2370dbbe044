"""Working ahead in threads, which pays where NumPy, hashing or a disk does most of the work."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_THREADS = 2  # more would mostly wait for the interpreter's lock


def work_ahead(function: Callable[[T], R], items: Iterable[T]) -> Iterator[Future[R]]:
    """Yield each item's outcome in order. Only a few are under way, so a caller can stop early."""
    with ThreadPoolExecutor(_THREADS) as threads:
        waiting: deque[Future[R]] = deque()
        for item in items:
            # The context holds the caller's language.
            waiting.append(threads.submit(copy_context().run, function, item))
            if len(waiting) > _THREADS:
                yield waiting.popleft()
        yield from waiting
