"""Reading a whole column of plain numbers at once. `ValueError` means that a cell is not plain."""

import struct

import msgspec
import numpy as np

from assessor.support.arrays import Array
from assessor.support.lines import Slices

_MOST_DIGITS = 18


def plain_whole_numbers(cells: Slices) -> Array:
    if cells.lengths.min() < 1 or cells.lengths.max() > _MOST_DIGITS:
        raise ValueError
    codes, last = np.frombuffer(cells.data, np.uint8), cells.starts + cells.lengths - 1
    values = np.zeros(len(cells), np.int64)
    for place in range(cells.lengths.max()):
        digits = (codes.take(last - place) - np.uint8(ord("0"))) * (cells.lengths > place)
        if digits.max() > 9:
            raise ValueError
        values += digits * np.int64(10**place)
    return values


def plain_decimals(cells: Slices) -> Array:
    lines = cells.lines()
    if cells.lengths.min() < 1 or lines.data.translate(None, b"0123456789+-.eE\n"):
        raise ValueError
    # As a JSON array, the column is parsed three times faster than by `float`.
    array = b"[%b]" % lines.data[:-1].replace(b"\n", b",")
    try:
        values = msgspec.json.decode(array, type=list[float])
    except msgspec.MsgspecError:
        values = list(map(float, lines))
    return np.frombuffer(struct.pack(f"{len(values)}d", *values))
