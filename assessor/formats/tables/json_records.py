"""JSON and JSON Lines: a list of records, or an object that has a key for each topic."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from assessor.formats.tables.cells import NUMBER
from assessor.formats.tables.faults import Faults
from assessor.formats.tables.table import Table
from assessor.support.errors import InputError
from assessor.support.i18n import _

SIGNATURE = re.compile(rb'\s*+(?:\[\s*+[\[{]|\{\s*+["}]|\[\s*+")')
MAX_KEYS = 200


class _Object(list[tuple[str, Any]]):
    """An object's pairs. A dictionary would hide a key that is given twice."""


# Numbers stay as they are written, so that a long id keeps all of its digits.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant=str
)


def read_json(path: Path, text: str, holds_prose: bool) -> Table:
    values = _values(path, text)
    if len(values) > 1:
        return _of_records(path, values)
    whole = _unwrapped(values[0][1])
    if not isinstance(whole, _Object):
        table = _of_records(path, list(enumerate(whole, 1)))
    elif _is_one_record(whole, holds_prose):
        return _of_records(path, values)
    else:
        table = _of_records(path, list(enumerate(_by_topic(whole, holds_prose), 1)))
    return replace(table, counts_records=True)


def _values(path: Path, text: str) -> list[tuple[int, Any]]:
    """Return the one value of the file, or else the value on each line."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    is_by_line = len(lines) > 1 and all(re.match(r"[\[{].", line) for _n, line in lines[:2])
    is_by_line = is_by_line and not lines[0][1].rstrip().endswith(",")
    values, faults = [], Faults(path)
    for line, part in lines if is_by_line else [(1, text)]:
        try:
            values.append((line, _DECODER.decode(part)))
        except json.JSONDecodeError as error:
            reason = _("The JSON is malformed: {reason}").format(reason=error.msg)
            faults.add(line + error.lineno - 1, reason)
        except RecursionError:
            faults.add(line, _("The JSON is nested too deeply."))
    faults.refuse_if_any()
    return values


def _unwrapped(value: Any) -> Any:
    """Return the records of an object such as `{"version": 2, "topics": [{…}, {…}]}`."""
    if isinstance(value, _Object):
        lists = [(key, each) for key, each in value if _is_array(each)]
        if len(lists) == 1:
            key, records = lists[0]
            if records and isinstance(records[0], _Object) and not re.search(r"\d", key):
                return records
    return value


def _is_array(value: Any) -> bool:
    return type(value) is list


def _is_one_record(whole: _Object, holds_prose: bool) -> bool:
    """Tell one line of JSON Lines from an object whose keys are topics."""
    if any(re.search(r"\d", key) for key, _value in whole):
        return False
    nested = _Object if holds_prose else list
    return not any(isinstance(value, nested) and value for _key, value in whole)


def _by_topic(whole: _Object, holds_prose: bool) -> Iterable[_Object]:
    """Yield a record for each topic's text, or for each of its documents."""
    for topic, value in whole:
        key = ("topic id", topic)
        if isinstance(value, _Object) and all(_is_number(each) for _doc, each in value):
            yield from (_Object([key, ("docno", doc), ("score", each)]) for doc, each in value)
        elif isinstance(value, _Object):
            yield _Object([key, *value])
        elif holds_prose or not _is_array(value):
            yield _Object([key, ("title" if holds_prose else "docno", value)])
        else:
            for rank, each in enumerate(value, 1):
                if isinstance(each, _Object):
                    yield _Object([key, *each])
                elif _is_array(each) and len(each) == 2:
                    yield _Object([key, ("docno", each[0]), ("score", each[1])])
                else:
                    yield _Object([key, ("docno", each), ("rank", str(rank))])


def _is_number(value: Any) -> bool:
    return isinstance(value, str) and bool(NUMBER.fullmatch(value) or value == "NaN")


def _of_records(path: Path, records: list[tuple[int, Any]]) -> Table:
    if not any(isinstance(record, _Object) for _line, record in records):
        cells = [(n, each if _is_array(each) else [each]) for n, each in records]
        return Table.of_rows(path, [(line, map(_text, row)) for line, row in cells])
    if not all(isinstance(record, _Object) for _line, record in records):
        raise InputError(path, _("The JSON mixes records with other values."))
    keys = list(dict.fromkeys(key for _line, record in records for key, _value in record))
    if len(keys) > MAX_KEYS:
        reason = _("The records have more than the limit of {limit} different keys.")
        raise InputError(path, reason.format(limit=MAX_KEYS))
    rows = [(line, map(_text, map(dict(record).get, keys))) for line, record in records]
    return Table.of_rows(path, rows, map(_text, keys))


def _text(value: Any, depth: int = 0) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else re.sub("[\0-\x1f\ud800-\udfff]", " ", value)
    if isinstance(value, list) and depth < 8:
        parts = [each for _key, each in value] if isinstance(value, _Object) else value
        return " ".join(_text(part, depth + 1) for part in parts)
    return str(value) if isinstance(value, bool) else ""
