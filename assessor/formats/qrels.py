"""Qrels: a grade for each topic and id."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from assessor.formats.raw_ids import as_submitted, escaped
from assessor.formats.tables.cells import NO_WORDS, YES_WORDS, bare_name, numeric_grade, shown
from assessor.formats.tables.columns import Columns, read_columns, repeats_note
from assessor.formats.tables.layouts import JUDGMENTS, SKIP
from assessor.support.i18n import Note, _, note, plural_note

UNJUDGED = -1


class QrelsLine(Struct, frozen=True, gc=False):
    line: int
    topic: str
    id: str
    grade: int
    raw_id: bytes


class Words(NamedTuple):
    """The grades that words stand for."""

    yes: int = 1
    no: int = 0
    labels: Mapping[str, int] = {}


def read_qrels(
    path: Path, columns: Sequence[str] | None = None, words: Words | None = None
) -> tuple[list[QrelsLine], list[Note]]:
    """Return the judged lines, each once, and notes on what was passed over."""
    return read_columns(path, JUDGMENTS, columns, partial(_judged, words or Words()))


def _judged(words: Words, columns: Columns) -> tuple[list[QrelsLine], list[Note]]:
    topics, ids, grades = columns.topics(), columns.ids().lines(), _grades(columns, words)
    rows = map(QrelsLine, columns.lines.tolist(), topics, escaped(ids).texts(), grades, ids)
    judged: list[QrelsLine] = []
    firsts: dict[str, dict[str, QrelsLine]] = defaultdict(dict)
    repeats, conflicts = [], []
    for row in (row for row in rows if row.grade != UNJUDGED):
        first = firsts[row.topic].setdefault(row.id, row)
        if first is row:
            judged.append(row)
        elif first.grade == row.grade:
            repeats.append((row.line, first.line))
        else:
            conflicts.append((row.line, first.line))
    if conflicts:
        _refuse_conflicts(columns, conflicts)
    columns.faults.refuse_if_any()
    columns.notes += repeats_note(repeats)
    if count := grades.count(UNJUDGED):
        columns.notes.append(
            plural_note(
                "{count} line has no grade, or -1, and counts as unjudged.",
                "{count} lines have no grade, or -1, and count as unjudged.",
                count,
            )
        )
    return judged, columns.notes


def _grades(columns: Columns, words: Words) -> list[int]:
    if "grade" not in columns:
        columns.notes.append(
            note("No column holds a grade, so every line counts as {grade}.", grade=words.yes)
        )
        return [words.yes] * len(columns.lines)
    meanings = dict.fromkeys(YES_WORDS, words.yes) | dict.fromkeys(NO_WORDS, words.no)
    meanings |= {
        bare_name(label): grade for label, grade in words.labels.items() if bare_name(label)
    }
    grades = np.full(len(columns.lines), UNJUDGED)
    for text, rows in columns.groups("grade").items():
        grade = numeric_grade(text) if text else UNJUDGED
        grade = meanings.get(bare_name(text)) if grade is None else grade
        if grade is None:
            reason = _("The grade “{value}” is neither a whole number nor a known label.")
            columns.faults.add_all(columns.lines[rows], reason.format(value=shown(text)))
        else:
            grades[rows] = grade
    return list(grades.tolist())


def _refuse_conflicts(columns: Columns, conflicts: list[tuple[int, int]]) -> None:
    skipped = [columns.texts_at(n) for n, role in enumerate(columns.roles) if role == SKIP]
    others = dict(zip(columns.lines.tolist(), zip(*skipped, strict=True), strict=False))
    for line, first in conflicts:
        reason = _("Line {line} gives this page another grade.")
        if others.get(line) != others.get(first):
            reason = _(
                "Line {line} gives this page another grade, for what may be another subtopic, "
                "round or assessor. A file holds one grade for each topic and page."
            )
        columns.faults.add(line, reason.format(line=first))


def format_qrels(
    lines: Iterable[tuple[str, str, int]], raw_ids: Mapping[str, bytes] | None = None
) -> bytes:
    spelling = as_submitted(raw_ids)
    text = "".join(f"{topic} 0 {spelling.get(doc, doc)} {grade:d}\n" for topic, doc, grade in lines)
    return text.encode(errors="surrogateescape")
