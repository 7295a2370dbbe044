"""Lines of fields as scripts, editors and spreadsheets write them.

Runs, qrels and targets each give a grammar for a line. All else about their spelling is here.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from assessor.formats.textfile import MAX_LINE_BYTES, decode
from assessor.support.errors import InputError
from assessor.support.i18n import _

# Cells are joined by the unit separator, so that one grammar reads them and blanks alike.
_CELL_BREAK = "\x1f"
_BLANKS = " \t\u3000\xa0"
GAP = f"[{_BLANKS}{_CELL_BREAK}]+"
FIELD = f"[^{_BLANKS}{_CELL_BREAK}]+"
INTEGER = r"[-+－−]?\d{1,18}(?:[.,．]0+)?"
NUMBER = r"[-+－−]?(?:(?:\d+(?:[.,．]\d*)?|[.,．]\d+)(?:[eE][-+]?\d+)?|(?i:inf(?:inity)?))"

# One GBK URL among ASCII is taken for Big5, and ids go back to their bytes anyway.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030")
_FIRST_DELIMITER = re.compile(r'(?:"[^"]*"|[^\s,;，；|"]*) *([\t,;，；|])')
_MAX_TITLE_LINES = 8


class Line(NamedTuple):
    number: int
    text: str


def plain(field: str) -> str:
    """A topic id or a number without its full-width spelling."""
    return unicodedata.normalize("NFKC", field).encode(errors="replace").decode()


def number(field: str) -> float:
    return float(plain(field).replace(",", ".").replace("−", "-"))


def delimiter_of(lines: list[str]) -> str | None:
    """The character that ends the first field of most lines, unless that is a blank."""
    matches = map(_FIRST_DELIMITER.match, [line for line in lines[:200] if line.strip()])
    counts = Counter(match[1] if match else None for match in matches)
    return max(counts, key=lambda found: (counts[found], found is not None), default=None)


class Table:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        text, encoding = decode(path, data, _ENCODINGS)
        self._id_encoding = "gb18030" if encoding == "gb18030" else "utf-8"
        if re.match(r"\s*<(top|\?xml|topics|queries|webtrack)", text, re.IGNORECASE):
            raise InputError(path, _("This looks like a topic file."))
        lines = text.split("\n")
        self._delimiter = delimiter_of(lines)
        self.lines = list(self._tidy(lines))
        self.skipped: list[Line] = []
        """The title and header rows that `rows` passed over."""

    def rows(
        self, grammar: str, diagnose: Callable[[list[str]], str]
    ) -> list[tuple[int, re.Match[str]]]:
        """Each line of data with its number. `diagnose` words the fault in a line's fields."""
        pattern = re.compile(grammar)
        rows = []
        for line in self.lines:
            if match := pattern.fullmatch(line.text):
                rows.append((line.number, match))
            elif not rows and len(self.skipped) < _MAX_TITLE_LINES and _is_heading(line.text):
                self.skipped.append(line)
            elif line.text not in (heading.text for heading in self.skipped):
                fields = re.split(GAP, line.text)
                raise InputError(self.path, diagnose([plain(f)[:60] for f in fields]), line.number)
        if not rows:
            first = self.lines[0] if self.lines else Line(1, "")
            fields = [plain(field)[:60] for field in re.split(GAP, first.text)]
            raise InputError(self.path, diagnose(fields), first.number)
        return rows

    def id_bytes(self, field: str, line: int) -> bytes:
        """An id as the bytes that were submitted."""
        first, broken, _rest = field.partition(_CELL_BREAK)
        if broken:
            # A comma in a URL often goes unquoted. Any other break is a column too many.
            if self._delimiter == "\t" or not re.search(r"[/?]", first):
                raise InputError(self.path, _("The line has a column too many."), line)
            field = field.replace(_CELL_BREAK, self._delimiter or "")
        return field.encode(self._id_encoding, "surrogateescape")

    def notes(self) -> list[str]:
        message = _("Line {line} was taken for a heading: {text}")
        return [
            message.format(line=line.number, text=plain(line.text.replace(_CELL_BREAK, " "))[:60])
            for line in self.skipped
        ]

    def _tidy(self, lines: list[str]) -> Iterator[Line]:
        for position, line in enumerate(lines, 1):
            if len(line) > MAX_LINE_BYTES:
                reason = _("The line is longer than the limit of {limit} KB.")
                raise InputError(self.path, reason.format(limit=MAX_LINE_BYTES >> 10), position)
            if "\0" in line:
                raise InputError(self.path, _("The file looks binary, not like text."), position)
            if self._delimiter:
                line = _CELL_BREAK.join(filter(None, self._cells(line, self._delimiter)))
            elif line.startswith('"') and line.endswith('"') and line.count('"') == 2:
                line = line[1:-1]
            line = line.strip(_BLANKS)
            if line and not line.startswith("#"):
                yield Line(position, line)

    @staticmethod
    def _cells(line: str, delimiter: str) -> Iterator[str]:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        return (cell.strip(_BLANKS) for cell in cells)


def _is_heading(text: str) -> bool:
    """A faulty first line of data must not pass for a title."""
    fields = re.split(GAP, text)
    numbers = sum(bool(re.fullmatch(NUMBER, field)) for field in fields)
    starts_with_topic = re.fullmatch(r"\d{1,3}|\d{5,}|[A-Za-z]{2}[\d-]{1,8}", fields[0])
    return "://" not in text and numbers < 2 and not starts_with_topic
