"""How well a table's cells fit a layout, and whether its columns behave as their roles would."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

from assessor.formats.tables.cells import (
    KINDS,
    NO_WORDS,
    NUMBER,
    WHOLE,
    YES_WORDS,
    bare_name,
    number,
    numeric_grade,
    plain,
)

TOPIC_NUMBER = re.compile(r"(?=\D*+\d)\w[!-~]*|(?:主题|主題|查询)\d+", re.ASCII)
_LARGEST_GRADE = 100
_ANOTHER_TABLE = re.compile(
    r"https?://|\S+\.\S+ (home|named)$|q0 |[\d\s.e+-]+$"
    rf"|{NUMBER.pattern} \S+ {NUMBER.pattern}( \S+)*$",
    re.IGNORECASE,
)


def _pattern(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern, re.IGNORECASE).fullmatch


def _is_grade(cell: str) -> bool:
    return not cell or numeric_grade(cell) is not None or bare_name(cell) in YES_WORDS | NO_WORDS


SHAPES: dict[str, Callable[[str], object]] = {
    "topic": _pattern(r"\S+"),
    "id": _pattern(r"(?!Q0$).+"),
    "id:page": _pattern(r"\S*[\d./].*"),
    "id:number": TOPIC_NUMBER.fullmatch,
    "rank": WHOLE.fullmatch,
    "score": NUMBER.fullmatch,
    "tag": _pattern(".+"),
    "grade": _is_grade,
    "kind": lambda cell: cell.lower() in (*KINDS, ""),
    "title": _pattern(".*"),
    "title:line": lambda cell: (
        not TOPIC_NUMBER.fullmatch(cell.partition(" ")[0]) or " " not in cell
    ),
    "description": _pattern(".*"),
    "narrative": _pattern(".*"),
    "any": _pattern(".*"),
    "Q0": _pattern("Q0"),
    "iteration": _pattern(rf"Q?{NUMBER.pattern}"),
    "priority": _pattern(r"\d"),
    "probability": _pattern(r"0?\.\d+|[01](\.0*)?|[\d.]+e-\d+"),
}
"""For each shape of column, a test of one cell."""


def mostly(findings: Iterable[object]) -> bool:
    found = list(map(bool, findings))
    return 2 * sum(found) > len(found)


def count_doubts(columns: dict[str, list[str]], is_standard: bool) -> int:
    """Count the columns that would fit another role better. They are given by shape."""
    if "Q0" in columns:
        return 0
    if "title:line" in columns:  # JSON or tags after something else must not pass for titles
        return int(any(re.match(r'[\[{]+"|<\w+[^<>]*>', line) for line in columns["title:line"]))
    if "topic" not in columns:
        return int(_is_no_title(columns))
    ids = columns.get("id") or columns["id:page"]
    are_numbers = mostly(number(cell) is not None for cell in ids)
    doubts = ["grade" in columns and _is_no_grade(columns)]
    if are_numbers or not is_standard:
        doubts += [
            are_numbers and mostly(number(cell, WHOLE) is None for cell in ids),
            2 * len(set(zip(columns["topic"], ids, strict=True))) <= len(ids),
            are_numbers and len(ids) > 2 and len(set(ids)) == 1,
            # Beside a tag, as for trec_eval, the ranks are not needed and may be anything.
            "rank" in columns and "tag" not in columns and not _are_ranks(columns),
            "iteration" in columns and _is_no_iteration(columns["iteration"], ids),
            "score" in columns and "rank" not in columns and _are_whole(columns["score"]),
        ]
    return sum(map(bool, doubts))


def _numbers(cells: list[str]) -> list[float]:
    return [number(cell) or 0 for cell in cells]


def _are_whole(cells: list[str]) -> bool:
    return all(re.fullmatch(r"-?\d+", cell) for cell in cells)


def _by_topic(columns: dict[str, list[str]], role: str) -> list[list[float]]:
    groups = defaultdict(list)
    for topic, value in zip(columns["topic"], _numbers(columns[role]), strict=True):
        groups[topic].append(value)
    return list(groups.values())


def _are_ranks(columns: dict[str, list[str]]) -> bool:
    """Ranks count up from 0 or 1. With no score beside them, ones that count down may be scores."""
    groups = _by_topic(columns, "rank")
    if min(map(min, groups)) > 1:
        return False
    if mostly(all(a < b for a, b in pairwise(group)) for group in groups):
        return True
    counts_down = all(a > b for group in groups for a, b in pairwise(group))
    is_dense = mostly(len(set(group)) == len(group) >= max(group) for group in groups)
    return is_dense and ("score" in columns or not counts_down)


def _is_no_grade(columns: dict[str, list[str]]) -> bool:
    if max(map(abs, _numbers(columns["grade"]))) > _LARGEST_GRADE:
        return True
    if "iteration" in columns:
        return False
    groups = _by_topic(columns, "grade")
    counts_up = all(b == a + 1 for group in groups for a, b in pairwise(group))
    return counts_up and max(map(len, groups)) > 2


def _is_no_iteration(cells: list[str], ids: list[str]) -> bool:
    """A column of rounds or subtopics is all alike, or at least is smaller than the ids."""
    typical_id = sorted(_numbers(ids))[len(ids) // 2]
    rounds = _numbers(cells)
    if len(set(rounds)) == 1:
        return rounds[0] > max(typical_id, 1)
    return max(rounds) >= min(typical_id, _LARGEST_GRADE)


def _is_no_title(columns: dict[str, list[str]]) -> bool:
    roles = ("priority", "title", "description", "narrative")
    texts = [columns[role] for role in roles if role in columns]
    rows = [plain(" ".join(" ".join(cells).split())) for cells in zip(*texts, strict=True)]
    titles = columns.get("title", [])
    is_category = (
        "description" in columns and len(titles) > 3 and 2 * len(set(titles)) <= len(titles)
    )
    are_numbers = mostly(number(title) is not None for title in titles)
    return is_category or are_numbers or mostly(map(_ANOTHER_TABLE.match, rows))
