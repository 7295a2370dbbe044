"""Tagged topics, SGML or XML. Closing tags, the root and the escaping of `&` are all optional."""

import html.entities
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from assessor.formats.tables.cells import bare_name
from assessor.formats.tables.json_records import MAX_KEYS
from assessor.formats.tables.layouts import TOPICS
from assessor.formats.tables.table import Table
from assessor.support.errors import InputError
from assessor.support.i18n import _

SIGNATURE = re.compile(
    rb"(?i)\s*+(?:<(?!sysdesc)[?!a-z]|\.I \d+ *\n)|(?s:.){0,4000}?(?m:^)[ \t]*<\s*top[\s>]"
)
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)|<[?!][^<>]*+>?"
    r"|<[ \t]?(?P<closes>/)?[ \t]?(?P<name>[^\W\d][\w:.-]*+)"
    r"""(?P<attributes>(?:\s++[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+)\s*+/?>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))""")
_ENTITY = re.compile(r"""<!ENTITY\s+(\w+)\s+(?:"([^"&]{0,200})"|'([^'&]{0,200})')?""")
_REFERENCE = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w+);")
_LABEL_WORDS = {
    "id": "number|编号",
    "title": "topic|title|query|标题",
    "description": "description|描述",
    "narrative": "narrative|叙述",
}
# Cranfield and the other early collections mark their fields as the SMART system did.
_SMART_FIELD = re.compile(r"^\.([A-Z])(?=\s)", re.MULTILINE)
_SMART_TAGS = {"I": "<top><num>", "T": "<title>", "W": "<desc>"}
_RECORDS = ("top", "topic", "query")
_INLINE = frozenset(["a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "font"])
_BREAKS = frozenset(["br", "p", "li", "ul", "ol"])
_LOOSE_TEXT = "text"


class _Tag(NamedTuple):
    line: int
    name: str
    closes: bool
    attributes: list[tuple[str, str]]
    text: str
    """This is the text from this tag to the next."""


def read_tagged(path: Path, text: str) -> Table:
    """Give a row for each topic, with a column for each role and for each other field."""
    if text.lstrip().startswith(".I"):
        text = _SMART_FIELD.sub(
            lambda field: _SMART_TAGS.get(field[1], f"<smart-{field[1]}>"), text
        )
    tags = list(_tags(path, text))
    rows = [(line, _by_role(path, line, fields)) for line, fields in _records(tags)]
    names = [role for role in TOPICS.roles if role == "id" or any(role in row for _n, row in rows)]
    names += dict.fromkeys(name for _n, row in rows for name in row if name not in TOPICS.roles)
    if len(names) > MAX_KEYS:
        reason = _("The records have more than the limit of {limit} different keys.")
        raise InputError(path, reason.format(limit=MAX_KEYS))
    cells = [(line, [row.get(name, "") for name in names]) for line, row in rows]
    return Table.of_rows(path, cells, ["topic id", *names[1:]])


def _tags(path: Path, text: str) -> Iterator[_Tag]:
    entities = {}
    for declared in _ENTITY.finditer(text):
        if declared[2] is None and declared[3] is None:
            reason = _("The entity “{name}” is not a short plain text, so it is not read.")
            raise InputError(path, reason.format(name=declared[1]))
        entities[declared[1]] = declared[2] or declared[3] or ""
    tag, pieces, line, position = None, list[str](), 1, 0
    for token in _TOKEN.finditer(text):
        pieces.append(_unescape(text[position : token.start()], entities))
        line += text.count("\n", position, token.start())
        name = (token["name"] or "").lower().rpartition(":")[2]
        if name and name not in _INLINE | _BREAKS:
            if tag:
                yield tag._replace(text="".join(pieces))
            found = _ATTRIBUTE.findall(token["attributes"])
            attributes = [(key.lower(), _unescape("".join(each), entities)) for key, *each in found]
            tag, pieces = _Tag(line, name, bool(token["closes"]), attributes, ""), []
        else:
            pieces.append(" " if name in _BREAKS else token["literal"] or "")
        line, position = line + token[0].count("\n"), token.end()
    if tag:
        yield tag._replace(text="".join(pieces) + _unescape(text[position:], entities))


def _unescape(text: str, entities: dict[str, str]) -> str:
    """Unlike `html.unescape`, this leaves `&section=` alone."""

    def character(reference: re.Match[str]) -> str:
        name = reference[1]
        if name.startswith("#"):
            return html.unescape(reference[0])
        return entities.get(name, html.entities.html5.get(f"{name};", reference[0]))

    return _REFERENCE.sub(character, text)


def _field_name(name: str) -> str:
    """CLEF puts a language before the name, as in `EN-title`."""
    return re.sub(r"^[a-z]{1,2}-(?=title|desc|narr)", "", name)


def _role(name: str) -> str | None:
    return TOPICS.role_named(_field_name(name))


def _record_name(tags: list[_Tag]) -> str:
    """Return the name of the tag that starts each topic."""
    opening = [tag for tag in tags if not tag.closes]
    counts = Counter(tag.name for tag in opening)
    known = [name for name in _RECORDS if counts[name]]
    if "top" in known:
        return "top"
    for parent, tag in zip([None, *opening], opening, strict=False):
        is_numbered = any(_role(key) == "id" for key, _value in tag.attributes)
        is_field = bool(_role(tag.name) and tag.text.strip()) and not is_numbered
        if is_field and parent and counts[parent.name] == counts[tag.name]:
            if not known or tag.name in known or counts[tag.name] > 1:
                return parent.name
        elif tag.name in known or (is_numbered and (parent or not known)):
            return tag.name
    return ""


def _records(tags: list[_Tag]) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    record, inside = _record_name(tags), list[_Tag]()
    for tag in tags:
        is_number = not tag.closes and _role(tag.name) == "id" and tag.name != record
        if tag.name == record or (is_number and not record):
            if inside:
                yield inside[0].line, list(_fields(inside))
            inside = [] if tag.closes else [tag]
        if is_number and (not inside or not record):  # its opening tag is missing
            inside = [_Tag(tag.line, record, False, [], "")]
        if inside and tag.name != record:
            inside.append(tag)
    if inside:
        yield inside[0].line, list(_fields(inside))


def _fields(tags: list[_Tag]) -> Iterator[tuple[str, str]]:
    """Yield each field's name and text. A field with a closing tag holds all its parts."""
    yield from (each for each in tags[0].attributes if not each[0].startswith("xml"))
    ends = _closing_positions(tags)
    loose, position = [tags[0].text], 1
    while position < len(tags):
        tag = tags[position]
        end = ends.get(position, position + 1)
        parts = tags[position:end]
        if tag.closes:
            loose.append(tag.text)
        elif not _role(tag.name) and any(_role(part.name) for part in parts):
            loose.append(tag.text)  # it only wraps the fields
            end = position + 1
        else:
            yield _field_name(tag.name), " ".join(part.text for part in parts)
        position = end
    if "".join(loose).strip():
        yield _LOOSE_TEXT, " ".join(loose)


def _closing_positions(tags: list[_Tag]) -> dict[int, int]:
    opened: dict[str, int] = {}
    ends = {}
    for position, tag in enumerate(tags):
        if not tag.closes:
            opened[tag.name] = position
        elif tag.name in opened:
            ends[opened.pop(tag.name)] = position
    return ends


def _by_role(path: Path, line: int, fields: list[tuple[str, str]]) -> dict[str, str]:
    """Name fields by their roles, since the topics of one file may use different tags."""
    texts: dict[str, list[str]] = {}
    for name, text in fields:
        if text.strip():
            texts.setdefault(name, []).append(text.strip())
    names = list(texts)
    row = {}
    for role, columns in TOPICS.columns_named(names).items():
        first, *others = texts.pop(names[columns[0]])
        if others and role == "id":
            raise InputError(path, _("A topic has this field twice. Is a <top> missing?"), line)
        if others and role == "title":
            texts[f"{names[columns[0]]} 2"], others = others, []
        row[role] = " ".join([_without_label(first, role, names[columns[0]]), *others])
    return row | {f"<{name}>": " ".join(t) for name, t in texts.items()}


def _without_label(text: str, role: str, tag: str) -> str:
    # Only TREC's short tags repeat their name, and some lose the colon.
    ending = r"[ \t]*(?:[:：]|\n|$)" if bare_name(tag) in ("num", "desc", "narr") else r"\s*[:：]"
    return re.sub(rf"^(?:{_LABEL_WORDS[role]}){ending}", "", text, flags=re.IGNORECASE)
