"""Rows of cells, kept as places in one buffer so that a whole column is read at once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from assessor.pages.decoding import SHORT_TEXT_ENCODINGS, detect_encoding
from assessor.support.arrays import Array
from assessor.support.i18n import Note
from assessor.support.lines import PADDING, Slices

BLANKS = " "
"""This is the delimiter of a table whose cells are parted by any run of blanks."""
WIDE_BLANKS = "\u3000\xa0"
CELL_BREAK = "\x1f"
_LF, _SPACE = b"\n "
_SAMPLED_BYTES = 2**12
_IS_WHITE = np.array([bytes([code]).isspace() for code in range(256)])
_WITHIN_URL = re.compile(rb"[ \t]https?://[!-\xff]++\Z")
_WIDE_BLANK_STARTS = [
    int.from_bytes(blank.encode(encoding)[:2])
    for blank in WIDE_BLANKS
    for encoding in ("utf-8", "gb18030")
]


class Buffer:
    """A table's bytes, between line ends. Ids keep these bytes, so few cells are ever decoded."""

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        self.data = b"".join([b"\n", data, b"\n", PADDING])
        self.codes: Array = np.frombuffer(self.data, np.uint8)
        self._given_encoding = encoding

    @cached_property
    def encoding(self) -> str:
        """This is judged from the first lines that are not ASCII."""
        if self._given_encoding or self.data.isascii():
            return self._given_encoding or "utf-8"
        first = int(np.argmax(self.codes > 0x7F))
        start = self.data.rfind(b"\n", 0, first) + 1
        end = self.data.find(b"\n", first + _SAMPLED_BYTES)
        found = detect_encoding(self.data[start:end], SHORT_TEXT_ENCODINGS)
        return "gb18030" if found == "gb18030" else "utf-8"

    def text(self, cell: bytes) -> str:
        return cell.decode("ascii" if cell.isascii() else self.encoding, "surrogateescape")

    def sketch(self, cell: bytes) -> str:
        """Return text that is good enough to tell a cell's shape. A URL's needs no encoding."""
        return cell.decode("latin-1") if b"://" in cell else self.text(cell)

    def slices(self, starts: Array, ends: Array) -> Slices:
        return Slices(self.data, starts.astype(np.intp), np.subtract(ends, starts, dtype=np.intp))

    def with_narrow_blanks(self) -> Array:
        """Return the codes with spaces in place of each wide blank's bytes."""
        if self.data.isascii():
            return self.codes
        high = np.flatnonzero(self.codes > 0x7F)
        pairs = self.codes[high].astype(np.uint16) << 8 | self.codes[high + 1]
        found = high[np.isin(pairs, _WIDE_BLANK_STARTS, kind="table")].tolist()
        narrow, end = self.codes, 0
        for position in found:
            if position < end:
                continue
            start = self.data.rfind(b"\n", 0, position)
            # Within a URL, these bytes stay whatever they mean, so no encoding is needed.
            if not _WITHIN_URL.search(self.data, start, position + 5):
                end = self.data.find(b"\n", position)
                text = self.text(self.data[start:end])
                for blank in WIDE_BLANKS:
                    text = text.replace(blank, " " * len(blank.encode(self.encoding)))
                narrow = narrow.copy() if narrow is self.codes else narrow
                narrow[start:end] = list(text.encode(self.encoding, "surrogateescape"))
        return narrow


