"""Topic files: TREC's `<top>` blocks, TREC Web and NTCIR XML, and tables."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast
from xml.sax.saxutils import escape, unescape

from lxml import etree

from assessor.formats.header import column_name
from assessor.formats.table import NUMBER, delimiter_of, is_comment, topic_id
from assessor.formats.textfile import decode, read_bytes
from assessor.pages.content import squeeze
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _, note

MAX_TOPIC_FILE_BYTES = 8 * 2**20

_NAMES = {
    "id": "id num number no qid topic topicid queryid 编号 序号 主题号 主题编号 編號 序號 主題編號",
    "title": "title query content text 标题 查询 查询词 主题 標題 查詢 主題",
    "description": "desc description 描述 说明 說明",
    "narrative": "narr narrative 叙述 敘述",
}
_FIELD_OF = {name: field for field, names in _NAMES.items() for name in names.split()}
_TOP = re.compile(r"<\s*top\s*>", re.IGNORECASE)
_TAG = re.compile(
    r"<\s*(/?(?:top|num|title|desc|narr|dom|con|def|fac|smry|head))\s*>", re.IGNORECASE
)
_LABEL = re.compile(
    r"^(?:number|topic|title|description|narrative|编号|标题|描述)\s*[:：]\s*", re.IGNORECASE
)
_QUOTES = {"&quot;": '"', "&apos;": "'"}
_TOPIC_ID = re.compile(r"[A-Za-z_.-]*\d[\w.-]*", re.ASCII)


class TopicText(NamedTuple):
    id: str
    title: str
    description: str = ""
    narrative: str = ""


_Found = tuple[int, dict[str, str]]
"""A topic's line number and its fields."""


def read_topics(path: Path) -> tuple[list[TopicText], list[Note]]:
    """The topics, and notes on what was assumed."""
    text, encoding = decode(path, read_bytes(path, MAX_TOPIC_FILE_BYTES))
    if broken := re.search("[\0\ud800-\udfff]", text):
        reason = _("The text is not valid {encoding}. Save the file as UTF-8.")
        raise InputError(path, reason.format(encoding=encoding), _line_at(text, broken.start()))
    notes: list[Note] = []
    if encoding.startswith("big5"):  # a few words of GBK can pass for it
        notes.append(note("The file was read as Big5. If its titles look wrong, save it as UTF-8."))
    if _TOP.search(text):
        found = list(_from_top_blocks(path, text))
    elif text.lstrip().startswith("<"):
        found = list(_from_xml(path, text))
    else:
        found = list(_from_table(path, text, notes))
    if not found:
        raise InputError(path, _("No topic was found in the file."))
    if not any(fields.get("id", "").strip() for _line, fields in found):
        notes.append(note("The topics have no numbers, so they were numbered in order from 1."))
        found = [(line, fields | {"id": str(n)}) for n, (line, fields) in enumerate(found, 1)]
    topics: dict[str, TopicText] = {}
    for line, fields in found:
        topic = _checked(path, line, fields)
        if topics.setdefault(topic.id, topic) != topic:
            raise InputError(path, _("Topic {topic} is given twice.").format(topic=topic.id), line)
    return list(topics.values()), notes


def _checked(path: Path, line: int, fields: dict[str, str]) -> TopicText:
    name, title, description, narrative = (squeeze(fields.get(each, "")) for each in _NAMES)
    if not name:
        raise InputError(path, _("This topic has no number, though others have one."), line)
    name = topic_id(name)
    if not re.fullmatch(r"\w[\w.:/-]*", name):
        raise InputError(path, _("“{value}” cannot be a topic's id.").format(value=name[:60]), line)
    if not title:  # TREC's named-page topics have their query in <desc>
        title, description = description, ""
    if not title:
        raise InputError(path, _("Topic {topic} has no title.").format(topic=name), line)
    return TopicText(name, title, description, narrative)


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _from_top_blocks(path: Path, text: str) -> Iterator[_Found]:
    before, *parts = _TAG.split(text)
    line = start = 1 + before.count("\n")
    fields: dict[str, str] = {}
    for tag, content in zip(parts[::2], parts[1::2], strict=True):
        name = None if tag.lower() == "top" else _FIELD_OF.get(tag.lower())
        if tag.lower() in ("top", "/top") and fields:
            yield start, fields
            fields = {}
        if name in fields:
            raise InputError(path, _("A topic has this field twice. Is a <top> missing?"), line)
        if name:
            start = start if fields else line
            fields[name] = unescape(_LABEL.sub("", content.strip()), _QUOTES)
        line += content.count("\n")
    if fields:
        yield start, fields


