"""Matching the ways in which files and people spell a topic's id."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from string import digits


def prefix_of(label: str) -> str | None:
    """Return the prefix of a label's number. It is empty or holds a letter, so `2.1` has none."""
    plain = _plain(label)
    prefix = plain.rstrip(digits)
    is_numbered = prefix != plain and (not prefix or any(map(str.isalpha, prefix)))
    return prefix if is_numbered else None


def match_labels(
    labels: Collection[str], ids: Collection[str], *, across_prefixes: bool = True
) -> dict[str, str]:
    """Return the topic for each of a file's labels that names one.

    A label that is no id matches the topic of its number if the prefixes are equal, or if each
    side has one prefix throughout. Without `across_prefixes`, one of these must also be empty.
    """
    theirs, ours = set(map(prefix_of, labels)), set(map(prefix_of, ids))
    by_number = len(theirs) == len(ours) == 1 and (across_prefixes or "" in theirs | ours)
    numbered = _by_number(ids)
    found = {}
    for label in labels:
        fits = [
            topic
            for topic in numbered.get(_number_of(label), ())
            if by_number or prefix_of(topic) == prefix_of(label)
        ]
        if label in ids:
            found[label] = label
        elif len(fits) == 1:
            found[label] = fits[0]
    return found


def match_typed(label: str, ids: Collection[str]) -> str | None:
    """Return the one topic that a person can mean, who may add or drop its prefix."""
    fits = [
        topic
        for topic in _by_number(ids).get(_number_of(label), ())
        if match_labels([label], [topic], across_prefixes=False)
    ]
    if label in ids:
        return label
    return fits[0] if len(fits) == 1 else None


def next_id(ids: Sequence[str]) -> str:
    """Return an id with the prefix of the last one, and a number above all of theirs."""
    numbered = [topic for topic in ids if prefix_of(topic) is not None]
    highest = max((int(_number_of(topic) or 0) for topic in numbered), default=0)
    return f"{numbered[-1].rstrip(digits) if numbered else ''}{highest + 1}"


def _plain(label: str) -> str:
    """A spreadsheet turns 12 into 12.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", label.lower())


def _number_of(label: str) -> str | None:
    prefix = prefix_of(label)
    return None if prefix is None else _plain(label).removeprefix(prefix).lstrip("0")


def _by_number(ids: Iterable[str]) -> dict[str | None, list[str]]:
    numbered: dict[str | None, list[str]] = defaultdict(list)
    for topic in ids:
        numbered[_number_of(topic)].append(topic)
    numbered.pop(None, None)
    return numbered
