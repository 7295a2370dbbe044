"""Runs, in the four-column SEWM format and in TREC's."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from assessor.formats.table import FIELD, GAP, INTEGER, NUMBER, Table, number, plain
from assessor.formats.textfile import MAX_LINE_BYTES, read_bytes
from assessor.pages.urls import escape_lines
from assessor.stats.measures import Array
from assessor.support.errors import InputError
from assessor.support.i18n import _

Order = Literal["rank", "score"]

_TOPIC, _RANK, _SCORE = f"(?P<topic>{FIELD})", f"(?P<rank>{INTEGER})", f"(?P<score>{NUMBER})"
_SEWM = GAP.join([_TOPIC, _RANK, _SCORE, "(?P<id>.+)"])
# The id may hold blanks, and anything may follow the tag, which is rarely a number itself.
_TREC = (
    GAP.join([_TOPIC, FIELD, "(?P<id>.+?)", _RANK, _SCORE])
    + f"(?:{GAP}(?P<tag>{FIELD})|{GAP}(?!{NUMBER}{GAP})(?P<long_tag>{FIELD}){GAP}.*)?"
)
_ENDINGS = re.compile(r"(\.(gz|txt|text|csv|tsv|run|res|results?|out|dat|trec))+$", re.IGNORECASE)
_PLAIN_TOPIC = re.compile(rb"[\w.-]+")


@dataclass
class RunFile:
    path: Path
    name: str
    order: Order
    rankings: dict[str, str]
    """For each topic as the file writes it, the escaped ids in order, one on each line."""
    disagreeing: list[str]
    """The topics in which rank and score give different orders."""
    notes: list[str]


@dataclass
class _Columns:
    topics: list[bytes]
    ranks: Array
    scores: Array
    ids: list[bytes]
    is_trec: bool
    tag: str = ""
    notes: list[str] = field(default_factory=list)


class _Layout(NamedTuple):
    width: int
    rank: int
    score: int
    id: int


def read_run(path: Path, order: Order | None = None) -> RunFile:
    data = read_bytes(path)
    columns = _slice_columns(data) or _read_lines(Table(path, data))
    order = order or ("score" if columns.is_trec else "rank")
    rankings, disagreeing = {}, []
    for topic, rows in _rows_by_topic(columns.topics).items():
        by_rank = rows[np.lexsort((-columns.scores[rows], columns.ranks[rows]))]
        if (columns.scores[by_rank][1:] > columns.scores[by_rank][:-1]).any():
            disagreeing.append(topic)
        ids = [columns.ids[row] for row in by_rank.tolist()]
        if order == "score":
            ids = _as_trec_eval_orders(ids, columns.scores[by_rank])
        rankings[topic] = escape_lines(b"\n".join(ids))
    name = columns.tag or plain(_ENDINGS.sub("", path.name))
    return RunFile(path, name, order, rankings, disagreeing, columns.notes)


def _rows_by_topic(topics: list[bytes]) -> dict[str, Array]:
    rows: dict[bytes, list[int]] = {}
    start = 0
    for topic, block in groupby(topics):
        end = start + len(list(block))
        rows.setdefault(topic, []).extend(range(start, end))
        start = end
    return {topic.decode(): np.array(found) for topic, found in rows.items()}


def _as_trec_eval_orders(ids: list[bytes], scores: Array) -> list[bytes]:
    with np.errstate(over="ignore"):
        single = scores.astype(np.float32)  # trec_eval's precision decides what is a tie
    if (single[1:] < single[:-1]).all():
        return ids
    return [found for _score, found in sorted(zip(single.tolist(), ids, strict=True), reverse=True)]


def _slice_columns(data: bytes) -> _Columns | None:
    """Split a regular file all at once. None sends any other on to `_read_lines`."""
    lines = data.strip().splitlines()
    first = lines[0].split()
    is_trec = len(first) == 6 and first[1] == b"Q0"
    layout = _Layout(6, rank=3, score=4, id=2) if is_trec else _Layout(4, rank=1, score=2, id=3)
    if b'"' in data or not data.isascii() or max(map(len, lines)) > MAX_LINE_BYTES:
        return None
    fields = b" \0 ".join(lines).split()
    step = layout.width + 1
    if len(fields) + 1 != step * len(lines) or set(fields[layout.width :: step]) - {b"\0"}:
        return None
    try:
        ranks = np.fromiter(map(int, fields[layout.rank :: step]), np.int64, len(lines))
        scores = np.fromiter(map(float, fields[layout.score :: step]), float, len(lines))
    except (ValueError, OverflowError):
        return None
    topics, ids = fields[::step], fields[layout.id :: step]
    tags = set(fields[5::step]) if is_trec else {b""}
    if len(tags) > 1 or np.isnan(scores).any() or not all(map(_PLAIN_TOPIC.fullmatch, set(topics))):
        return None
    if not is_trec and _are_grades(ids):
        return None
    return _Columns(topics, ranks, scores, ids, is_trec, tags.pop().decode())


def _are_grades(ids: list[bytes]) -> bool:
    """Qrels on numeric ids would pass for a four-column run, but for what they rank."""
    return (
        len(ids) > 1
        and all(re.fullmatch(rb"-?\d", found) for found in ids)
        and (len(set(ids)) < len(ids))
    )


def _read_lines(table: Table) -> _Columns:
    is_trec = _is_trec(table)
    rows = table.rows(_TREC, _trec_fault) if is_trec else table.rows(_SEWM, _sewm_fault)
    ids = [table.id_bytes(row["id"], line) for line, row in rows]
    if not is_trec:
        _check_last_column(table, rows, ids)
    topics = {found: plain(found).encode() for found in {row["topic"] for _line, row in rows}}
    return _Columns(
        [topics[row["topic"]] for _line, row in rows],
        np.array([number(row["rank"]) for _line, row in rows]),
        np.array([number(row["score"]) for _line, row in rows]),
        ids,
        is_trec,
        _single_tag(table, rows) if is_trec else "",
        table.notes(),
    )


def _is_trec(table: Table) -> bool:
    """Counting columns cannot tell, since URLs hold blanks. Most lines decide for the file."""
    sample = [re.split(GAP, line.text) for line in table.lines[-200:]]
    if any(len(f) > 1 and f[1].upper() == "Q0" and len(f) != 4 for f in sample):
        return True
    numeric = sum(len(f) > 4 and all(re.fullmatch(NUMBER, x) for x in f[3:5]) for f in sample)
    return 2 * numeric > len(sample)


def _single_tag(table: Table, rows: list[tuple[int, re.Match[str]]]) -> str:
    tags = [(line, row["tag"] or row["long_tag"] or "") for line, row in rows]
    usual = Counter(tag for _line, tag in tags).most_common(1)[0][0]
    for line, tag in tags:
        if tag != usual:
            reason = _("The tag is “{tag}” here and “{usual}” elsewhere. A file holds one run.")
            raise InputError(table.path, reason.format(tag=plain(tag), usual=plain(usual)), line)
    return plain(usual)


def _check_last_column(
    table: Table, rows: list[tuple[int, re.Match[str]]], ids: list[bytes]
) -> None:
    if _are_grades(ids):
        raise InputError(table.path, _("This looks like qrels, not a run."))
    # A URL may hold a blank or a comma, but not every URL of a run.
    if len(rows) > 2 and all(re.search(GAP, row["id"]) for _line, row in rows):
        raise InputError(table.path, _("The line has a column too many."), rows[0][0])
    for (line, _row), found in zip(rows, ids, strict=True):
        if re.search(rb"\s\S+\s+\S+\s+https?://|^\S+\s+https?://", found):
            raise InputError(table.path, _("The line has a column too many."), line)


def _sewm_fault(fields: list[str]) -> str:
    if len(fields) == 4 and fields[1].upper() in ("0", "Q0") and re.fullmatch(r"-?\d", fields[3]):
        return _("This looks like qrels, not a run.")
    if len(fields) < 4:
        return _("A result needs four fields (topic rank sim url); this has {count}.").format(
            count=len(fields)
        )
    return _number_fault(fields[1], fields[2])


def _trec_fault(fields: list[str]) -> str:
    if len(fields) < 6:
        return _(
            "A result needs six fields (topic Q0 id rank score tag); this has {count}."
        ).format(count=len(fields))
    return _number_fault(fields[-3], fields[-2])


def _number_fault(rank: str, score: str) -> str:
    if not re.fullmatch(INTEGER, rank):
        return _("The rank “{value}” is not a whole number.").format(value=rank)
    return _("The score “{value}” is not a number.").format(value=score)


def format_run(name: str, rankings: dict[str, list[str]]) -> bytes:
    """A TREC run whose scores leave trec_eval no tie to break."""
    return "".join(
        f"{topic} Q0 {found} {rank} {len(ids) + 1 - rank} {name}\n"
        for topic, ids in rankings.items()
        for rank, found in enumerate(ids, 1)
    ).encode()