def _from_xml(path: Path, text: str) -> Iterator[_Found]:
    # libxml2 bounds nesting and the expansion of entities; none is fetched from outside.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", no_network=True)  # type: ignore[arg-type]
    try:
        root = etree.fromstring(text.strip().encode(), parser)
    except etree.XMLSyntaxError as error:
        reason = _("The XML is malformed: {reason}").format(reason=error.msg)
        raise InputError(path, reason, error.lineno) from error
    for element in root.iter(etree.Element):
        children = [
            (
                _FIELD_OF.get(etree.QName(child).localname.lower()),
                "".join(map(str, child.itertext())),
            )
            for child in element.iterchildren(etree.Element)
            if child.find("*") is None
        ]
        if any(name in ("title", "description") for name, _text in children):
            attributes = [(_FIELD_OF.get(str(k).lower()), str(v)) for k, v in element.items()]
            fields = {name: found for name, found in attributes + children if name}
            yield cast(int, element.sourceline), fields


def _from_table(path: Path, text: str, notes: list[Note]) -> Iterator[_Found]:
    columns: list[str | None] = list(_NAMES)
    rows = list(_table_rows(path, text))
    _refuse_other_tables(path, rows)
    has_started = False
    has_header = False
    is_unquoted = _is_unquoted(rows)
    for line, cells, delimiter in rows:
        names = [_FIELD_OF.get(column_name(cell)) for cell in cells]
        if "id" in names and "title" in names:
            columns, has_header, has_started = names, True, True
            continue
        if not has_header and delimiter != "\t" and len(cells) > 2 and is_unquoted:
            cells = [cells[0], delimiter.join(cells[1:])]
        fields = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
        is_topic = _TOPIC_ID.fullmatch(topic_id(cells[0].strip())) and "".join(cells[1:]).strip()
        if has_started or is_topic:
            has_started = True
            yield line, fields
        else:
            text = squeeze(" ".join(cells))[:60]
            notes.append(note("Line {line} was taken for a heading: {text}", line=line, text=text))


_Row = tuple[int, list[str], str]


def _table_rows(path: Path, text: str) -> Iterator[_Row]:
    lines = text.split("\n")
    delimiter = delimiter_of(lines)
    if delimiter is None:
        split = (re.split(r"\s*[:：]\s*|\s+", line.strip(), maxsplit=1) for line in lines)
        rows = list(enumerate(split, 1))
    else:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            if delimiter != "\t":
                reason = _("A quotation mark is not closed.")
                raise InputError(path, reason, reader.line_num) from error
            rows = []
        # Scripts write tabs without quoting, and a query may start with a quotation mark.
        if delimiter == "\t" and (not rows or any(map(_swallows_a_row, rows))):
            rows = [(n, line.split("\t")) for n, line in enumerate(lines, 1)]
    rows = [(n, cells) for n, cells in rows if "".join(cells).strip() and not is_comment(cells[0])]
    indent = min(
        (next(i for i, c in enumerate(cells) if c.strip()) for _n, cells in rows), default=0
    )
    return ((line, cells[indent:], delimiter or " ") for line, cells in rows)


def _swallows_a_row(row: tuple[int, list[str]]) -> bool:
    return any("\t" in cell.partition("\n")[2] for cell in row[1])


def _is_unquoted(rows: list[_Row]) -> bool:
    """A spreadsheet writes rows of one width, so a longer row has a comma in its title."""
    return any(len(cells) == 2 for _line, cells, _delimiter in rows)


def _refuse_other_tables(path: Path, rows: list[_Row]) -> None:
    other = re.compile(
        r"https?://|\S+\.\S+ (home|named)$"
        rf"|[Qq]?{NUMBER} (\S+ {NUMBER}( |$)|{NUMBER} \S+$)"
    )
    matching = sum(bool(other.match(squeeze(" ".join(cells[1:])))) for _n, cells, _d in rows)
    if 2 * matching > len(rows):
        raise InputError(path, _("This looks like a run, qrels or targets, not topics."))


def format_topics(topics: list[TopicText]) -> bytes:
    return "".join(
        f"<top>\n<num> Number: {topic.id}\n<title> {escape(topic.title)}\n"
        f"<desc> Description:\n{escape(topic.description)}\n"
        f"<narr> Narrative:\n{escape(topic.narrative)}\n</top>\n\n"
        for topic in topics
    ).encode()
