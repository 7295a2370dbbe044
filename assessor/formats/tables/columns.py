"""A table's columns by role. Each check of what a cell may hold is written here, once."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from assessor.formats.tables.cells import NUMBER, SPREADSHEET_ERROR, WHOLE, number, shown, topic_id
from assessor.formats.tables.choosing import choose_roles, given_roles, nearest_roles
from assessor.formats.tables.faults import MAX_LISTED, ColumnsError, Faults, FaultsError, Roles
from assessor.formats.tables.layouts import SKIP, Kind
from assessor.formats.tables.numbers import plain_decimals, plain_whole_numbers
from assessor.formats.tables.reading import read_table
from assessor.formats.tables.spans import Spans, stray_words
from assessor.formats.tables.table import BLANKS, Table
from assessor.support.arrays import Array
from assessor.support.i18n import Note, _, abbreviate, note, plural, plural_note
from assessor.support.lines import Lines, Slices

T = TypeVar("T")

_ROUNDED = re.compile(rb"\d(?:[.,]\d+)?E\+\d\d")
_WITH_DECIMALS = re.compile(rb"\d{1,15}[.,]00?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_SAMPLED_ROWS = 200


def read_columns(
    path: Path,
    kind: Kind,
    columns: Sequence[str] | None,
    convert: Callable[["Columns"], T],
    language: str = "",
) -> T:
    """Read a file, give its columns their roles, and convert them."""
    table = read_table(path, kind, language, columns or ())
    try:
        roles = given_roles(table, kind, columns) if columns else choose_roles(table, kind)
    except ColumnsError as error:
        # A file that nearly fits a layout more likely has faults than other columns.
        if not columns and not error.is_other_kind and (nearest := nearest_roles(table, kind)):
            try:
                convert(Columns(table, kind, nearest))
            except FaultsError as faults:
                faults.choices = error.choices
                raise faults from None
        raise
    return convert(Columns(table, kind, roles))


class Columns:
    """Each reading of a column adds to `faults`. Call `faults.refuse_if_any` before using any."""

    def __init__(self, table: Table, kind: Kind, roles: Roles) -> None:
        self.path, self.roles, self.lines = table.path, roles, table.lines
        self.faults = Faults(table.path, table.counts_records)
        self.is_free_text = table.delimiter == BLANKS
        self._table, self._spans = table, Spans(table, kind, roles)
        self.notes: list[Note] = [*table.notes, *self._left_out(kind)]
        for row in np.flatnonzero(self._spans.is_short).tolist():
            reason = plural(
                "The line has {count} field, too few for “{roles}”.",
                "The line has {count} fields, too few for “{roles}”.",
                int(table.widths[row]),
                roles=" ".join(roles),
            )
            self.faults.add(self.lines[row], reason)
        for row, text in self._spans.surplus.items():
            self._add_surplus(row, text)

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    def texts(self, role: str) -> list[str]:
        """Return empty texts for a role that no column has."""
        if role not in self:
            return [""] * len(self.lines)
        return list(map(self._table.buffer.text, self._cells(role).lines()))

    def texts_at(self, column: int) -> list[str]:
        return self._spans.texts(column)

    def groups(self, role: str, spell: Callable[[str], str] = str) -> dict[str, Array]:
        """Return the rows of each value of a column. That is quickest where it seldom changes."""
        cells = self._cells(role)
        is_start = cells.differ_from(np.roll(np.arange(len(cells)), 1))
        is_start[0] = True
        starts = np.flatnonzero(is_start)
        heads, numbers = list(cells[starts].lines()), dict[str, int]()
        number_of = {
            head: numbers.setdefault(spell(self._table.buffer.text(head)), len(numbers))
            for head in dict.fromkeys(heads)
        }
        by_row = np.repeat(
            list(map(number_of.__getitem__, heads)), np.diff(starts, append=len(cells))
        )
        groups = np.split(by_row.argsort(kind="stable"), np.bincount(by_row).cumsum()[:-1])
        return dict(zip(numbers, groups, strict=True))

    def rows_by_topic(self) -> dict[str, Array]:
        groups = self.groups("topic", topic_id)
        for topic, rows in groups.items():
            if not topic:
                self.faults.add_all(self.lines[rows], _("The line names no topic."))
            elif len(topic.split()) > 1 or not topic.isprintable():
                reason = _("“{value}” is text, not a topic's id.").format(value=shown(topic))
                self.faults.add(self.lines[rows[0]], reason)
        return groups

    def topics(self) -> list[str]:
        topics = np.empty(len(self.lines), object)
        for topic, rows in self.rows_by_topic().items():
            topics[rows] = topic
        return list(topics)

    def ids(self) -> Slices:
        """Return the ids as the bytes that were submitted."""
        ids = self._cells("id")
        self.faults.add_all(self.lines[ids.lengths == 0], _("The line names no page."))
        self._check_blanks(ids)
        for row, found in ids.numbered(ids.rows_with(b"+")):
            if _ROUNDED.fullmatch(found):
                reason = _(
                    "A spreadsheet has rounded the id to {value}. "
                    "Make the file again, with the column formatted as text."
                )
                self.faults.add(self.lines[row], reason.format(value=found.decode()))
        if all(map(_WITH_DECIMALS.fullmatch, ids)):
            self.notes.append(note("The ids all end in “.0”, which was dropped."))
            return Slices.of(Lines.of(re.split(rb"[.,]", found)[0] for found in ids))
        return ids

    def ranks(self) -> Array:
        with suppress(ValueError):
            return plain_whole_numbers(self._cells("rank"))
        return self._numbers("rank", WHOLE, _("The rank “{value}” is not a whole number."))

    def scores(self) -> Array:
        with suppress(ValueError):
            return plain_decimals(self._cells("score"))
        texts = self.texts("score")
        with_commas = [text for text in texts if "," in text]
        if len(with_commas) < len(texts) and all(map(_THOUSANDS.fullmatch, with_commas)):
            for line, text in zip(self.lines, texts, strict=True):
                if "," in text:
                    reason = _("The comma in “{value}” may mark thousands or decimals. Remove it.")
                    self.faults.add(line, reason.format(value=text))
        return self._numbers("score", NUMBER, _("The score “{value}” is not a number."))

    def _cells(self, role: str) -> Slices:
        cells = self._spans.cells(self.roles.index(role))
        for row, cell in cells.numbered(cells.rows_starting_with(b"#")):
            if SPREADSHEET_ERROR.fullmatch(cell.decode("latin-1")):
                self.faults.add(self.lines[row], _("A cell holds a spreadsheet's error."))
        return cells

    def _numbers(self, role: str, spelling: re.Pattern[str], fault: str) -> Array:
        texts = self.texts(role)
        values = {text: number(text, spelling) for text in set(texts)}
        for line, text in zip(self.lines.tolist(), texts, strict=True):
            if values[text] is None:
                self.faults.add(line, fault.format(value=shown(text)))
        return np.array([values[text] or 0 for text in texts], float)

    def _check_blanks(self, ids: Slices) -> None:
        """A URL may hold blanks, so a word after one is refused only where it cannot belong."""
        doubtful = []
        for row, found in ids.numbered(np.array(self._spans.doubtful_ids, int)):
            words = found.decode("latin-1").split(" ")
            if len(words) < 2:
                continue
            if b"/" in found and stray_words(words):
                self._add_surplus(row, stray_words(self._table.buffer.text(found).split(" ")))
            elif "/" in words[0] and not re.search("[/.]", words[-1]):
                doubtful.append(str(self.lines[row]))
        if doubtful:
            self.notes.append(
                plural_note(
                    "The last word of line {lines} was taken for part of its URL.",
                    "The last words of lines {lines} were taken for parts of their URLs.",
                    len(doubtful),
                    lines=abbreviate(doubtful),
                )
            )

    def _add_surplus(self, row: int, text: str) -> None:
        reason = _("The line has a word or a column too many: “{text}”.")
        self.faults.add(self.lines[row], reason.format(text=shown(text)))

    def _left_out(self, kind: Kind) -> list[Note]:
        """A column that is all alike, as TREC's `Q0` is, holds nothing to lose."""
        table = self._table if kind.holds_prose else self._table[:_SAMPLED_ROWS]
        spans, names = Spans(table, kind, self.roles), []
        for column in (n for n, role in enumerate(self.roles) if role == SKIP):
            values = set(spans.cells(column))
            if any(values) if kind.holds_prose else len(values) > 1:
                names.append("".join(table.header[column : column + 1]) or f"#{column + 1}")
        if not names:
            return []
        return [
            plural_note(
                "This field was left out: {names}.",
                "These fields were left out: {names}.",
                len(names),
                names=", ".join(names),
            )
        ]


def repeats_note(pairs: list[tuple[int, int]]) -> list[Note]:
    """Tell of the lines that repeat earlier ones. Each pair is a line and that earlier line."""
    found = plural_note(
        "{count} line repeats an earlier one: {lines}.",
        "{count} lines repeat earlier ones: {lines}.",
        len(pairs),
        lines=abbreviate((f"{line} (= {first})" for line, first in pairs), MAX_LISTED),
    )
    return [found] if pairs else []
