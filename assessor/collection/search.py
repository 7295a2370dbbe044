"""Finding a collection's pages by the words in their titles and URLs."""

from functools import cache
from typing import NamedTuple

from sqlite_utils import Database

from assessor.collection.index import Collection
from assessor.collection.search_file import NUMBER_BITS, is_complete, open_search, search_path
from assessor.collection.search_terms import Queries, queries_for
from assessor.support.errors import DamagedFileError, reading_untrusted
from assessor.support.progress import Progress, silent

_MOST_WHOLE_TITLES = 3
"""A site may give one title to thousands of pages, and they must not bury all others."""


class Hit(NamedTuple):
    id: str
    url: str
    """This is empty where the collection gives none."""
    title: str
    """Of a plain text without a title, these are the first words."""


def search(collection: Collection, text: str, limit: int, progress: Progress = silent) -> list[Hit]:
    """Return the pages that have all the words, best first. The index is built if need be."""
    hits = search_if_ready(collection, text, limit)
    while hits is None:
        prepare(collection, progress)
        hits = search_if_ready(collection, text, limit)
    return hits


def search_if_ready(collection: Collection, text: str, limit: int) -> list[Hit] | None:
    """Return None where the index has yet to be built. A damaged one is deleted."""
    queries, path = queries_for(text), search_path(collection)
    if queries is None:
        return []
    db = open_search(collection)
    if db is None:
        return None
    try:
        with db, reading_untrusted(path):
            return _hits(db, queries, limit) if is_complete(db) else None
    except DamagedFileError:
        path.unlink()
        return None


def prepare(collection: Collection, progress: Progress) -> None:
    """Complete the index. One that turns out to be damaged is started again."""
    from assessor.collection.search_building import build

    path = search_path(collection)
    try:
        build(collection, progress)
    except DamagedFileError as error:
        if error.path != path:
            raise
        path.unlink()
        build(collection, progress)


def _hits(db: Database, queries: Queries, limit: int) -> list[Hit]:
    sql = f"""
        SELECT iif(docno = '', url, docno), url, title
        FROM terms CROSS JOIN pages ON number = terms.rowid & {2**NUMBER_BITS - 1}
        WHERE terms MATCH ? ORDER BY terms.rowid LIMIT ?
    """

    @cache
    def matches(query: str, most: int = limit) -> dict[Hit, None]:
        return dict.fromkeys(map(Hit._make, db.execute(sql, (query, most))))

    # A query is slow only if it finds little. The loosest tells when the others can add nothing.
    loosest, hits = matches(queries.anywhere), dict[Hit, None]()
    if loosest:
        hits = matches(queries.whole_title, _MOST_WHOLE_TITLES) | matches(queries.as_typed)
    if len(hits) < limit and loosest.keys() - hits:
        hits |= matches(queries.in_title)
    return list(hits | loosest)[:limit]
