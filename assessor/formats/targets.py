"""Navigation targets: lines of `topic url [home|named]`."""

import re
from pathlib import Path
from typing import NamedTuple

from assessor.formats.table import FIELD, GAP, NUMBER, Table, topic_id
from assessor.formats.textfile import read_bytes
from assessor.pages.urls import escape
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _

KINDS = ("home", "named")
# A topic's id holds a digit, which tells a line of data from a header.
_LINE = (
    rf"(?=\S*?\d)(?P<topic>{FIELD}){GAP}(?=\S*[\d./])(?P<id>.+?)"
    rf"(?:{GAP}(?P<kind>(?i:{'|'.join(KINDS)})))?"
)


class TargetLine(NamedTuple):
    line: int
    topic: str
    id: str
    kind: str


def read_targets(path: Path) -> tuple[list[TargetLine], list[Note]]:
    """The targets, and notes on what was passed over."""
    table = Table(path, read_bytes(path))
    targets = []
    for line, row in table.rows(
        _LINE, lambda _fields: _("A target reads “topic url [home|named]”.")
    ):
        if re.match(f"[Qq]?{NUMBER}{GAP}", row["id"]):
            raise InputError(path, _("This looks like a run or qrels, not targets."), line)
        if re.search(f"(/|html?){GAP}", row["id"]) and _ends_in_a_word(row["id"]):
            raise InputError(path, _("Only “home” or “named” may follow the URL."), line)
        found = escape(table.id_bytes(row["id"], line))
        targets.append(TargetLine(line, topic_id(row["topic"]), found, (row["kind"] or "").lower()))
    return targets, table.notes()


def _ends_in_a_word(text: str) -> bool:
    return bool(re.search(GAP, re.split("[./=&?]", text)[-1]))
