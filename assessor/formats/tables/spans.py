"""Where each role lies in each row, when one cell may hold the delimiter itself.

A URL may hold blanks or commas, and so may a title. Columns before it count from the left, and
columns after it from the right.
"""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from assessor.formats.tables.cells import KINDS, WHOLE, number
from assessor.formats.tables.faults import Roles
from assessor.formats.tables.layouts import SKIP, Kind
from assessor.formats.tables.table import BLANKS, CELL_BREAK, Table
from assessor.support.arrays import Array
from assessor.support.lines import Lines, Slices

LOOSE_DELIMITERS = (BLANKS, ":", "：", "、")
OPTIONAL = frozenset(["kind", "description", "narrative"])
_SAMPLED_ROWS = 20
_MAX_BLANKS_IN_ID = 64
_WEB_ADDRESS = re.compile(r"https?://|www\.", re.IGNORECASE)
_PLAINLY_ONE_URL = re.compile(
    rb"(?!.* (?i:https?://|www\.))(?=.*[/.][^ ]*+$)[!-.0-~]*+/[^,; ]*+ [ -\xff]++"
)
_FINISHED_URL = re.compile(r"[^?]*(?:/|\.[A-Za-z]{2,5}\d?)")


class Spans:
    def __init__(self, table: Table, kind: Kind, roles: Roles) -> None:
        self.table, self.kind, self.roles = table, kind, roles
        stretching = "title" if kind.holds_prose else "id"
        is_last = roles[-1] == stretching
        self.stretches = stretching in roles and self._may_stretch()
        self.stretches &= is_last or not kind.holds_prose
        self._column = roles.index(stretching) if self.stretches else len(roles)

    @cached_property
    def is_short(self) -> Array:
        optional = OPTIONAL | {SKIP, "title"} if self.table.header else OPTIONAL
        needed = max((n for n, role in enumerate(self.roles, 1) if role not in optional), default=0)
        return self.table.widths < needed

    @cached_property
    def surplus(self) -> dict[int, str]:
        """This gives the text that no role accounts for, for each row that has some."""
        found = {}
        if not self.stretches:
            rest = self.table.places(len(self.roles), self.table.widths - 1)
            rows = [] if self._ends_freely else np.flatnonzero(rest[0] < rest[1]).tolist()
            texts = ((row, " ".join(self.table.row(row)[len(self.roles) :])) for row in rows)
            found = {row: text.strip() for row, text in texts if text.strip()}
        elif not self.kind.holds_prose:
            for row in filter(self.shifts.__getitem__, self.doubtful_ids):
                cells = self.table.row(row)[self._column :][: self.shifts[row] + 1]
                if stray := stray_words(cells):
                    found[row] = stray
        return found

    @cached_property
    def shifts(self) -> Array:
        """This gives the number of delimiters within each row's id or title."""
        table = self.table
        if not self.stretches:
            return np.zeros(len(table), int)
        shifts: Array = np.maximum(table.widths - len(self.roles), 0)
        if self.roles[-1] == "kind":
            for row in np.flatnonzero(table.widths >= len(self.roles)).tolist():
                shifts[row] += table.row(row, sketched=True)[-1].lower() not in (*KINDS, "")
        elif self._ends_freely and shifts.any():
            for row in np.flatnonzero(shifts).tolist():
                shifts[row] = self._shift_before_tag(table.row(row, sketched=True))
        return shifts

    @cached_property
    def doubtful_ids(self) -> list[int]:
        """These are the rows whose id has several words, and is not plainly one URL."""
        table, column = self.table, self.roles.index("id")
        has_words = self.shifts > 0
        if table.delimiter != BLANKS and b" " in table.buffer.data:
            has_words[self.cells(column).rows_with(b" ")] = True
        rows = np.flatnonzero(has_words)
        ids = table.buffer.slices(*table[rows].places(column, column + self.shifts[rows]))
        is_plain = map(_PLAINLY_ONE_URL.fullmatch, ids.lines())
        return [row for row, plain in zip(rows.tolist(), is_plain, strict=True) if not plain]

    def places(self, column: int) -> tuple[Array, Array]:
        moved = column + self.shifts if column >= self._column and self.shifts.any() else column
        return self.table.places(moved if column > self._column else column, moved)

    def cells(self, column: int) -> Slices:
        cells = self.table.buffer.slices(*self.places(column))
        if column == self._column and self.table.delimiter != BLANKS and self.shifts.any():
            delimiter = self.table.delimiter.encode(self.table.buffer.encoding)
            return Slices.of(
                Lines.of_bytes(cells.lines().data.replace(CELL_BREAK.encode(), delimiter))
            )
        return cells

    def texts(self, column: int) -> list[str]:
        return list(map(self.table.buffer.text, self.cells(column).lines()))

    def _may_stretch(self) -> bool:
        """A spreadsheet, whose rows are all of one width, would have quoted the delimiter."""
        table = self.table
        if table.delimiter in LOOSE_DELIMITERS:
            return True
        is_known = any(self.roles == self.kind.roles_of(each) for each in self.kind.layouts)
        is_ragged = table.widths.min() < table.widths.max()
        return table.delimiter not in ("", "\t") and is_ragged and (is_known or not table.header)

    @property
    def _ends_freely(self) -> bool:
        """Whether this is TREC's layout, in which anything may follow the tag."""
        return self.roles[-4:] == ("id", "rank", "score", "tag") and not self.table.header

    @cached_property
    def _usual_tag(self) -> str:
        rows = map(self.table.row, range(min(len(self.table), _SAMPLED_ROWS)))
        tags = Counter(cells[len(self.roles) - 1] for cells in rows if self._ranks_at(cells, 0))
        return max(tags, key=tags.__getitem__, default="")

    def _shift_before_tag(self, cells: list[str]) -> int:
        """Numbers within a URL can pass for rank and score. The true ones precede the usual tag."""
        tag, most = len(self.roles) - 1, len(cells) - len(self.roles)
        fitting = [n for n in range(min(most, _MAX_BLANKS_IN_ID) + 1) if self._ranks_at(cells, n)]
        tagged = [n for n in fitting if cells[tag + n] == self._usual_tag]
        return tagged[-1] if tagged else fitting[0] if fitting else most

    def _ranks_at(self, cells: list[str], shift: int) -> bool:
        rank = self._column + shift + 1
        if rank + 2 >= len(cells):
            return False
        return number(cells[rank], WHOLE) is not None and number(cells[rank + 1]) is not None


def stray_words(words: list[str]) -> str:
    """Return what follows an id without being part of it. Only a URL may hold blanks."""
    first, *rest = words
    is_url = re.search("[/?]", first) and len(rest) <= _MAX_BLANKS_IN_ID
    if not is_url or any(map(_WEB_ADDRESS.match, rest)):
        return " ".join(rest)
    for count in range(1, len(words)):
        tail = " ".join(words[count:])
        if _FINISHED_URL.fullmatch(" ".join(words[:count])) and not re.search("[/.?]", tail):
            return tail
    return ""
