"""Many short strings in one piece, to reorder and compare without making an object of each.

Runs hold millions of ids. NumPy handles them several times faster than a list and a dictionary
would, and lets other threads run meanwhile.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from assessor.support.arrays import Array, first_positions

_LF = ord("\n")
_WORD, _WIDEST_PIECE = 8, 64
_FEW, _SLOT_BITS_TO_SPARE = 2000, 2
_FACTORS = np.frombuffer(hashlib.shake_128().digest(_WIDEST_PIECE + _WORD), "<u8") | 1
PADDING = b"~" * _WIDEST_PIECE


@dataclass(frozen=True, eq=False)
class Lines:
    """Strings that lie side by side, each followed by a line feed."""

    data: bytes
    sizes: Array
    """Each line has its number of bytes here, with the line feed."""

    @classmethod
    def of_bytes(cls, data: bytes) -> "Lines":
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == _LF)
        return cls(data, np.diff(ends, prepend=-1))

    @classmethod
    def of(cls, strings: Iterable[bytes]) -> "Lines":
        return cls.of_bytes(b"\n".join([*strings, b""]))

    @classmethod
    def of_texts(cls, texts: Iterable[str]) -> "Lines":
        return cls.of_bytes("\n".join([*texts, ""]).encode())

    def __len__(self) -> int:
        return len(self.sizes)

    def __str__(self) -> str:
        return self.data[:-1].decode()

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.data.split(b"\n")[:-1])

    def __add__(self, other: "Lines") -> "Lines":
        return Lines(self.data + other.data, np.concatenate([self.sizes, other.sizes]))

    def texts(self) -> list[str]:
        return self.data.decode().split("\n")[:-1]

    def places_in(self, known: "Lines", rows: Array) -> Array:
        """Return the place of some rows' lines among known ones, or the place after the last."""
        both = Slices.of(known, self)[np.append(np.arange(len(known)), rows + len(known))]
        return np.minimum(both.first_equal()[len(known) :], len(known))

    def split(self, counts: Iterable[int]) -> list["Lines"]:
        """Return parts of so many lines each, from the start."""
        rows = np.cumsum([0, *counts])
        places = zip(rows.tolist(), _bounds(self.sizes)[rows].tolist(), strict=True)
        return [
            Lines(self.data[start:end], self.sizes[first:last])
            for (first, start), (last, end) in pairwise(places)
        ]


