"""Text whose cells are parted by blanks, tabs, commas, semicolons, bars or colons."""

import codecs
import csv
import io
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from assessor.formats.tables.cells import NUMBER, SPREADSHEET_ERROR
from assessor.formats.tables.table import BLANKS, Buffer, Table
from assessor.support.errors import InputError
from assessor.support.i18n import _, note

MAX_LINE_BYTES = 64 * 2**10
_SAMPLED_LINES, _SAMPLED_BYTES = 60, 2**18
_AFTER_FIRST_CELL = re.compile(r'(?:"(?:[^"]|"")*+"|[^\s,;，；|"]*+) *+([\t,;，；|])')
_AFTER_NUMBER = re.compile(r"[^\s:：、]*\d *([:：、])")
_SAFE_IN_ANY_ENCODING = "\t,;:"
_UNQUOTED = "\t：、"
_EXCEL_HINT = re.compile(rb'"?sep=.\"?(?=\n)')


def read_delimited(path: Path, data: bytes, encoding: str | None, holds_prose: bool) -> Table:
    """Split text with LF line ends. Prose, as topics are, may have blanks in any cell."""
    if b"\0" in data:
        raise InputError(path, _("The file looks binary, not like text."))
    if hint := _EXCEL_HINT.match(data):
        data = data[hint.end() :]
    buffer = Buffer(data, encoding)
    lines = _sample(data, buffer)
    delimiter = _delimiter_of(lines, holds_prose)
    if delimiter == BLANKS and not holds_prose and _start_with_quotes(lines):
        table = _read_quoted(path, buffer, BLANKS)
    elif delimiter == BLANKS:
        table = Table.split_at_blanks(path, buffer)
    elif delimiter in _SAFE_IN_ANY_ENCODING and (b'"' not in data or delimiter == ":"):
        table = Table.split_at(path, buffer, delimiter)
    else:
        table = _read_quoted(path, buffer, delimiter)
    if table.delimiter != BLANKS and not holds_prose and _is_one_column(table):
        table = _split_again(table)
    _check_lengths(table)
    return _without_comments(table)


