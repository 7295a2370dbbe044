"""Ids are stored escaped. With no collection to spell them, they are exported as they came."""

from collections.abc import Iterable, Mapping
from itertools import filterfalse

from assessor.pages.urls import escape_lines


def raw_ids_among(ids: Iterable[bytes]) -> list[bytes]:
    return list(filterfalse(bytes.isascii, ids))


def by_escaped_id(raw_ids: Iterable[bytes]) -> dict[str, bytes]:
    """Leave out the ids with blanks, which no qrels file could hold."""
    kept = [raw for raw in raw_ids if len(raw.split()) == 1]
    return dict(zip(escape_lines(b"\n".join(kept)).split(), kept, strict=True))


def as_submitted(raw_ids: Mapping[str, bytes] | None) -> dict[str, str]:
    """Return texts that give the submitted bytes when they are encoded with `surrogateescape`."""
    return {found: raw.decode(errors="surrogateescape") for found, raw in (raw_ids or {}).items()}
