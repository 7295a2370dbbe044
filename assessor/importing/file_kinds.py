"""Finding what a dropped file or folder holds. The user sees the result, and can change it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from assessor.formats.archives import identify, mirror
from assessor.formats.archives.texts import JSON_LINES, TSV
from assessor.formats.tables.cells import numeric_grade
from assessor.formats.tables.choosing import choose_roles
from assessor.formats.tables.faults import ColumnsError, Roles
from assessor.formats.tables.layouts import JUDGMENTS, KINDS, RUNS, TARGETS, TOPICS, Kind
from assessor.formats.tables.reading import MAX_TOPIC_FILE_BYTES, read_table
from assessor.formats.tables.shapes import TOPIC_NUMBER, mostly
from assessor.formats.tables.table import Table
from assessor.formats.textfile import files_within, unpacked
from assessor.pages.urls import is_web
from assessor.support.errors import InputError, RefusedError
from assessor.support.i18n import N_, _
from assessor.support.output import is_left_by_system

COLLECTION, TASK, UNKNOWN = "collection", "task", ""
KIND_TITLES = {
    TASK: N_("Task"),
    COLLECTION: N_("Collection"),
    TOPICS.name: N_("Topics"),
    TARGETS.name: N_("Targets"),
    RUNS.name: N_("Run"),
    JUDGMENTS.name: N_("Judgments"),
    UNKNOWN: N_("Leave out"),
}
"""Files are imported in this order, since the later kinds rest on the earlier."""
MAX_FILES = 2000
_SAMPLE = 20
_LONG_TEXT = 300
_KEYS_OF_DOCUMENTS = {"contents", "body", "passage", "doc_id", "docid", "docno", "pid"}
_WORDS_IN_NAMES = {
    JUDGMENTS.name: "qrel|judg|prels|判定|标注",
    TARGETS.name: "target|answer|目标|答案",
    TOPICS.name: "topic|quer|question|主题|查询",
    RUNS.name: "run|result|结果",
    COLLECTION: "corpus|collection|doc|passage|语料",
}


def entries_of(paths: Sequence[Path], expected: str | None = None) -> list[Path]:
    """Return the files within folders and archives. A collection's folder stays one entry."""
    found = list(islice(_entries(paths, expected), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise RefusedError(_("That is more than {limit} files.").format(limit=MAX_FILES))
    if not found:
        raise RefusedError(_("The folder holds no files."))
    return list(dict.fromkeys(found))


def _entries(paths: Sequence[Path], expected: str | None) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield from [path] if _is_collection(path, expected) else unpacked([path])
        elif _is_collection_folder(path, expected):
            yield path
        else:
            inner = (each for each in sorted(path.iterdir()) if not is_left_by_system(each))
            followed = [each for each in inner if not (each.is_symlink() and each.is_dir())]
            yield from _entries(followed, expected)


def _is_collection_folder(folder: Path, expected: str | None) -> bool:
    if any(any(host.rglob("*.htm*")) for host in mirror.hosts_in(folder)):
        return True
    files = files_within([folder])
    sample = files[:: len(files) // _SAMPLE + 1]
    found = [_is_collection(file, expected) for file in sample]
    return any(found) if expected == COLLECTION else bool(found) and all(found)


def _is_collection(path: Path, expected: str | None) -> bool:
    """Tell whether a file holds documents. A table of ids and texts may hold topics instead."""
    try:
        archive = identify(path)
    except (InputError, OSError):
        return False
    if archive.format not in (JSON_LINES.name, TSV.name):
        return True
    if hint := expected if expected in (COLLECTION, TOPICS.name) else _named_kind(path):
        return hint == COLLECTION
    if path.stat().st_size > MAX_TOPIC_FILE_BYTES:
        return True
    try:
        table = read_table(path, TOPICS)
        titles = table[:_SAMPLE].texts(choose_roles(table, TOPICS).index("title"))
    except (InputError, ValueError):
        return True
    keys = set(table.header)
    has_keys_of_documents = {"title", "text"} <= keys or bool(keys & _KEYS_OF_DOCUMENTS)
    return has_keys_of_documents or mostly(len(title) > _LONG_TEXT for title in titles)


def kind_of(path: Path, expected: str | None = None) -> str:
    """Return the expected kind if the file may be of it, or else the kind that fits best."""
    if path.is_dir() or _is_collection(path, expected):
        return COLLECTION
    if path.suffix.lower() == ".toml":
        return TASK
    hints = [hint for hint in (expected, _named_kind(path)) if hint in KINDS]
    possible = []
    for name in dict.fromkeys([*hints, RUNS.name, JUDGMENTS.name, TARGETS.name, TOPICS.name]):
        kind = KINDS[name]
        with suppress(InputError, OSError):
            table = read_table(path, kind)
            try:
                roles = choose_roles(table, kind)
            except ColumnsError as error:
                if error.choices and not error.is_other_kind:
                    keys = table[:_SAMPLE].texts(0)
                    if name == _named_kind(path):
                        return name
                    # A run's header would have named a rank or a score.
                    is_unlikely = kind is RUNS and table.header
                    if mostly(map(TOPIC_NUMBER.fullmatch, keys)) and not is_unlikely:
                        possible.append(name)
                continue
            if name in hints or _is_typical(table, kind, roles):
                return name
            if kind is not TOPICS:
                possible.append(name)
    preferred = [hint for hint in hints if hint in possible]
    return next(iter([*preferred, *filter(None, [expected]), *possible, *hints]), UNKNOWN)


def _named_kind(path: Path) -> str | None:
    name = path.name.lower()
    return next((kind for kind, words in _WORDS_IN_NAMES.items() if re.search(words, name)), None)


def _is_typical(table: Table, kind: Kind, roles: Roles) -> bool:
    """Tell apart the kinds that one layout could hold."""
    sample = table[:_SAMPLE]
    if kind is RUNS and "rank" not in roles:
        grades = map(numeric_grade, sample.texts(roles.index("score")))
        return not all(grade is not None and grade < 10 for grade in grades)
    if kind is TARGETS:
        return mostly(map(is_web, sample.texts(roles.index("id"))))
    if kind is TOPICS:
        return "id" in roles and not mostly("://" in id for id in sample.texts(roles.index("id")))
    return True
