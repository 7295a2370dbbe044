"""Which retrieved pages may be copies of a target.

A process reads each page once, since every look at the obstacles may ask again.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from assessor.collection.copies import resembling, template_sample
from assessor.collection.workers import map_pages
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent

if TYPE_CHECKING:
    from assessor.collection.index import Collection

_REMEMBERED_TARGETS = 1000


def copies_of_targets(
    source: "Collection | None",
    questions: Iterable[tuple[str, list[str]]],
    progress: Progress = silent,
) -> list[list[str]]:
    """For each target and its retrieved pages, return those that resemble it."""
    if source is None:
        return [resembling(None, target, docs, widely=True) for target, docs in questions]
    basis = source.signature, source.language, source.path.stat().st_mtime_ns
    asked = [(target, docs, _outcomes(*basis, target)) for target, docs in questions]
    unread = [
        (known, [target, *new])
        for target, docs, known in asked
        if (new := [doc for doc in docs if doc not in known])
    ]
    groups, stage = [group for _known, group in unread], _("Comparing the pages with the targets")
    with source.reading_many():
        source.gather((doc for group in groups for doc in _pages_read(source, group)), progress)
        found = map_pages(source, _compare, groups, stage, progress)
    for (known, (_target, *docs)), alike in zip(unread, found, strict=True):
        known.update((doc, doc in alike) for doc in docs)
    return [list(filter(known.__getitem__, docs)) for _target, docs, known in asked]


def _pages_read(source: "Collection", group: list[str]) -> list[str]:
    target = source.find(group[0])
    return [*group, *template_sample(source, target.url if target else "")]


def _compare(source: "Collection", group: Sequence[str]) -> set[str]:
    target, *docs = group
    return set(resembling(source, target, docs, widely=True))


@lru_cache(_REMEMBERED_TARGETS)
def _outcomes(*_collection_and_target: object) -> dict[str, bool]:
    return {}
