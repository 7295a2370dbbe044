"""From a file to a table: choosing the source, and setting the headings apart from the data."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from assessor.formats.tables import json_records, tagged
from assessor.formats.tables.cells import NO_WORDS, YES_WORDS, bare_name, number, plain, shown
from assessor.formats.tables.delimited import read_delimited, with_line_feeds
from assessor.formats.tables.layouts import Kind
from assessor.formats.tables.shapes import TOPIC_NUMBER
from assessor.formats.tables.table import BLANKS, Table
from assessor.formats.textfile import decode, read_bytes
from assessor.pages.decoding import CHINESE, SHORT_TEXT_ENCODINGS, UNICODE, encodings_of
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _, note

MAX_TOPIC_FILE_BYTES = 8 * 2**20
MAX_HEADINGS = 8
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w-]+)""")
# As in browsers, a declared encoding stands for the larger one that is in real use.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "iso8859-1": "cp1252"}
_CHINESE_BYTES = re.compile(rb"[\xa1-\xfe]{6}")
_FENCED = re.compile(rb"```\w*+(?=\n)")
_COMMENTS_ABOVE = re.compile(rb"(?:\s*+(?://|#)[^\n]*+\n)++(?=\s*+[\[{<])")
_STARTS_WITH_TOPIC = re.compile(r"\d{1,3}|\d{5,}|[A-Za-z]{1,2}[\d-]{1,8}")


def read_table(path: Path, kind: Kind, language: str = "", columns: Sequence[str] = ()) -> Table:
    """Return the rows of data, under their header if they have one."""
    notes: list[Note] = []
    if kind.holds_prose:
        text, notes = _read_prose(path, language)
        data, encoding = text.encode(), "utf-8"
    else:
        data, encoding = read_bytes(path), None
        if b"\0" in data:  # UTF-16, or no text at all
            text = decode(path, data, SHORT_TEXT_ENCODINGS)[0]
            data, encoding = text.encode(errors="replace"), "utf-8"
        data = with_line_feeds(data)
    data = _without_wrapping(data)
    if tagged.SIGNATURE.match(data):
        if not kind.holds_prose:
            raise InputError(path, _("This looks like a topic file."))
        table = tagged.read_tagged(path, data.decode())
    elif json_records.SIGNATURE.match(data):
        table = json_records.read_json(path, _json_text(path, data), kind.holds_prose)
    else:
        table = read_delimited(path, data, encoding, kind.holds_prose)
    if not len(table):
        raise InputError(path, _("The file holds no rows of data."))
    if not table.header:
        table = _without_headings(table, kind, are_titles=list(columns) == ["title"])
    return replace(table, notes=(*notes, *table.notes)).without_empty_columns()


def _without_wrapping(data: bytes) -> bytes:
    """Blank out a Markdown fence around the text, and comments above JSON or tags."""
    if fenced := _FENCED.match(data):
        data = data[fenced.end() :].rstrip().removesuffix(b"```")
    if comments := _COMMENTS_ABOVE.match(data):
        data = b"\n" * comments[0].count(b"\n") + data[comments.end() :]
    return data


def _json_text(path: Path, data: bytes) -> str:
    return data.decode() if data.isascii() else decode(path, data, SHORT_TEXT_ENCODINGS)[0]


def _read_prose(path: Path, language: str) -> tuple[str, list[Note]]:
    data = read_bytes(path, MAX_TOPIC_FILE_BYTES)
    declared = _declared_encoding(data)
    usual = encodings_of(language) if language else (*encodings_of(CHINESE), "cp1252")
    text, encoding = decode(path, data, (*UNICODE, declared) if declared else usual)
    if encoding == "cp1252" and not (language or declared) and _CHINESE_BYTES.search(data):
        text, encoding = decode(path, data)  # any bytes pass for cp1252, damaged Chinese too
    if broken := re.search("[\0\ud800-\udfff]", text):
        reason = _("The text is not valid {encoding}. Save the file as UTF-8.")
        line = text.count("\n", 0, broken.start()) + 1
        raise InputError(path, reason.format(encoding=encoding), line)
    if declared or data.isascii() or encoding in (*UNICODE, encodings_of(language)[len(UNICODE)]):
        return text, []
    # A few words in one encoding can pass for another.
    doubt = note(
        "The file was read as {encoding}. If its titles look wrong, save it as UTF-8.",
        encoding=encoding,
    )
    return text, [doubt]


