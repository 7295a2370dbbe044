"""Qrels, in TREC's format and NTCIR's."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from assessor.formats.table import FIELD, GAP, INTEGER, NUMBER, Table, number, topic_id
from assessor.formats.textfile import read_bytes
from assessor.pages.urls import escape
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _

UNJUDGED = -1
_TREC = GAP.join(
    [f"(?P<topic>{FIELD})", rf"(?:[Qq]?{NUMBER})", "(?P<id>.+?)", f"(?P<grade>{INTEGER})"]
)
_NTCIR = GAP.join([f"(?P<topic>{FIELD})(?:{GAP}0)?", "(?P<id>.+?)", r"[Ll](?P<grade>\d{1,9})"])


class QrelsLine(NamedTuple):
    line: int
    topic: str
    id: str
    grade: int


def read_qrels(path: Path) -> tuple[list[QrelsLine], list[Note]]:
    """The judged lines, and notes on what was passed over."""
    table = Table(path, read_bytes(path))
    is_ntcir = bool(table.lines and re.fullmatch(_NTCIR, table.lines[-1].text))
    rows = table.rows(_NTCIR if is_ntcir else _TREC, _fault)
    if all(re.search(f"{GAP}{NUMBER}{GAP}{NUMBER}$", row["id"]) for _line, row in rows):
        raise InputError(path, _("This looks like a run, not qrels."))
    table.refuse_extra_column(rows)
    grades = [
        QrelsLine(
            line,
            topic_id(row["topic"]),
            escape(table.id_bytes(row["id"], line)),
            int(number(row["grade"])),
        )
        for line, row in rows
    ]
    if all(re.fullmatch(r"-?\d+\.\d+", grade.id) for grade in grades):
        raise InputError(path, _("This looks like a run, not qrels."))
    return [grade for grade in grades if grade.grade != UNJUDGED], table.notes()


def _fault(fields: list[str]) -> str:
    numeric = [bool(re.fullmatch(NUMBER, field)) for field in fields]
    is_sewm = numeric[1:4] == [True, True, False] and "/" in fields[3]
    if is_sewm or numeric[3:] == [True, True, False]:
        return _("This looks like a run, not qrels.")
    if len(fields) < 4 or not re.fullmatch(f"[Qq]?{NUMBER}", fields[1]):
        return _("A judgment reads “topic 0 id grade” or “topic id L1”.")
    return _("The grade “{value}” is not a whole number.").format(value=fields[-1])


def format_qrels(lines: Iterable[tuple[str, str, int]]) -> bytes:
    return "".join(f"{topic} 0 {doc} {grade}\n" for topic, doc, grade in lines).encode()
