"""Runs: for each topic, ids in one order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from assessor.formats.raw_ids import as_submitted, raw_ids_among
from assessor.formats.tables.cells import plain, shown
from assessor.formats.tables.columns import Columns, read_columns, repeats_note
from assessor.formats.tables.layouts import RUNS
from assessor.pages.urls import escape_lines
from assessor.stats.measures import Array
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _

Order = Literal["rank", "score"]

_ENDINGS = re.compile(
    r"(\.(gz|bz2|xz|zip|tar|tgz|txt|text|csv|tsv|jsonl?|xlsx?|ods|run|res|results?|out|dat|trec))+$",
    re.IGNORECASE,
)


@dataclass
class RunFile:
    path: Path
    name: str
    """This is the run's tag, or else its file's name."""
    order: Order
    rankings: dict[str, str] = field(default_factory=dict)
    """For each topic as the file writes it, the escaped ids in order, one on each line."""
    disagreeing: list[str] = field(default_factory=list)
    """The topics in which rank and score give different orders."""
    reordered: list[str] = field(default_factory=list)
    """The topics that trec_eval would put in another order than ours."""
    all_tied: list[str] = field(default_factory=list)
    """The topics whose scores are all equal, so that ids decide their order and ranks do not."""
    notes: list[Note] = field(default_factory=list)
    raw_ids: list[bytes] = field(default_factory=list)
    """The ids that are not ASCII, as they were submitted."""


def read_run(
    path: Path, order: Order | None = None, columns: Sequence[str] | None = None
) -> RunFile:
    return read_columns(path, RUNS, columns, partial(_run, order))


def note_repeats(path: Path, columns: Sequence[str] | None = None) -> list[Note]:
    """Name the lines that repeat a result. Few runs have any, so `read_run` does not look."""
    return read_columns(path, RUNS, columns, _repeats)


def name_of_file(path: Path) -> str:
    """Return the name that a run takes from its file. It has no blanks, as a tag must not."""
    return "_".join(plain(_ENDINGS.sub("", path.name) or path.name).split())


def _run(order: Order | None, columns: Columns) -> RunFile:
    count = len(columns.lines)
    by_topic, submitted = columns.rows_by_topic(), columns.ids()
    ranks = columns.ranks() if "rank" in columns else np.arange(count)
    scores = columns.scores() if "score" in columns else None
    name = _tag(columns) or name_of_file(columns.path)
    columns.faults.refuse_if_any()
    run = RunFile(columns.path, name, _order(columns, order), notes=columns.notes)
    for topic, rows in by_topic.items():
        if (ranks[rows[1:]] <= ranks[rows[:-1]]).any():
            keys = [ranks[rows]] if scores is None else [-scores[rows], ranks[rows]]
            rows = rows[np.lexsort(keys)]
        if (rows[1:] == rows[:-1] + 1).all():  # the usual case, in which a slice is quicker
            ids = submitted[rows[0] : rows[-1] + 1]
        else:
            ids = [submitted[row] for row in rows.tolist()]
        if scores is not None:
            ids = _in_order(run, topic, ids, scores[rows], "rank" in columns)
        joined = b"\n".join(ids)
        run.rankings[topic] = escape_lines(joined)
        if not joined.isascii():
            run.raw_ids += raw_ids_among(ids)
    return run


def _order(columns: Columns, asked: Order | None) -> Order:
    """Scores decide in TREC's layout, as for trec_eval. Elsewhere, ranks do where there are any."""
    if asked and asked not in columns:
        reason = _("No column has the role “{role}”.").format(role=asked)
        raise InputError(columns.path, reason)
    is_trec = "tag" in columns or columns.roles == ("topic", "-", "id", "rank", "score")
    by_score = "score" in columns and (is_trec or "rank" not in columns)
    return asked or ("score" if by_score else "rank")


def _in_order(
    run: RunFile, topic: str, ids: list[bytes], scores: Array, has_ranks: bool
) -> list[bytes]:
    """Return a topic's ids in the run's order, and record where the two orders differ."""
    if has_ranks and (scores[1:] > scores[:-1]).any():
        run.disagreeing.append(topic)
    if (scores[1:] < scores[:-1]).all() or (by_score := _as_trec_eval_orders(ids, scores)) == ids:
        return ids
    if run.order == "rank":
        run.reordered.append(topic)
        return ids
    if scores.min() == scores.max():
        run.all_tied.append(topic)
    return by_score


def _as_trec_eval_orders(ids: list[bytes], scores: Array) -> list[bytes]:
    """Order by score and then by id, both descending, in double precision as trec_eval 10 does."""
    order = np.argsort(-scores, kind="stable")
    ids, scores = [ids[row] for row in order.tolist()], scores[order]
    is_tied = np.concatenate([[False], scores[1:] == scores[:-1], [False]])
    for first, last in np.flatnonzero(is_tied[1:] != is_tied[:-1]).reshape(-1, 2).tolist():
        ids[first : last + 1] = sorted(ids[first : last + 1], reverse=True)
    return ids


def _repeats(columns: Columns) -> list[Note]:
    first: dict[tuple[str, bytes], int] = {}
    results = zip(columns.topics(), columns.ids(), columns.lines.tolist(), strict=True)
    pairs = [(line, first.setdefault((topic, found), line)) for topic, found, line in results]
    return repeats_note([(line, earlier) for line, earlier in pairs if line != earlier])


def _tag(columns: Columns) -> str:
    if "tag" not in columns:
        return ""
    groups = columns.groups("tag", lambda cell: plain(cell).partition(" ")[0])
    usual = max(groups, key=lambda tag: len(groups[tag]))
    for tag in groups.keys() - {usual}:
        reason = _("The tag is “{tag}” here and “{usual}” elsewhere. A file holds one run.")
        line = columns.lines[groups[tag][0]]
        columns.faults.add(line, reason.format(tag=shown(tag), usual=shown(usual)))
    return usual


def format_run(
    name: str, rankings: dict[str, list[str]], raw_ids: Mapping[str, bytes] | None = None
) -> bytes:
    """Write a TREC run whose scores leave trec_eval no tie to break."""
    spelling = as_submitted(raw_ids)
    return "".join(
        f"{topic} Q0 {spelling.get(found, found)} {rank} {len(ids) + 1 - rank} {name}\n"
        for topic, ids in rankings.items()
        for rank, found in enumerate(ids, 1)
    ).encode(errors="surrogateescape")
