"""Comparing pages with a key resource, off the UI thread."""

from collections.abc import Callable
from functools import cache, partial

from assessor.collection.copies import copy_test, resembling
from assessor.gui.jobs import Job
from assessor.gui.viewer.reader import Reader

_PAGES_AT_ONCE = 4


class CopyFinder:
    """It compares a few pages at a time, so that reading the next page never waits for them all."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._job: Job | None = None

    def find(self, original: str, docs: list[str], then: Callable[[list[str]], None]) -> None:
        """Call back with those of `docs` that resemble `original`. Any earlier search ends."""
        if self._reader.source is None:
            then(resembling(None, original, docs))
            return
        test_in, copies = cache(partial(copy_test, original=original)), list[str]()

        def go_on(start: int, found: list[str]) -> None:
            copies.extend(found)
            if batch := docs[start : start + _PAGES_AT_ONCE]:
                self._job = self._reader.ask(
                    lambda source: list(filter(test_in(source), batch)),
                    partial(go_on, start + len(batch)),
                )
            else:
                then(copies)

        self.stop()
        go_on(0, [])

    def stop(self) -> None:
        if self._job:
            self._job.drop()
