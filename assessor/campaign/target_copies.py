"""Which retrieved pages may be copies of a target.

Each page is read once, since a round follows its preview, and the obstacles may ask again.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from assessor.collection.copies import resembling, template_sample
from assessor.collection.workers import map_pages
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent

if TYPE_CHECKING:
    from assessor.collection.comparison_file import ComparisonFile
    from assessor.collection.index import Collection

_REMEMBERED_TARGETS = 1000


def copies_of_targets(
    source: "Collection | None",
    questions: Sequence[tuple[str, list[str]]],
    progress: Progress = silent,
) -> list[list[str]]:
    """For each target and its retrieved pages, return those that resemble it."""
    if source is None:
        return [resembling(None, target, docs, widely=True) for target, docs in questions]
    from assessor.collection.comparison_file import ComparisonFile

    file = ComparisonFile.of(source)
    known = {target: _outcomes(file, target) for target, _docs in questions}
    groups = [
        [target, *new]
        for target, docs in questions
        if (new := [doc for doc in docs if doc not in known[target]])
    ]
    if groups:
        found = _compare_all(source, groups, progress)
        for (target, *docs), alike in zip(groups, found, strict=True):
            known[target].update((doc, doc in alike) for doc in docs)
        file.write(known)
    return [list(filter(known[target].__getitem__, docs)) for target, docs in questions]


def _compare_all(
    source: "Collection", groups: list[list[str]], progress: Progress
) -> list[set[str]]:
    """Each group is a target, and then the pages to compare with it."""
    stage = _("Comparing the pages with the targets")
    with source.reading_many():
        source.gather((doc for group in groups for doc in _pages_read(source, group)), progress)
        return map_pages(source, _compare, groups, stage, progress)


def _pages_read(source: "Collection", group: list[str]) -> list[str]:
    target = source.find(group[0])
    return [*group, *template_sample(source, target.url if target else "")]


def _compare(source: "Collection", group: Sequence[str]) -> set[str]:
    target, *docs = group
    return set(resembling(source, target, docs, widely=True))


@lru_cache(_REMEMBERED_TARGETS)
def _outcomes(file: "ComparisonFile", target: str) -> dict[str, bool]:
    return file.read(target)
