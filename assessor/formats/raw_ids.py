"""Ids are stored escaped. With no collection to spell them, they are exported as they came."""

from collections.abc import Iterable, Mapping
from itertools import filterfalse

import numpy as np

from assessor.support.lines import Lines


def escaped(ids: Lines) -> Lines:
    """Do what `urls.escape` does, to many ids at once."""
    codes = np.frombuffer(ids.data, np.uint8)
    is_odd = codes - np.uint8(0x21) > 0x7E - 0x21
    if np.count_nonzero(is_odd) == len(ids):
        return ids
    odd = np.flatnonzero(is_odd)
    is_line_feed = codes[odd] == ord("\n")
    sizes = ids.sizes + 2 * (np.diff(np.flatnonzero(is_line_feed), prepend=-1) - 1)
    odd = odd[~is_line_feed]
    digits = np.frombuffer(codes[odd].tobytes().hex().upper().encode(), np.uint8)
    # Each odd byte moves two places for every one before it, and makes room for two digits.
    places = odd + 2 * np.arange(len(odd))
    data = np.empty(len(codes) + len(digits), np.uint8)
    kept = np.ones(len(data), bool)
    kept[places + 1] = kept[places + 2] = False
    data[kept] = codes
    data[places], data[places + 1], data[places + 2] = ord("%"), digits[::2], digits[1::2]
    return Lines(data.tobytes(), sizes)


def raw_ids_among(ids: Iterable[bytes]) -> list[bytes]:
    return list(filterfalse(bytes.isascii, ids))


def by_escaped_id(raw_ids: Iterable[bytes]) -> dict[str, bytes]:
    """Leave out the ids with blanks, which no qrels file could hold."""
    kept = [raw for raw in raw_ids if len(raw.split()) == 1]
    return dict(zip(escaped(Lines.of(kept)).texts(), kept, strict=True))


def as_submitted(raw_ids: Mapping[str, bytes] | None) -> dict[str, str]:
    """Return texts that give the submitted bytes when they are encoded with `surrogateescape`."""
    return {found: raw.decode(errors="surrogateescape") for found, raw in (raw_ids or {}).items()}
