"""Topic files: TREC's `<top>` blocks, TREC Web and NTCIR XML, and tables."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast
from xml.sax.saxutils import escape, unescape

from lxml import etree

from assessor.formats.table import NUMBER, delimiter_of, plain
from assessor.formats.textfile import decode, read_bytes
from assessor.pages.content import squeeze
from assessor.support.errors import InputError
from assessor.support.i18n import _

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
_TOPIC_ID = re.compile(r"[A-Za-z_.-]*\d[\w.-]*", re.ASCII)


class TopicText(NamedTuple):
    id: str
    title: str
    description: str = ""
    narrative: str = ""


_Found = tuple[int, dict[str, str]]
"""A topic's line number and its fields."""


def read_topics(path: Path) -> tuple[list[TopicText], list[str]]:
    """The topics, and notes on what was assumed."""
    text, encoding = decode(path, read_bytes(path, MAX_TOPIC_FILE_BYTES))
    if broken := re.search("[\0\ud800-\udfff]", text):
        reason = _("The text is not valid {encoding}. Save the file as UTF-8.")
        raise InputError(path, reason.format(encoding=encoding), _line_at(text, broken.start()))
    if _TOP.search(text):
        found = list(_from_top_blocks(path, text))
    elif text.lstrip().startswith("<"):
        found = list(_from_xml(path, text))
    else:
        found = list(_from_table(path, text))
    if not found:
        raise InputError(path, _("No topic was found in the file."))
    notes = []
    if not any(fields.get("id", "").strip() for _line, fields in found):
        notes.append(_("The topics have no numbers, so they were numbered in order from 1."))
        found = [(line, fields | {"id": str(n)}) for n, (line, fields) in enumerate(found, 1)]
    topics: dict[str, TopicText] = {}
    for line, fields in found:
        topic = _checked(path, line, fields)
        if topics.setdefault(topic.id, topic) != topic:
            raise InputError(path, _("Topic {topic} is given twice.").format(topic=topic.id), line)
    return list(topics.values()), notes


def _checked(path: Path, line: int, fields: dict[str, str]) -> TopicText:
    topic_id, title, description, narrative = (squeeze(fields.get(name, "")) for name in _NAMES)
    if not topic_id:
        raise InputError(path, _("This topic has no number, though others have one."), line)
    topic_id = plain(topic_id)
    if not re.fullmatch(r"\w[\w.:/-]*", topic_id):
        raise InputError(path, _("“{value}” cannot be a topic's id.").format(value=topic_id), line)
    if not title:  # TREC's named-page topics have their query in <desc>
        title, description = description, ""
    if not title:
        raise InputError(path, _("Topic {topic} has no title.").format(topic=topic_id), line)
    return TopicText(topic_id, title, description, narrative)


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
            fields[name] = unescape(_LABEL.sub("", content.strip()))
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


def _from_table(path: Path, text: str) -> Iterator[_Found]:
    columns: list[str | None] = list(_NAMES)
    rows = list(_table_rows(path, text))
    _refuse_other_tables(path, rows)
    has_header = has_data = False
    for line, cells, delimiter in rows:
        names = [_FIELD_OF.get(re.sub(r"[\W_]", "", cell.lower())) for cell in cells]
        if "id" in names and "title" in names:
            columns, has_header = names, True
            continue
        if not has_header and delimiter != "\t" and len(cells) > 2 and _is_unquoted(rows):
            cells = [cells[0], delimiter.join(cells[1:])]
        fields = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
        if has_data or has_header or _TOPIC_ID.fullmatch(plain(cells[0].strip())):
            if has_data or has_header or fields.get("title", "").strip():
                has_data = True
                yield line, fields


_Row = tuple[int, list[str], str]


def _table_rows(path: Path, text: str) -> Iterator[_Row]:
    lines = text.split("\n")
    delimiter = delimiter_of(lines)
    if delimiter is None:
        split = (re.split(r"\s*[:：]\s*|\s+", line.strip(), maxsplit=1) for line in lines)
        rows = list(enumerate(split, 1))
    elif delimiter == "\t":
        rows = [(n, list(map(_unquote, line.split("\t")))) for n, line in enumerate(lines, 1)]
    else:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise InputError(path, _("A quotation mark is not closed."), reader.line_num) from error
    rows = [(n, cells) for n, cells in rows if "".join(cells).strip() and cells[0][:1] != "#"]
    indent = min(
        (next(i for i, c in enumerate(cells) if c.strip()) for _n, cells in rows), default=0
    )
    return ((line, cells[indent:], delimiter or " ") for line, cells in rows)


def _unquote(cell: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', cell)
    return quoted[1].replace('""', '"') if quoted else cell


def _is_unquoted(rows: list[_Row]) -> bool:
    """A spreadsheet writes rows of one width, so a longer row has a comma in its title."""
    return len(rows[-1][1]) == 2 or len(rows[len(rows) // 2][1]) == 2 or len(rows[0][1]) == 2


def _refuse_other_tables(path: Path, rows: list[_Row]) -> None:
    other = re.compile(
        rf"https?://\S+( home| named)?$|[Qq]?{NUMBER} (\S+ {NUMBER}( |$)|{NUMBER} \S+$)"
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
