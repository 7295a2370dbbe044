"""Going from head to head in a file whose records state their length, and past any damage."""

import math
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import BinaryIO

from assessor.formats.archives.records import Damage, Record
from assessor.pages.page import MAX_PAGE_BYTES
from assessor.support.i18n import N_

Head = re.Match[bytes]
"""A record's head has the groups `head` and `length`. Its string holds the start of the body."""

LONGEST_HEAD = 2**16
WRONG_LENGTH = N_("The record is cut short or has a wrong length.")
NO_RECORD = N_("No record starts here.")
_SEARCH_BLOCK, _OVERLAP = 2**18, 2**7


class Hopper:
    def __init__(
        self,
        first_line: bytes,
        head: re.Pattern[bytes],
        usual_head: int,
        records: Callable[[int, Head], Iterable[Record | Damage]],
        slack: int = 0,
    ) -> None:
        """A record whose length is too small by up to `slack` bytes is reported, but kept."""
        self._slack = slack
        self._first_line, self._head, self._records = re.compile(first_line), head, records
        self._between_records = re.compile(rb"[\r\n]*(?:%b|$)" % first_line)
        self._sizes = (usual_head, LONGEST_HEAD)

    def head_at(self, file: BinaryIO, offset: int) -> Head | None:
        for size in self._sizes:
            file.seek(offset)
            if head := self._head.match(file.read(size)):
                return head
        return None

    def scan(
        self, file: BinaryIO, offset: int = 0, stop: float = math.inf
    ) -> Iterator[Record | Damage]:
        """A record counts only once its end is confirmed."""
        head_at, records = self.head_at, self._records
        head = head_at(file, offset)
        while (start := offset + (head.start("head") if head else 0)) < stop:
            if head and (following := head_at(file, end := _end(offset, head))):
                yield from records(start, head)
                offset, head = end, following
                continue
            resume = yield from self._recover(file, offset, head)
            if resume is None:
                return
            offset, head = resume, head_at(file, resume)

    def start_after(self, file: BinaryIO, offset: int) -> int | None:
        """Return where another process can start.

        A page may itself hold records, so this follows them until any page would have ended.
        """
        position = self._next_record(file, offset)
        while position is not None and (head := self.head_at(file, position)):
            if position > offset + MAX_PAGE_BYTES:
                return position + head.start("head")
            position = _end(position, head)
        return None

    def _ends_cleanly(self, file: BinaryIO, end: int) -> bool:
        """Tell whether the file reaches `end`, and stops or starts a record there."""
        file.seek(end - 1)
        around = file.read(_OVERLAP)
        return bool(around and self._between_records.match(around, 1))

    def _next_record(self, file: BinaryIO, offset: int) -> int | None:
        """Return the first place from which a record parses and leads on to another."""
        while True:
            file.seek(offset)
            block = file.read(_SEARCH_BLOCK + _OVERLAP)
            if not block:
                return None
            for candidate in self._first_line.finditer(block):
                start = offset + candidate.start()
                head = self.head_at(file, start)
                if head and self._ends_cleanly(file, _end(start, head)):
                    return start
            offset += _SEARCH_BLOCK

    def _recover(
        self, file: BinaryIO, offset: int, head: Head | None
    ) -> Generator[Record | Damage, None, int | None]:
        """Deal with a record that no other follows, and say where to go on."""
        if head is None:
            yield Damage(offset, NO_RECORD)
            return self._next_record(file, offset + 1)
        start, end = offset + head.start("head"), _end(offset, head)
        file.seek(end - 1)
        around = file.read(self._sizes[0])
        if 0 < len(around) < self._sizes[0] and not around[1:].strip(b" \t\r\n\x1a"):
            yield from self._records(start, head)
            return None
        ends_cleanly = self._ends_cleanly(file, end)
        resume = self._next_record(file, end if ends_cleanly else offset + head.end())
        is_near = resume is not None and end < resume <= end + self._slack
        if is_near or (around[1:2] in (b"\r", b"\n") and (resume is None or resume > end)):
            yield from self._records(start, head)
            yield Damage(end + 1, NO_RECORD)
        else:
            yield Damage(start, WRONG_LENGTH)
        return resume


def _end(offset: int, head: Head) -> int:
    return offset + head.end() + int(head["length"])