@dataclass(frozen=True, eq=False)
class Slices:
    """Strings that lie anywhere in some data, which ends in `PADDING`. None holds a line feed."""

    data: bytes
    starts: Array
    lengths: Array

    @classmethod
    def of(cls, *parts: Lines) -> "Slices":
        sizes = np.concatenate([part.sizes for part in parts])
        data = b"".join([*(part.data for part in parts), PADDING])
        return cls(data, _bounds(sizes)[:-1], sizes - 1)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Array | slice) -> "Slices":
        return Slices(self.data, self.starts[rows], self.lengths[rows])

    def __iter__(self) -> Iterator[bytes]:
        """For more than a few strings, `lines` is quicker."""
        places = map(slice, self.starts.data, (self.starts + self.lengths).data)
        return map(self.data.__getitem__, places)

    def numbered(self, rows: Array) -> Iterator[tuple[int, bytes]]:
        """Yield some rows, each with its string."""
        return zip(rows.tolist(), self[rows], strict=True)

    def lines(self) -> Lines:
        sizes = self.lengths + 1
        bounds, width = _bounds(sizes), self._piece_width
        copy = np.empty(bounds[-1] + width, np.uint8)
        # A piece also copies what follows its string, which first pieces and later rows overwrite.
        # NumPy assigns in the order of the indexes, as it must where an index is repeated.
        for offset, rows in reversed(self._pieces(width)):
            pieces = _windows(self.data, width, offset)[self.starts[rows]]
            _windows(copy.data, width, offset)[bounds[:-1][rows]] = pieces
        # NumPy writes rows in order, but does not promise to. Any other order would show here.
        assert np.array_equal(copy[bounds[:-1]], np.frombuffer(self.data, np.uint8)[self.starts])
        copy[bounds[1:] - 1] = _LF
        return Lines(copy[:-width].tobytes(), sizes)

    def rows_with(self, byte: bytes) -> Array:
        if byte not in self.data:
            return np.empty(0, int)
        return self._rows_where(np.frombuffer(self.data, np.uint8) == ord(byte))

    def rows_starting_with(self, byte: bytes) -> Array:
        if byte not in self.data:
            return np.empty(0, int)
        starts_so = np.frombuffer(self.data, np.uint8).take(self.starts) == ord(byte)
        return np.flatnonzero(starts_so & (self.lengths > 0))

    def rows_beyond_ascii(self) -> Array:
        if self.data.isascii():
            return np.empty(0, int)
        return self._rows_where(np.frombuffer(self.data, np.uint8) > 0x7F)

    def differ_from(self, others: Array) -> Array:
        """Tell whether each string differs from another, whose row is given."""
        differs: Array = self.lengths != self.lengths.take(others)
        for rows, words in self._words:
            # A string of the same length has a piece at each offset too.
            places = others if isinstance(rows, slice) else rows.searchsorted(others[rows])
            unequal = np.flatnonzero(words != words.take(places, axis=0, mode="clip"))
            unequal //= words.shape[1]
            differs[unequal if isinstance(rows, slice) else rows[unequal]] = True
        return differs

    def first_equal(self) -> Array:
        """Return, for each string, the first row that has the same string.

        Among many strings, a hash proposes that row. A dictionary settles the few that are left.
        """
        left = firsts = np.arange(len(self))
        if len(self) > _FEW:
            firsts = first_positions(self._slots())
            left = np.flatnonzero(self.differ_from(firsts))
        seen: dict[bytes, int] = {}
        firsts[left] = list(map(seen.setdefault, self[left].lines(), left.tolist()))
        return firsts

    def _slots(self) -> Array:
        """Hash each string to a small number."""
        hashes = np.zeros(len(self), np.uint64)
        for rows, words in self._words:
            hashes[rows] = hashes[rows] * _FACTORS[-1] + words @ _FACTORS[: words.shape[1]]
        hashes >>= 64 - len(self).bit_length() - _SLOT_BITS_TO_SPARE
        return hashes.view(np.int64)

    def _rows_where(self, is_chosen: Array) -> Array:
        found = np.flatnonzero(is_chosen)
        following = np.append(found, len(self.data))[np.searchsorted(found, self.starts)]
        return np.flatnonzero(following < self.starts + self.lengths)

    @property
    def _piece_width(self) -> int:
        """Strings are handled in pieces of one width, and most are a single piece."""
        return min(-(-int(self.lengths.max(initial=1)) // _WORD) * _WORD, _WIDEST_PIECE)

    def _pieces(self, width: int) -> list[tuple[int, Array | slice]]:
        """Return each offset at which pieces start, with the rows that reach beyond it."""
        later = range(width, self.lengths.max(initial=0), width)
        return [(0, slice(None)), *((n, np.flatnonzero(self.lengths > n)) for n in later)]

    @cached_property
    def _words(self) -> list[tuple[Array | slice, Array]]:
        """These are the pieces at each offset as numbers, with zeros after a string's end."""
        width, found = self._piece_width, []
        masks = (np.tri(width + 1, width, -1, np.uint8) * 0xFF).view(np.uint64)
        for offset, rows in self._pieces(width):
            words = _windows(self.data, width, offset)[self.starts[rows]].view(np.uint64)
            words = words.reshape(-1, width // _WORD)
            words &= masks.take(self.lengths[rows] - offset, axis=0, mode="clip")
            found.append((rows, words))
        return found


def _bounds(sizes: Array) -> Array:
    bounds = np.zeros(len(sizes) + 1, np.intp)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def _windows(data: bytes | memoryview, width: int, offset: int) -> Array:
    """Return a view whose nth element is the piece that begins `offset` bytes after byte n."""
    count = len(data) - offset - width + 1
    return np.ndarray(count, f"V{width}", data, offset, strides=(1,))
