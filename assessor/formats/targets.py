"""Targets: the page that each topic seeks, and whether it is a home page or a named one."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from assessor.formats.tables.cells import KINDS, shown
from assessor.formats.tables.columns import Columns, read_columns
from assessor.formats.tables.layouts import TARGETS
from assessor.pages.urls import escape
from assessor.support.i18n import Note, _


class TargetLine(NamedTuple):
    line: int
    topic: str
    id: str
    kind: str
    raw_id: bytes


def read_targets(
    path: Path, columns: Sequence[str] | None = None
) -> tuple[list[TargetLine], list[Note]]:
    """Return the targets, and notes on what was passed over."""
    return read_columns(path, TARGETS, columns, _targets)


def _targets(columns: Columns) -> tuple[list[TargetLine], list[Note]]:
    lines, topics, ids = columns.lines.tolist(), columns.topics(), list(columns.ids())
    kinds = columns.texts("kind")
    for line, kind in zip(lines, kinds, strict=True):
        if kind.lower() not in (*KINDS, ""):
            reason = _("The kind is “{value}”, and must be “home” or “named”.")
            columns.faults.add(line, reason.format(value=shown(kind)))
    columns.faults.refuse_if_any()
    targets = map(TargetLine, lines, topics, map(escape, ids), map(str.lower, kinds), ids)
    return list(targets), columns.notes
