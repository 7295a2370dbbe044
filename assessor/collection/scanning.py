"""Scanning one archive into a part file, which outlives a cancel or a crash.

Worker processes import this module, so it keeps clear of heavy imports.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from assessor.formats.archives import Archive, Piece
from assessor.formats.archives.records import Damage, Record
from assessor.pages import urls
from assessor.support.processes import Report

Row = tuple[str, str, str, str, int | bytes]
_MAX_DAMAGE_REPORTS = 1000
_RECORDS_PER_REPORT = 2000
_ROWS_PER_INSERT = 190


def rows_of(record: Record) -> Iterator[Row]:
    docno, url, position, redirect = record
    if url:
        yield urls.family(url), url, docno, redirect, position
    if docno:
        yield urls.DOCNO_MARK + docno, url, docno, redirect, position


def scan_to_part(archive: Archive, piece: Piece, part: Path, report: Report) -> None:
    """Progress is reported in bytes."""
    start = piece.cuts[0]
    damage: list[Damage] = []

    def rows() -> Iterator[Row]:
        for count, found in enumerate(archive.scan(piece, partial(report, 0))):
            if not isinstance(found, Damage):
                yield from rows_of(found)
                if count % _RECORDS_PER_REPORT == 0:
                    report(found[2] - start if isinstance(found[2], int) else 0)
            elif len(damage) < _MAX_DAMAGE_REPORTS:
                damage.append(found)

    draft = part.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft.absolute())) as db, db:
        db.executescript("""
            PRAGMA journal_mode = OFF;
            CREATE TABLE entries (family, url, docno, redirect, position);
            CREATE TABLE damage (offset, reason);
        """)
        # Many rows to a statement cost half as much as `executemany`.
        values = chain.from_iterable(rows())
        while batch := list(islice(values, _ROWS_PER_INSERT * 5)):
            marks = ",".join(["(?,?,?,?,?)"] * (len(batch) // 5))
            db.execute(f"INSERT INTO entries VALUES {marks}", batch)
        db.executemany("INSERT INTO damage VALUES (?, ?)", damage)
    draft.replace(part)
