"""Runs: for each topic, ids in one order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from operator import add
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from assessor.formats.raw_ids import as_submitted, escaped
from assessor.formats.tables.cells import plain, shown
from assessor.formats.tables.columns import Columns, read_columns, repeats_note
from assessor.formats.tables.layouts import RUNS
from assessor.support.arrays import Array
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _
from assessor.support.lines import Lines, Slices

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
    rankings: dict[str, Lines] = field(default_factory=dict)
    """For each topic as the file writes it, the escaped ids in order."""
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
    """Return the name that a run takes from its file."""
    return as_tag(plain(_ENDINGS.sub("", path.name) or path.name))


def as_tag(name: str) -> str:
    """Return a run's name without blanks, which a run file could not hold."""
    return "_".join(name.split())


def _run(order: Order | None, columns: Columns) -> RunFile:
    by_topic, ids = columns.rows_by_topic(), columns.ids()
    ranks = columns.ranks() if "rank" in columns else np.arange(len(ids))
    scores = columns.scores() if "score" in columns else None
    name = _tag(columns) or name_of_file(columns.path)
    columns.faults.refuse_if_any()
    run = RunFile(columns.path, name, _order(columns, order), notes=columns.notes)
    # From here on, the results lie topic by topic, and `rows` has their rows in the file.
    rows, counts = np.concatenate(list(by_topic.values())), list(map(len, by_topic.values()))
    topics = _Topics(list(by_topic), np.repeat(np.arange(len(counts)), counts))
    if topics.where_next(np.less_equal, ranks[rows]):
        keys = [ranks[rows]] if scores is None else [-scores[rows], ranks[rows]]
        rows = rows[np.lexsort([*keys, topics.numbers])]
    if scores is not None:
        if "rank" in columns:
            run.disagreeing = topics.where_next(np.greater, scores[rows])
        by_score = _as_trec_eval_orders(rows, topics, ids, scores)
        moved = np.flatnonzero(rows != by_score)
        old, new = np.split(ids[np.append(rows[moved], by_score[moved])].first_equal(), 2)
        changed = topics.at(moved[old != new])
        if run.order == "rank":
            run.reordered = changed
        else:
            rows, varied = by_score, set(topics.where_next(np.not_equal, scores[by_score]))
            run.all_tied = [topic for topic in changed if topic not in varied]
    run.rankings = dict(zip(by_topic, escaped(ids[rows].lines()).split(counts), strict=True))
    run.raw_ids = list(ids[ids.rows_beyond_ascii()].lines())
    return run


class _Topics(NamedTuple):
    """The topics of a run's results, which lie topic by topic."""

    labels: list[str]
    numbers: Array
    """Each result has the position of its topic's label."""

    def at(self, results: Array) -> list[str]:
        numbers = np.flatnonzero(np.bincount(self.numbers[results]))
        return [self.labels[number] for number in numbers.tolist()]

    def with_next(self, compare: np.ufunc, values: Array) -> Array:
        """Tell for each result whether `compare` holds of the next in its topic, and itself."""
        is_same_topic = self.numbers[1:] == self.numbers[:-1]
        return np.append(compare(values[1:], values[:-1]) & is_same_topic, False)

    def where_next(self, compare: np.ufunc, values: Array) -> list[str]:
        """Return the topics in which `with_next` holds of any result."""
        return self.at(self.with_next(compare, values))


def _order(columns: Columns, asked: Order | None) -> Order:
    """Scores decide in TREC's layout, as for trec_eval. Elsewhere, ranks do where there are any."""
    if asked and asked not in columns:
        reason = _("No column has the role “{role}”.").format(role=asked)
        raise InputError(columns.path, reason)
    is_trec = "tag" in columns or columns.roles == ("topic", "-", "id", "rank", "score")
    by_score = "score" in columns and (is_trec or "rank" not in columns)
    return asked or ("score" if by_score else "rank")


def _as_trec_eval_orders(rows: Array, topics: _Topics, ids: Slices, scores: Array) -> Array:
    """Order by score and then by id, both descending, in double precision as trec_eval 10 does."""
    is_sorted = not topics.where_next(np.greater, scores[rows])
    rows = rows.copy() if is_sorted else rows[np.lexsort([-scores[rows], topics.numbers])]
    ties_next = topics.with_next(np.equal, scores[rows])
    ties_previous = np.roll(ties_next, 1)
    tied = np.flatnonzero(ties_next | ties_previous)
    groups = -np.cumsum(~ties_previous[tied])
    keys = list(zip(groups.tolist(), ids[rows[tied]].lines(), strict=True))
    rows[tied] = rows[tied[sorted(range(len(keys)), key=keys.__getitem__, reverse=True)]]
    return rows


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
    spelling, parts = as_submitted(raw_ids), []

    @cache
    def line_ends(count: int) -> list[str]:
        return [f" {rank} {count + 1 - rank} {name}\n" for rank in range(1, count + 1)]

    for topic, ids in rankings.items():
        lines = map(add, map(spelling.get, ids, ids), line_ends(len(ids)))
        parts.append(f"{topic} Q0 ".join(["", *lines]))
    return "".join(parts).encode(errors="surrogateescape")
