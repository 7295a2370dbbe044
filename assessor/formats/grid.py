"""A regular file's fields, found all at once. What is not regular is left to `Table`."""

import codecs

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assessor.formats.table import WIDE_BLANKS
from assessor.formats.textfile import MAX_LINE_BYTES
from assessor.stats.measures import Array

_WIDEST = 32
_LF, _CR, _TAB, _SPACE = b"\n\r\t "
_WIDE_BLANK_ENDINGS = [
    int.from_bytes(blank.encode(encoding)[-2:])
    for blank in WIDE_BLANKS
    for encoding in ("utf-8", "gb18030")
]


class IrregularError(Exception):
    """The file needs reading line by line, if only to name its fault."""


def require(condition: object) -> None:
    if not condition:
        raise IrregularError


class Grid:
    """Columns count from 0, or back from -1. No encoding has to be known to find them."""

    def __init__(self, data: bytes) -> None:
        require(b'"' not in data)
        self._data = b"".join([b"\n", data.removeprefix(codecs.BOM_UTF8), b"\n", b"~" * _WIDEST])
        self._bytes = np.frombuffer(self._data, np.uint8)
        gaps = np.flatnonzero(self._bytes <= _SPACE)
        kinds = self._bytes[gaps]
        breaks = np.flatnonzero(kinds == _LF)
        controls = gaps[(kinds != _LF) & (kinds != _SPACE) & (kinds != _TAB)]
        require((self._bytes[controls] == _CR).all() and (self._bytes[controls + 1] == _LF).all())
        require(np.diff(gaps[breaks]).max() <= MAX_LINE_BYTES)
        fields = np.flatnonzero(np.diff(gaps) > 1)
        self._before, self._after = gaps[fields], gaps[1:][fields]
        bounds = np.searchsorted(fields, breaks)
        filled = np.flatnonzero(np.diff(bounds))
        self._first, self._end = bounds[filled], bounds[filled + 1]
        self.line_numbers: Array = filled + 1
        self.widths: Array = self._end - self._first
        require(len(filled))

    def words(self, column: int) -> Array:
        """A column of short fields, as an array of bytes."""
        start, end = self._span(column, column)
        width = int((end - start).max())
        require(width <= _WIDEST)
        cells = sliding_window_view(self._bytes, width)[start]
        cells *= np.tri(width + 1, width, -1, np.uint8).take(end - start, axis=0)
        return cells.view(f"S{width}").ravel()

    def integers(self, column: int) -> Array:
        words = self.words(column)
        require(words.itemsize < 16 and not words.tobytes().translate(None, b"0123456789\0"))
        values = np.zeros(len(words), np.int64)
        for digits in words.view(np.uint8).reshape(len(words), -1).T:
            values = np.where(digits, values * 10 + (digits & 15), values)
        return values

    def numbers(self, column: int) -> Array:
        words = self.words(column)
        require(not words.tobytes().translate(None, b"0123456789+-.eE\0"))
        try:
            return np.fromiter(map(float, words.tolist()), float, len(words))
        except ValueError as error:
            raise IrregularError from error

    def spans(self, first: int, last: int) -> list[bytes]:
        """All from one column to another, blanks included."""
        start, end = self._span(first, last)
        # Whether these bytes are a wide blank, to be trimmed, depends on the encoding.
        endings = self._bytes[end - 2].astype(int) << 8 | self._bytes[end - 1]
        require(self._bytes[start].max() < 0x80 and not np.isin(endings, _WIDE_BLANK_ENDINGS).any())
        data = self._data
        return [data[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]

    def _span(self, first: int, last: int) -> tuple[Array, Array]:
        left, right = ((self._end if n < 0 else self._first) + n for n in (first, last))
        return self._before[left] + 1, self._after[right]
