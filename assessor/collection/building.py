"""Building and updating the index of a collection."""

import hashlib
import math
import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

from sqlite_utils import Database

from assessor.collection.index import INDEX, ONCE_EACH, Collection, Indexed, fingerprint
from assessor.collection.scanning import scan_to_part
from assessor.collection.source import ENTRY_COLUMNS
from assessor.formats.archives import Archive, identify, mirror
from assessor.formats.archives.texts import JSON_LINES, TSV
from assessor.formats.textfile import files_within
from assessor.support.database import value
from assessor.support.errors import CancelledError, InputError, RefusedError
from assessor.support.i18n import _
from assessor.support.output import whole_file
from assessor.support.processes import cores, run_in_processes
from assessor.support.progress import Progress, track

_MIRROR_SAMPLE = 20
_WORTH_PROCESSES = 16 * 2**20
_SQL_STEPS_PER_REPORT = 1_000_000


@dataclass
class _Plan:
    archives: dict[int, Indexed]
    """What the new index will list."""
    unscanned: list[int] = field(default_factory=list)


@contextmanager
def updated_index(
    index: Path, paths: Sequence[Path], replace: bool, progress: Progress
) -> Iterator[tuple[Path, list[str]]]:
    """Add files to an index, or find them again where they have moved.

    This gives the new index, and notes on the files skipped. The old index is replaced only once
    the caller is done. Files that were scanned before a cancel or a crash are not scanned again.
    """
    archives, skipped = _discover([path.resolve() for path in paths], progress)
    known = _known_archives(index)
    plan = _plan(known, archives, replace)
    if not plan.unscanned and plan.archives.keys() == known.keys():
        if plan.archives != known:
            with INDEX.open(index) as db, db.atomic():
                _write_archives(db, plan.archives, index)
        yield index, skipped
        return
    folder = index.with_name(f"{index.name}-parts")
    folder.mkdir(exist_ok=True)
    parts = _scan(plan, folder, progress)
    with whole_file(index) as draft:
        _assemble(index, draft, plan, parts, folder / "unsorted", progress)
        named = {archive.path for archive in archives}
        empty = [
            str(InputError(each.archive.path, _("It holds no page.")))
            for each in plan.archives.values()
            if each.archive.path in named and not each.pages
        ]
        if len(empty) == len(named):
            shutil.rmtree(folder)
            raise _nothing_found(empty + skipped)
        yield draft, skipped + empty
    shutil.rmtree(folder)


def _nothing_found(reasons: list[str]) -> RefusedError:
    return RefusedError("\n".join([_("No collection was found."), *reasons[:10]]))


def _discover(paths: list[Path], progress: Progress) -> tuple[list[Archive], list[str]]:
    archives, skipped = [], []
    for path in paths:
        if path.is_dir() and (hosts := mirror.hosts_in(path)) and not _holds_archives(path):
            archives += [Archive(host, mirror.NAME) for host in hosts]
            continue
        for file in track(files_within([path]), _("Looking at the files"), progress):
            try:
                archives.append(identify(file))
            except InputError as error:
                skipped.append(str(error))
    if not archives:
        raise _nothing_found(skipped)
    return archives, skipped


def _holds_archives(folder: Path) -> bool:
    for file in islice(filter(Path.is_file, folder.rglob("*")), _MIRROR_SAMPLE):
        with suppress(InputError):
            # A mirrored site may well hold files of ids and texts.
            if identify(file).format not in (JSON_LINES.name, TSV.name) or "jsonl" in file.name:
                return True
    return False


def _known_archives(index: Path) -> dict[int, Indexed]:
    """An index that is missing or damaged is simply built again."""
    with (
        suppress(FileNotFoundError, InputError, sqlite3.DatabaseError),
        closing(Collection(index)) as collection,
    ):
        if value(collection.db, "PRAGMA quick_check(1)") == "ok":
            return collection.archives
    return {}


def _plan(known: dict[int, Indexed], archives: list[Archive], replace: bool) -> _Plan:
    plan = _Plan({} if replace else dict(known))
    by_path = {indexed.archive.path: number for number, indexed in known.items()}
    # A file that is named again keeps its number, so no other can be taken for it, moved.
    named = {archive.path for archive in archives}
    movable = {
        indexed.fingerprint: number
        for number, indexed in known.items()
        if indexed.archive.path not in named and not indexed.archive.path.is_dir()
    }
    next_number = max(known, default=0) + 1
    for archive in dict.fromkeys(archives):
        found = Indexed(archive, fingerprint(archive.path), archive.path.stat().st_mtime_ns, 0)
        number = by_path.get(archive.path) or movable.pop(found.fingerprint, None)
        if number is None:
            number, next_number = next_number, next_number + 1
        elif _is_unchanged(known[number], found):
            plan.archives[number] = found._replace(pages=known[number].pages)
            continue
        plan.archives[number] = found
        plan.unscanned.append(number)
    return plan


