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

from assessor.formats.header import arrangement
from assessor.formats.textfile import MAX_LINE_BYTES, decode
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _, note

# Cells are joined by the unit separator, so that one grammar reads them and blanks alike.
_CELL_BREAK = "\x1f"
WIDE_BLANKS = "\u3000\xa0"
_BLANKS = f" \t{WIDE_BLANKS}"
# Gaps and fields are taken whole, which keeps every grammar linear on any line.
GAP = f"(?<![{_BLANKS}{_CELL_BREAK}])[{_BLANKS}{_CELL_BREAK}]++"
FIELD = f"[^{_BLANKS}{_CELL_BREAK}]++"
# “1,000” and “1.000” may be one or a thousand, so they are not whole numbers here.
INTEGER = r"[-+－−]?\d{1,15}(?:[.,．](?!000(?!0))0+)?(?:[eE]\+?00?)?"
NUMBER = r"[-+－−]?(?:(?:\d+(?:[.,．]\d*)?|[.,．]\d+)(?:[eE][-+]?\d+)?|(?ai:inf(?:inity)?))"

# One GBK URL among ASCII is taken for Big5, and ids go back to their bytes anyway.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030")
_FIRST_DELIMITER = re.compile(r'(?:"[^"]*"|[^\s,;，；|"]*) *([\t,;，；|])')
_MAX_TITLE_LINES = 8
_SPREADSHEET_WHOLE = re.compile(r"\d{1,9}[.,]0{1,2}|\d(?:[.,]\d{1,8})?E\+0\d")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0)!)")


class Line(NamedTuple):
    number: int
    text: str


Row = tuple[int, re.Match[str]]
"""A line's number, and its match with a grammar."""


def plain(field: str) -> str:
    """A field without its full-width spelling."""
    return unicodedata.normalize("NFKC", field).encode(errors="replace").decode()


def number(field: str) -> float:
    return float(plain(field).replace(",", ".").replace("−", "-"))


def topic_id(field: str) -> str:
    """Also without the decimals that a spreadsheet gives a whole number."""
    field = plain(field)
    is_whole = _SPREADSHEET_WHOLE.fullmatch(field) and number(field).is_integer()
    return str(int(number(field))) if is_whole else field


def is_comment(line: str) -> bool:
    return line.startswith("#") and not _SPREADSHEET_ERROR.match(line)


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
        self._widths: set[int] = set()
        self.skipped: list[Line] = []
        """The title and header rows that `rows` passed over."""
        self.lines = list(self._tidy(lines))

    def rows(self, grammar: str, diagnose: Callable[[list[str]], str]) -> list[Row]:
        """Each line of data with its number. `diagnose` words the fault in a line's fields."""
        pattern = re.compile(grammar)
        rows = []
        for line in self.lines:
            if match := pattern.fullmatch(line.text):
                rows.append((line.number, match))
            elif not rows and len(self.skipped) < _MAX_TITLE_LINES and _is_heading(line.text):
                self.skipped.append(line)
            elif line.text not in (heading.text for heading in self.skipped):
                raise InputError(self.path, diagnose(_shown_fields(line)), line.number)
        if not rows:
            first = self.lines[0] if self.lines else Line(1, "")
            raise InputError(self.path, diagnose(_shown_fields(first)), first.number)
        return rows

    def refuse_extra_column(self, rows: list[Row]) -> None:
        """A URL may hold a blank or a comma, but not every URL of a file."""
        if len(rows) > 2 and all(re.search(GAP, row["id"]) for _line, row in rows):
            raise InputError(self.path, _("The line has a column too many."), rows[0][0])

    def id_bytes(self, field: str, line: int) -> bytes:
        """An id as the bytes that were submitted."""
        first, broken, _rest = field.partition(_CELL_BREAK)
        if broken:
            # A comma in a URL often goes unquoted. Any other break is a column too many.
            # A spreadsheet, whose rows are all of one width, would have quoted the comma.
            if self._delimiter == "\t" or len(self._widths) == 1 or not re.search("[/?]", first):
                raise InputError(self.path, _("The line has a column too many."), line)
            field = field.replace(_CELL_BREAK, self._delimiter or "")
        return field.encode(self._id_encoding, "surrogateescape")

    def notes(self) -> list[Note]:
        return [
            note(
                "Line {line} was taken for a heading: {text}",
                line=line.number,
                text=plain(line.text.replace(_CELL_BREAK, " "))[:60],
            )
            for line in self.skipped
        ]

    def _tidy(self, lines: list[str]) -> Iterator[Line]:
        header: list[str] = []
        columns: list[int | str] = []
        for position, line in enumerate(lines, 1):
            self._check(line, position)
            cells = self._cells(line)
            text = _join(cells)
            if not text or is_comment(text):
                continue
            if text.startswith("#"):
                raise InputError(self.path, _("A cell holds a spreadsheet's error."), position)
            if not columns and position <= _MAX_TITLE_LINES:
                header, columns = cells, arrangement(cells)
            if columns and len(cells) == len(header):
                text = _join([cells[each] if isinstance(each, int) else each for each in columns])
            elif columns and not _is_in_order(columns, len(header)):
                reason = _("The line has {count} columns, and the header has {expected}.")
                counts = {"count": len(cells), "expected": len(header)}
                raise InputError(self.path, reason.format(**counts), position)
            self._widths.add(len(cells))
            if text:
                yield Line(position, text)

    def _check(self, line: str, position: int) -> None:
        if len(line) > MAX_LINE_BYTES:
            reason = _("The line is longer than the limit of {limit} KB.")
            raise InputError(self.path, reason.format(limit=MAX_LINE_BYTES >> 10), position)
        if "\0" in line:
            raise InputError(self.path, _("The file looks binary, not like text."), position)

    def _cells(self, line: str) -> list[str]:
        cells = [line]
        if self._delimiter:
            cells = next(csv.reader(cells, delimiter=self._delimiter, skipinitialspace=True), [])
        elif line.startswith('"') and line.endswith('"') and line.count('"') == 2:
            cells = [line[1:-1]]
        return [cell.strip(_BLANKS) for cell in cells]


def _shown_fields(line: Line) -> list[str]:
    return [plain(field)[:60] for field in re.split(GAP, line.text)]


def _join(cells: list[str]) -> str:
    return _CELL_BREAK.join(filter(None, cells))


def _is_in_order(columns: list[int | str], width: int) -> bool:
    return len(columns) == width and all(
        isinstance(c, str) or c == n for n, c in enumerate(columns)
    )


def _is_heading(text: str) -> bool:
    """A faulty first line of data must not pass for a title."""
    fields = re.split(GAP, text)
    numbers = sum(bool(re.fullmatch(NUMBER, field)) for field in fields)
    starts_with_topic = re.fullmatch(r"\d{1,3}|\d{5,}|[A-Za-z]{2}[\d-]{1,8}", fields[0])
    return "://" not in text and numbers < 2 and not starts_with_topic