def _declared_encoding(data: bytes) -> str:
    if found := _DECLARED_ENCODING.match(data):
        with suppress(LookupError):
            name = codecs.lookup(found[1].decode()).name
            name = _SUPERSETS.get(name, name)
            if name.startswith("iso8859") or name in encodings_of("any")[len(UNICODE) :]:
                return name
            return {"shift_jis": "cp932", "euc_jp": "euc_jis_2004", "euc_kr": "cp949"}.get(name, "")
    return ""


def _without_headings(table: Table, kind: Kind, are_titles: bool) -> Table:
    """Take off the header, and the titles above it. Files that were joined repeat both."""
    width = int(np.bincount(table.widths).argmax())
    top = [table.row(row, sketched=True) for row in range(min(len(table), MAX_HEADINGS + 1))]
    is_free_text = kind.holds_prose and table.delimiter == BLANKS
    filled = max(sum(map(bool, cells)) for cells in top[-3:])
    usual = 0 if is_free_text else min(width, filled)
    count = next((n for n, cells in enumerate(top) if not _is_heading(cells, usual)), None)
    named = [n for n, cells in enumerate(top[:count]) if _is_header(cells, kind, is_free_text)]
    numbered = sum(map(_is_numbered, table.texts(0))) if is_free_text else len(table)
    if are_titles or 2 * numbered <= len(table) - len(named):
        count = None
    position = named[-1] if named else None
    if named and (count is None or len(top[named[-1] + 1 : count]) > 1 or kind.holds_prose):
        count = named[-1] + 1
    if not count:
        return table
    if position is None and table.delimiter != BLANKS and sum(map(bool, top[count - 1])) > 1:
        position = count - 1 if len(top[count - 1]) == width else None
    body = _without_repeats(table[count:], top[:count])
    if not len(body):
        raise InputError(table.path, _("The file holds no rows of data."))
    # Between blanks, a name of two words would shift all the others.
    if position is not None and (usual in (0, len(top[position])) or table.delimiter != BLANKS):
        body = replace(body, header=tuple(map(shown, top[position])))
    for row in range(count):
        if not (body.header and row in named):
            line, text = int(table.lines[row]), shown(" ".join(top[row]))
            body = body.with_note(
                note("Line {line} was taken for a heading: {text}", line=line, text=text)
            )
    return body


def _is_numbered(cell: str) -> bool:
    return bool(TOPIC_NUMBER.fullmatch(plain(cell)))


def _is_header(cells: list[str], kind: Kind, is_free_text: bool) -> bool:
    if is_free_text:
        return all(map(kind.role_named, cells))
    return len(kind.columns_named(cells)) >= min(2, len(cells))


def _is_heading(cells: list[str], usual_width: int) -> bool:
    """A faulty first line of data must not pass for a title."""
    cells = [plain(cell) for cell in cells if cell]
    numbers = sum(number(cell) is not None for cell in cells)
    if numbers > 1 or "://" in "".join(cells) or _STARTS_WITH_TOPIC.fullmatch(cells[0]):
        return False
    if usual_width not in (0, len(cells)):
        return True
    has_grade = bare_name(cells[-1]) in (YES_WORDS | NO_WORDS) - {"relevant", "no"}
    return not (_is_numbered(cells[0]) or (usual_width and (numbers or has_grade)))


def _without_repeats(body: Table, headings: list[list[str]]) -> Table:
    starts = {cells[0].encode(body.buffer.encoding, "surrogateescape") for cells in headings}
    firsts = body.buffer.slices(*body.places(0, 0))
    is_kept = ~np.isin(firsts.lengths, list(map(len, starts)))
    for row, first in firsts.numbered(np.flatnonzero(~is_kept)):
        is_kept[row] = first not in starts or body.row(row) not in headings
    return body[is_kept]