def _is_unchanged(old: Indexed, new: Indexed) -> bool:
    if new.archive.format == mirror.NAME or old.fingerprint != new.fingerprint:
        return False
    return old.archive.path != new.archive.path or old.modified == new.modified  # a copy is newer


def _scan(plan: _Plan, folder: Path, progress: Progress) -> dict[Path, int]:
    """Gives each part file's archive."""
    parts, jobs, sizes = {}, [], []
    lengths = {n: plan.archives[n].archive.path.stat().st_size for n in plan.unscanned}
    total = sum(lengths.values())
    for number, size in lengths.items():
        indexed = plan.archives[number]
        pieces = math.ceil(cores() * size / total) if size >= _WORTH_PROCESSES else 1
        for piece in indexed.archive.split(pieces):
            part = folder / hashlib.sha256(ascii((indexed, piece)).encode()).hexdigest()[:24]
            parts[part] = number
            if not part.exists():
                jobs.append(partial(scan_to_part, indexed.archive, piece, part))
                sizes.append(piece.size)
    run_in_processes(jobs, sizes, _WORTH_PROCESSES, _("Reading the collection"), progress)
    return parts


def _assemble(
    index: Path,
    draft: Path,
    plan: _Plan,
    parts: dict[Path, int],
    unsorted: Path,
    progress: Progress,
) -> None:
    """Gather the rows and let SQLite sort them on disk: unsorted inserts are many times slower."""
    unsorted.unlink(missing_ok=True)
    with closing(sqlite3.connect(unsorted.absolute(), isolation_level=None)) as heap:
        heap.executescript("""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
            CREATE TABLE entries (family, url, docno, redirect, position, archive);
            CREATE TABLE damage (archive, offset, reason);
        """)
        if kept := ",".join(str(number) for number in plan.archives.keys() - plan.unscanned):
            with _attached(heap, index):
                heap.execute(
                    f"INSERT INTO entries SELECT {ENTRY_COLUMNS} FROM other.entries"
                    f" WHERE archive IN ({kept})"
                )
                heap.execute(
                    f"INSERT INTO damage SELECT * FROM other.damage WHERE archive IN ({kept})"
                )
        for part, number in track(parts.items(), _("Gathering the index"), progress):
            with _attached(heap, part):
                heap.execute("INSERT INTO entries SELECT *, ? FROM other.entries", (number,))
                heap.execute("INSERT INTO damage SELECT ?, * FROM other.damage", (number,))
                (pages,) = heap.execute(
                    "SELECT count(DISTINCT position) FROM other.entries"
                ).fetchone()
            indexed = plan.archives[number]
            plan.archives[number] = indexed._replace(pages=indexed.pages + pages)
    with INDEX.create(draft) as db, cancellable(db, _("Sorting the index"), progress):
        db.commit()
        db.execute("ATTACH ? AS other", (os.fsencode(unsorted.absolute()),))
        db.executescript(f"PRAGMA cache_size = -64000; PRAGMA threads = {os.cpu_count() or 1}")
        db.begin()
        db.execute(
            f"INSERT OR IGNORE INTO entries ({ENTRY_COLUMNS}) SELECT * FROM other.entries"
            " ORDER BY family, archive, position, url"
        )
        db.execute("INSERT INTO damage SELECT * FROM other.damage")
        _write_archives(db, plan.archives, index)
        db.execute("INSERT INTO meta (key, value) VALUES ('pages', ?)", [str(_count_pages(db))])


def _count_pages(db: Database) -> int:
    """Distinct documents, redirects aside."""
    sql = f"""
        SELECT sum(pages) FROM (
            SELECT iif(count(*) = 1, 1, (
                SELECT count(DISTINCT iif(docno = '', url, '')) FROM entries AS kin
                WHERE kin.family = entries.family AND redirect = '' AND {ONCE_EACH}
            )) AS pages
            FROM entries WHERE redirect = '' AND {ONCE_EACH} GROUP BY family
        )
    """
    return int(value(db, sql) or 0)


def _write_archives(db: Database, archives: dict[int, Indexed], index: Path) -> None:
    folder = index.resolve().parent
    for number, ((path, *kind), *rest) in archives.items():
        place = path.relative_to(folder) if path.is_relative_to(folder) else path
        stored = os.fsencode(place.as_posix())
        db.execute(
            "INSERT OR REPLACE INTO archives VALUES (?,?,?,?,?,?,?)", (number, stored, *kind, *rest)
        )


@contextmanager
def _attached(connection: sqlite3.Connection, path: Path) -> Iterator[None]:
    connection.execute("ATTACH ? AS other", (os.fsencode(path.absolute()),))
    yield
    connection.execute("DETACH other")


@contextmanager
def cancellable(db: Database, stage: str, progress: Progress) -> Iterator[None]:
    db.conn.set_progress_handler(lambda: progress(stage, 0, 0), _SQL_STEPS_PER_REPORT)
    try:
        yield
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:  # the handler raised
            raise CancelledError from error
        raise
