"""Building the search index on all cores.

The file starts as a list of unread records. A worker files some of them and strikes them off in
one transaction, so a build that was cancelled or killed goes on from where it stopped.
"""

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from assessor.collection.building import cancellable
from assessor.collection.index import ONCE_EACH, Collection
from assessor.collection.search_file import NUMBER_BITS, SEARCH, open_search, search_path, stamp_of
from assessor.collection.search_terms import terms_of
from assessor.collection.source import Entry
from assessor.collection.surroundings import title_of
from assessor.collection.workers import PageOrigin
from assessor.pages import urls
from assessor.pages.page import Page
from assessor.support.database import connect, value
from assessor.support.errors import reading_untrusted
from assessor.support.i18n import _
from assessor.support.processes import Report, cores, run_in_processes
from assessor.support.progress import Progress

_RECORDS_PER_COMMIT = 5000
_RECORDS_PER_REPORT = 100
_WORTH_PROCESSES = 10_000
_MOST_WORKERS = 5  # each takes 80 MB
_LOCK_WAIT_MS = 600_000
_BLOCKS_PER_MERGE = 2000

_END_OF_TITLE = re.compile(rb"</title", re.IGNORECASE)
_BYTES_TO_TELL_ENCODING = 2048
_LONGEST_TITLE = 200
_STEP_DISTANCE = 4
_NO_TITLE_DISTANCE = 30
_NO_CONTENT_DISTANCE = 500


class _Row(NamedTuple):
    number: int
    docno: str
    url: str
    title: str
    has_content: bool


def build(collection: Collection, progress: Progress) -> None:
    """Start the search index, or go on with it, until it is complete."""
    path = search_path(collection)
    if started := open_search(collection):
        started.close()
    else:
        _list_records(collection, progress)
    while _read_records(collection, progress):
        pass  # another program may have started the file afresh meanwhile
    with _writing(path) as db:
        _finish(db, progress)


@contextmanager
def _writing(path: Path) -> Iterator[Database]:
    with reading_untrusted(path), connect(path, "mode=rw") as db:
        db.executescript(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}; PRAGMA cache_spill = OFF")
        yield db


def _list_records(collection: Collection, progress: Progress) -> None:
    """Number the records in their files' order, so that each file is read straight through."""
    stage = _("Listing the pages to search")
    with SEARCH.create(search_path(collection)) as db, cancellable(db, stage, progress):
        db.commit()
        db.execute("ATTACH ? AS other", (os.fsencode(collection.path.absolute()),))
        db.begin()
        count = db.execute(
            "INSERT INTO unread (url, docno, archive, position)"
            " SELECT url, docno, archive, position FROM other.entries"
            f" WHERE redirect = '' AND {ONCE_EACH} ORDER BY archive, position"
        ).rowcount
        db.execute("INSERT INTO state VALUES (?, ?, 0)", (stamp_of(collection), count))


def _read_records(collection: Collection, progress: Progress) -> bool:
    """Return whether any were unread."""
    with _writing(search_path(collection)) as db:
        total, count = value(db, "SELECT records FROM state"), min(cores(), _MOST_WORKERS)
        numbers = "SELECT number FROM unread LIMIT 1 OFFSET ?"
        unread = value(db, "SELECT count(*) FROM unread")
        if not unread:
            return False
        offsets = range(0, unread, math.ceil(unread / count))
        starts = [value(db, numbers, offset) or total for offset in offsets]
    jobs = [
        partial(_read_span, PageOrigin.of(collection), range(*ends))
        for ends in pairwise([*starts, 2**NUMBER_BITS])
    ]
    run_in_processes(
        jobs,
        [end - start for start, end in pairwise([*offsets, unread])],
        _WORTH_PROCESSES,
        _("Reading the titles"),
        lambda stage, done, _unread: progress(stage, total - unread + done, total),
    )
    return True


