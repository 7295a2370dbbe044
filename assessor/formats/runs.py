"""Runs, in the four-column SEWM format and in TREC's."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from assessor.formats.grid import Grid, IrregularError, require
from assessor.formats.table import FIELD, GAP, INTEGER, NUMBER, Row, Table, number, plain, topic_id
from assessor.formats.textfile import read_bytes
from assessor.pages.urls import escape_lines
from assessor.stats.measures import Array
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _

Order = Literal["rank", "score"]

_TOPIC, _RANK, _SCORE = f"(?P<topic>{FIELD})", f"(?P<rank>{INTEGER})", f"(?P<score>{NUMBER})"
_SEWM = GAP.join([_TOPIC, _RANK, _SCORE, "(?P<id>.+)"])
# The id may hold blanks, and anything may follow the tag, which is rarely a number itself.
_TREC = (
    GAP.join([_TOPIC, FIELD, "(?P<id>.+?)", _RANK, _SCORE])
    + f"(?:{GAP}(?!{NUMBER}{GAP})(?P<tag>{FIELD})(?:{GAP}.*)?)?"
)
_ENDINGS = re.compile(r"(\.(gz|txt|text|csv|tsv|run|res|results?|out|dat|trec))+$", re.IGNORECASE)
_PLAIN_WORD = re.compile(rb"[\w.-]+")
_SAMPLED_LINES = 200


@dataclass
class RunFile:
    path: Path
    name: str
    order: Order
    rankings: dict[str, str]
    """For each topic as the file writes it, the escaped ids in order, one on each line."""
    disagreeing: list[str]
    """The topics in which rank and score give different orders."""
    reordered: list[str]
    """The topics that trec_eval would put in another order than ours."""
    all_tied: list[str]
    """The topics whose scores are all equal, so that ids decide their order and ranks do not."""
    notes: list[Note]


@dataclass
class _Columns:
    lines: Array
    topics: Array
    ranks: Array
    scores: Array
    ids: list[bytes]
    is_trec: bool
    tag: str = ""
    notes: list[Note] = field(default_factory=list)


def read_run(path: Path, order: Order | None = None) -> RunFile:
    data = read_bytes(path)
    try:
        columns = _slice_columns(data)
    except IrregularError:
        columns = _read_lines(Table(path, data))
    _check_ids(path, columns)
    order = order or ("score" if columns.is_trec else "rank")
    rankings, disagreeing, reordered, all_tied = {}, [], [], []
    all_ids = np.fromiter(columns.ids, object, len(columns.ids))
    for topic, rows in _rows_by_topic(columns.topics).items():
        if (np.diff(columns.ranks[rows]) <= 0).any():
            rows = rows[np.lexsort((-columns.scores[rows], columns.ranks[rows]))]
        ids, scores = all_ids[rows].tolist(), columns.scores[rows]
        if (scores[1:] > scores[:-1]).any():
            disagreeing.append(topic)
        if (scores[1:] >= scores[:-1]).any() and (
            by_score := _as_trec_eval_orders(ids, scores)
        ) != ids:
            if order == "rank":
                reordered.append(topic)
            else:
                ids = by_score
                if scores.min() == scores.max():
                    all_tied.append(topic)
        rankings[topic] = escape_lines(b"\n".join(ids))
    name = columns.tag or plain(_ENDINGS.sub("", path.name))
    return RunFile(path, name, order, rankings, disagreeing, reordered, all_tied, columns.notes)


def _rows_by_topic(topics: Array) -> dict[str, Array]:
    blocks: dict[bytes, list[Array]] = {}
    changes = np.flatnonzero(topics[1:] != topics[:-1]) + 1
    for start, end in pairwise([0, *changes.tolist(), len(topics)]):
        blocks.setdefault(topics[start], []).append(np.arange(start, end))
    return {topic.decode(): np.concatenate(found) for topic, found in blocks.items()}


def _as_trec_eval_orders(ids: list[bytes], scores: Array) -> list[bytes]:
    """Order by score and then by id, both descending, in double precision as trec_eval 10 does."""
    order = np.argsort(-scores, kind="stable")
    ids, scores = [ids[row] for row in order.tolist()], scores[order]
    is_tied = np.concatenate([[False], scores[1:] == scores[:-1], [False]])
    for first, last in np.flatnonzero(is_tied[1:] != is_tied[:-1]).reshape(-1, 2).tolist():
        ids[first : last + 1] = sorted(ids[first : last + 1], reverse=True)
    return ids


def _slice_columns(data: bytes) -> _Columns:
    """What `_read_lines` would give, many times faster. It refuses nothing, but only gives up."""
    grid = Grid(data)
    require(grid.widths.min() >= 4)
    is_trec = bool((grid.words(1) == b"Q0").all())
    width = 6 if is_trec else 4
    require(grid.widths.min() == width and 2 * (grid.widths == width).sum() > len(grid.widths))
    topics = grid.words(0)
    require(all(map(_is_plain, {topics[0], *topics[1:][topics[1:] != topics[:-1]]})))
    if is_trec:
        tags = grid.words(-1)
        require((tags == tags[0]).all() and _is_plain(tags[0]))
        tag = tags[0].decode()
        ranks, scores, ids = grid.integers(-3), grid.numbers(-2), grid.spans(2, -4)
    else:
        tag, ranks, scores, ids = "", grid.integers(1), grid.numbers(2), grid.spans(3, -1)
        last_lines = [f"1 1 1 {found.decode('latin-1')}" for found in ids[-_SAMPLED_LINES:]]
        require(not _is_trec(last_lines))
    require(any(found.isascii() and b" " not in found for found in ids))
    return _Columns(grid.line_numbers, topics, ranks, scores, ids, is_trec, tag)


def _is_plain(word: bytes) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word)) and topic_id(word.decode()) == word.decode()


def _read_lines(table: Table) -> _Columns:
    is_trec = _is_trec([line.text for line in table.lines[-_SAMPLED_LINES:]])
    if is_trec:
        tag, rows = _with_one_tag(table, table.rows(_TREC, _trec_fault))
    else:
        tag, rows = "", table.rows(_SEWM, _sewm_fault)
    table.refuse_extra_column(rows)
    topics = {found: topic_id(found).encode() for found in {row["topic"] for _line, row in rows}}
    return _Columns(
        np.array([line for line, _row in rows]),
        np.array([topics[row["topic"]] for _line, row in rows], object),
        np.array([number(row["rank"]) for _line, row in rows]),
        np.array([number(row["score"]) for _line, row in rows]),
        [table.id_bytes(row["id"], line) for line, row in rows],
        is_trec,
        plain(tag),
        table.notes(),
    )


def _is_trec(lines: list[str]) -> bool:
    """Counting columns cannot tell, since URLs hold blanks. Most lines decide for the file."""
    sample = [re.split(GAP, line, maxsplit=5) for line in lines]
    if any(len(f) > 1 and f[1].upper() == "Q0" and len(f) != 4 for f in sample):
        return True
    numeric = sum(len(f) > 4 and all(re.fullmatch(NUMBER, x) for x in f[3:5]) for f in sample)
    return 2 * numeric > len(sample)


def _with_one_tag(table: Table, rows: list[Row]) -> tuple[str, list[Row]]:
    """Numbers within a URL can pass for rank and score. The true ones come before the usual tag."""
    usual = Counter(row["tag"] or "" for _line, row in rows).most_common(1)[0][0]
    ending = f"{GAP}{re.escape(usual)}(?:{GAP}.*)?" if usual else ""
    tagged = re.compile(GAP.join([_TOPIC, FIELD, "(?P<id>.+)", _RANK, _SCORE]) + ending)
    mended = []
    for line, row in rows:
        if not (match := tagged.fullmatch(row.string)):
            reason = _("The tag is “{tag}” here and “{usual}” elsewhere. A file holds one run.")
            tags = {"tag": plain(row["tag"] or ""), "usual": plain(usual)}
            raise InputError(table.path, reason.format(**tags), line)
        mended.append((line, match))
    return usual, mended


def _check_ids(path: Path, columns: _Columns) -> None:
    ids = columns.ids
    # Qrels on numeric ids would pass for a four-column run, but for what they rank.
    are_grades = not columns.is_trec and all(re.fullmatch(rb"-?\d", found) for found in ids)
    if are_grades and len(set(ids)) < len(ids):
        raise InputError(path, _("This looks like qrels, not a run."))
    joined = b"\n".join(ids)
    second_url = re.search(rb" https?://", joined)
    surplus = second_url.start() if second_url else joined.find(b"\t")
    if surplus >= 0:
        line = int(columns.lines[joined.count(b"\n", 0, surplus)])
        raise InputError(path, _("The line has a column too many."), line)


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