def with_line_feeds(data: bytes) -> bytes:
    """Even out line ends, and drop byte-order marks and the Ctrl+Z with which DOS ends a file."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.isascii():
        data = re.sub(codecs.BOM_UTF8 + rb"(?<![^\n]...)", b"", data)
    return data.removesuffix(b"\x1a")


def _sample(data: bytes, buffer: Buffer) -> list[str]:
    """Return the first lines of content. Only their starts matter, so most need no decoding."""
    lines = [
        line
        for line in data[:_SAMPLED_BYTES].split(b"\n", 4 * _SAMPLED_LINES)[: 4 * _SAMPLED_LINES]
        if line.strip() and not line.startswith(b"#")
    ]
    return [
        line.decode("latin-1") if re.match(rb"[!-~]+[ \t]", line) else buffer.text(line)
        for line in lines[:_SAMPLED_LINES]
    ]


def _delimiter_of(lines: list[str], holds_prose: bool) -> str:
    """Return the character that ends the first cell of most lines."""
    counts = Counter(_first_delimiter(line, holds_prose) for line in lines)
    delimiter = max(counts, key=lambda found: (counts[found], found != BLANKS), default=BLANKS)
    # Where the first cell holds words, a character that parts all lines alike is the sign.
    for character in "\t,;":
        unquoted = Counter(re.sub(r'"[^"]*"', "", line).count(character) for line in lines)
        parts_all = len(unquoted) == 1 and 0 not in unquoted
        has_header = len(lines) > 1 and not re.search(r"\d", lines[0])
        if delimiter == BLANKS and parts_all and (has_header or character == "\t"):
            delimiter = character
    if delimiter == "\t" and not holds_prose and _mixes_tabs_and_spaces(lines):
        return BLANKS
    return delimiter


def _first_delimiter(line: str, holds_prose: bool) -> str:
    found = _AFTER_FIRST_CELL.match(line)
    if holds_prose and not (found and found[1] == "\t") and (colon := _AFTER_NUMBER.match(line)):
        found = found if found and found.end() < colon.end() else colon
    return found[1] if found else BLANKS


def _mixes_tabs_and_spaces(lines: list[str]) -> bool:
    """Tell whether tabs are only blanks, as they are to trec_eval. A header would part by them."""
    rows = [[cell.split() for cell in line.split("\t")] for line in lines]
    if not re.search(r"\d", lines[0]) and len(rows[0]) > 1:
        return False
    mixed = sum(
        any(len(words) > 1 and (words[0] == "Q0" or NUMBER.fullmatch(words[0])) for words in row)
        or any(len(words) > 1 and NUMBER.fullmatch(words[1]) for words in row)
        for row in rows
    )
    is_aligned = len({len(row) for row in rows}) > len({sum(map(bool, row)) for row in rows})
    return is_aligned or 2 * mixed > len(rows)


def _start_with_quotes(lines: list[str]) -> bool:
    return any(line.startswith('"') for line in lines)


def _read_quoted(path: Path, buffer: Buffer, delimiter: str) -> Table:
    text = buffer.text(buffer.data[1 : buffer.data.rindex(b"\n")])
    rows = _csv_rows(path, text, delimiter)
    table = Table.of_rows(path, rows, encoding=buffer.encoding)
    return table if delimiter == BLANKS else replace(table, delimiter=delimiter)


def _csv_rows(path: Path, text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    may_pad = f'{delimiter} "' in text or delimiter == BLANKS
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=may_pad, strict=True
    )
    rows: list[tuple[int, list[str]]] = []
    line = 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if delimiter not in _UNQUOTED:
            raise InputError(path, _("A quotation mark is not closed."), line) from error
        rows = []
    # Scripts write tabs without quoting, and a query may start with a quotation mark.
    swallows_a_row = any(
        delimiter in cell.partition("\n")[2] for _line, row in rows for cell in row
    )
    if delimiter in _UNQUOTED and (not rows or swallows_a_row):
        return [(number, each.split(delimiter)) for number, each in enumerate(text.split("\n"), 1)]
    return rows


def _is_one_column(table: Table) -> bool:
    return 0 < len(table) == (table.starts < table.ends).sum()


def _split_again(table: Table) -> Table:
    """Read lines that were pasted whole into one column of a spreadsheet."""
    is_filled = table.starts < table.ends
    lines = table.buffer.slices(table.starts[is_filled], table.ends[is_filled]).lines()
    buffer = Buffer(lines.data, table.buffer.encoding)
    split = Table.split_at_blanks(table.path, buffer)
    return replace(split, lines=table.lines[split.lines - 1])


def _check_lengths(table: Table) -> None:
    lengths = table.ends.take(table.first + table.widths - 1) - table.starts.take(table.first)
    if len(long := np.flatnonzero(lengths > MAX_LINE_BYTES)):
        reason = _("The line is longer than the limit of {limit} KB.")
        line = int(table.lines[long[0]])
        raise InputError(table.path, reason.format(limit=MAX_LINE_BYTES >> 10), line)


def _without_comments(table: Table) -> Table:
    if b"#" not in table.buffer.data:
        return table
    is_comment = table.buffer.codes[table.starts[table.first]] == ord("#")
    for row in np.flatnonzero(is_comment).tolist():
        is_comment[row] = not SPREADSHEET_ERROR.match(table.row(row)[0])
    kept = table[~is_comment]
    if table.delimiter != BLANKS and len(kept):
        # A row of full width may well be data, such as a query that is a hashtag.
        for line in table.lines[is_comment & (table.widths == kept.widths[-1])][:5].tolist():
            kept = kept.with_note(note("Line {line} was taken for a comment.", line=line))
    return kept