def _read_span(origin: PageOrigin, span: range, report: Report) -> None:
    with origin.opened() as collection, _writing(search_path(collection)) as db:
        rows = []
        for done, row in enumerate(_rows(collection, _unread(db, span))):
            if done % _RECORDS_PER_REPORT == 0:
                report(done)
            rows.append(row)
            if len(rows) == _RECORDS_PER_COMMIT:
                _store(db, rows)
                rows = []
        _store(db, rows)


def _unread(db: Database, span: range) -> Iterator[tuple[int, Entry]]:
    """Fetch the records a batch at a time, since an open query would keep other workers waiting."""
    sql = (
        "SELECT number, url, docno, '', archive, position FROM unread"
        " WHERE number >= ? AND number < ? LIMIT ?"
    )
    start = span.start
    while batch := db.execute(sql, (start, span.stop, _RECORDS_PER_COMMIT)).fetchall():
        yield from ((number, Entry(*fields)) for number, *fields in batch)
        start = batch[-1][0] + 1


def _rows(collection: Collection, records: Iterator[tuple[int, Entry]]) -> Iterator[_Row]:
    for number, entry in records:
        page = collection.page_at(entry)
        title = _title(collection, page) if page else ""
        yield _Row(number, entry.docno, entry.url, title, bool(page and page.has_content))


def _title(collection: Collection, page: Page) -> str:
    """Read only the start of the page, which is several times as fast."""
    if not (page.is_html or page.media_type == "text/plain"):
        return ""
    end = _END_OF_TITLE.search(page.body) if page.is_html else None
    start = collection.content(page).cut_to((end.end() if end else 0) + _BYTES_TO_TELL_ENCODING)
    return title_of(start)[:_LONGEST_TITLE]


def _distance(row: _Row) -> int:
    """A page is nearer to any query the shorter its title is, and the higher it is in its site."""
    path = urls.family(row.url).partition("/")[2]
    steps = len(re.findall("[^/?&]+", path))
    length = len(row.title.encode()) // 3 if row.title else _NO_TITLE_DISTANCE
    return length + _STEP_DISTANCE * steps + (0 if row.has_content else _NO_CONTENT_DISTANCE)


def _store(db: Database, rows: list[_Row]) -> None:
    # FTS5 writes a new segment each time that a row id is lower than the last.
    terms = sorted(
        (_distance(row) << NUMBER_BITS | row.number, terms_of(row.title, row.url)) for row in rows
    )
    with db.conn:
        db.execute("BEGIN IMMEDIATE")
        numbers = zip(map(attrgetter("number"), rows))
        struck = db.conn.executemany("DELETE FROM unread WHERE number = ?", numbers).rowcount
        if struck < len(rows):  # another program is building too, and was quicker
            db.conn.rollback()
            return
        db.conn.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?)", rows)
        db.conn.executemany("INSERT INTO terms (rowid, text) VALUES (?, ?)", terms)


def _finish(db: Database, progress: Progress) -> None:
    """Merge the segments. Of a page crawled twice, keep the record that `Collection.page` gives."""
    stage = _("Finishing the search index")
    changes = -2
    while db.conn.total_changes > changes + 1:  # a merge with nothing to do is one change
        progress(stage, 0, 0)
        changes = db.conn.total_changes
        with db.conn:
            db.execute("INSERT INTO terms (terms, rank) VALUES ('merge', ?)", [-_BLOCKS_PER_MERGE])
    with cancellable(db, stage, progress), db.conn:
        db.execute("PRAGMA cache_spill = ON")
        db.execute("""
            DELETE FROM pages WHERE number IN (
                SELECT number FROM (
                    SELECT number, row_number() OVER (
                        PARTITION BY iif(docno = '', url, docno) ORDER BY has_content DESC, number
                    ) AS place FROM pages
                ) WHERE place > 1
            )
        """)
        db.execute("UPDATE state SET is_complete = 1")