@dataclass(frozen=True)
class Table:
    path: Path
    buffer: Buffer
    starts: Array
    ends: Array
    """These two hold each cell's place in the buffer."""
    first: Array
    widths: Array
    lines: Array
    """These three hold each row's first cell, its number of cells, and its line in the file."""
    delimiter: str
    """This is empty where a cell is known to be whole, as it is in JSON."""
    header: tuple[str, ...] = ()
    counts_records: bool = False
    """Whether `lines` numbers the records, since they do not lie on lines of their own."""
    notes: tuple[Note, ...] = ()

    @classmethod
    def split_at_blanks(cls, path: Path, buffer: Buffer) -> "Table":
        codes = buffer.with_narrow_blanks()
        gaps = np.flatnonzero(codes <= _SPACE)
        line_ends = np.flatnonzero(codes.take(gaps) == _LF)
        gaps = gaps.astype(np.int32)  # files are far below 2 GB, and this halves the work
        is_cell = np.diff(gaps) > 1
        starts, ends = gaps[:-1][is_cell], gaps[1:][is_cell]
        starts += 1
        bounds = line_ends - np.searchsorted(np.flatnonzero(~is_cell), line_ends)
        filled = np.flatnonzero(np.diff(bounds) > 0)
        first, widths = bounds[filled], np.diff(bounds)[filled]
        return cls(path, buffer, starts, ends, first, widths, filled + 1, BLANKS)

    @classmethod
    def split_at(cls, path: Path, buffer: Buffer, delimiter: str) -> "Table":
        """Split at one ASCII character. Cells are trimmed, and empty rows are left out."""
        codes = buffer.with_narrow_blanks()
        cuts = np.flatnonzero((codes == ord(delimiter)) | (codes == _LF))
        starts, ends = _trimmed(codes, cuts[:-1] + 1, cuts[1:].copy())
        bounds = np.flatnonzero(codes[cuts] == _LF)
        filled = np.flatnonzero(np.add.reduceat(ends - starts, bounds[:-1]))
        first, widths = bounds[filled], np.diff(bounds)[filled]
        return cls(path, buffer, starts, ends, first, widths, filled + 1, delimiter)

    @classmethod
    def of_rows(
        cls,
        path: Path,
        rows: Sequence[tuple[int, Iterable[str]]],
        header: Iterable[str] = (),
        encoding: str = "utf-8",
    ) -> "Table":
        """Make a table of whole cells. Each row comes with its line."""
        text = "\0".join("\x1e".join(cells) for _line, cells in rows)
        text = text.translate({0: "\n", 0x1E: CELL_BREAK, 0x1F: " ", _LF: " "})
        data = text.encode(encoding, "surrogateescape")
        table = cls.split_at(path, Buffer(data, encoding), CELL_BREAK)
        lines = np.array([line for line, _cells in rows], int)[table.lines - 1]
        return replace(table, lines=lines, delimiter="", header=tuple(header))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | Array) -> "Table":
        return replace(
            self, first=self.first[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def row(self, row: int, sketched: bool = False) -> list[str]:
        cells = slice(self.first[row], self.first[row] + self.widths[row])
        read = self.buffer.sketch if sketched else self.buffer.text
        return list(map(read, self.buffer.slices(self.starts[cells], self.ends[cells])))

    def places(self, first: int | Array, last: int | Array) -> tuple[Array, Array]:
        """Return where each row's text from one column to another lies. Short rows give none."""
        if np.all(np.maximum(first, last) < self.widths):
            firsts, lasts = np.add(self.first, first), np.add(self.first, last)
            return self.starts.take(firsts), self.ends.take(lasts)
        final = self.widths - 1
        ends = self.ends[self.first + np.minimum(last, final)]
        starts = self.starts[self.first + np.minimum(first, final)]
        return np.where(first > final, ends, starts), ends

    def texts(self, column: int) -> list[str]:
        return list(map(self.buffer.text, self.buffer.slices(*self.places(column, column)).lines()))

    def with_note(self, note: Note) -> "Table":
        return replace(self, notes=(*self.notes, note))

    def without_empty_columns(self) -> "Table":
        """Leave out the columns that have neither a name nor any content."""
        if (
            self.delimiter == BLANKS
            or not len(self)
            or (self.starts < self.ends).sum() >= len(self.starts) - 1
        ):
            return self
        offsets: Array = np.cumsum(self.widths) - self.widths
        columns: Array = np.arange(self.widths.sum()) - np.repeat(offsets, self.widths)
        cells: Array = np.repeat(self.first, self.widths) + columns
        is_used = np.zeros(max(self.widths.max(), len(self.header)), bool)
        is_used[columns[self.starts[cells] < self.ends[cells]]] = True
        is_used[: len(self.header)] |= np.array(list(map(bool, self.header)), bool)
        kept, widths = cells[is_used[columns]], np.cumsum(is_used)[self.widths - 1]
        return replace(
            self,
            starts=self.starts[kept],
            ends=self.ends[kept],
            first=np.cumsum(widths) - widths,
            widths=widths,
            header=tuple(name for column, name in enumerate(self.header) if is_used[column]),
        )


def _trimmed(codes: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Move the ends of cells past their white space. The arrays are changed."""
    padded = np.flatnonzero(
        (starts < ends) & (_IS_WHITE[codes[starts]] | _IS_WHITE[codes[ends - 1]])
    )
    if len(padded):
        is_white = _IS_WHITE.take(codes)
        edges = np.flatnonzero(np.append(True, is_white[1:] != is_white[:-1]))
        left, right = padded[is_white[starts[padded]]], padded[is_white[ends[padded] - 1]]
        starts[left] = edges[np.searchsorted(edges, starts[left], "right")].clip(max=ends[left])
        ends[right] = edges[np.searchsorted(edges, ends[right]) - 1].clip(min=starts[right])
    return starts, ends
