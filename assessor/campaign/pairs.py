"""In a task with sites: positives that look like copies, or of which one lies beneath the other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from assessor.judging.events import Answer, NoGrade, Role
from assessor.judging.location import Location, location_of
from assessor.support.errors import CollectionAwayError
from assessor.tasks.task import LOWEST_GRADE

if TYPE_CHECKING:
    from assessor.campaign.topic_state import TopicState


class PairKind(StrEnum):
    LOOK_ALIKE = "look-alike"
    NESTED = "nested"


class Pair(NamedTuple):
    task: str
    topic: str
    upper: str
    """This is the page above the other. Of two look-alikes, it is the one that gets the credit."""
    lower: str
    kind: PairKind


def _gainful_groups(state: "TopicState") -> set[str]:
    gainful = set(state.task.grades) - {LOWEST_GRADE} if state.task.sites else ()
    return set(state.tally.groups_with(gainful))


def pages_to_compare(state: "TopicState") -> list[str]:
    """Return the pages of the groups that earn credit, where there are several."""
    groups = _gainful_groups(state)
    if len(groups) < 2:
        return []
    return sorted(groups.union(page for page, to in state.tally.joined.items() if to in groups))


class PositivePairs:
    """The result depends on the verdicts alone, and not on when or by whom they were given."""

    def __init__(self, state: "TopicState") -> None:
        self.open: list[Pair] = []
        """No lead has settled these."""
        self.settled: dict[Pair, bool] = {}
        """For each pair that a lead has settled, this says whether it is one page."""
        self.credited_as: dict[str, str] = {}
        """Look-alikes share one credit unless a lead has said that they differ."""
        self.is_uncompared = False
        """Some positives could not be compared, because the collection is away."""
        self._state = state
        self.compared = _gainful_groups(state)
        """These are the positives, and the grades below the threshold that nDCG credits too."""
        if len(self.compared) > 1:
            self._compare()

    def _compare(self) -> None:
        tally = self._state.tally
        pages = pages_to_compare(self._state)
        positives = [page for page in pages if self._state.task.is_relevant(tally.verdict(page))]
        same, different = self._decisions()
        merged = self._joined(same - different)
        for both in same ^ different:
            upper, lower = sorted(both, key=self._precedence)
            self.settled[Pair(*self._state.key, upper, lower, PairKind.LOOK_ALIKE)] = both in same

        def merge(pair: Iterable[str]) -> tuple[str, ...]:
            return tuple(merged.get(group, group) for group in map(tally.group, pair))

        settled = {frozenset(merge(pair)) for pair in different - same}
        alike = {
            frozenset(merge(pair)) for pair in [*self._look_alikes(pages), *(same & different)]
        }
        nested = {merge(pair) for pair in self._nested(positives)}
        linking = self._linking(both for both in alike - settled if len(both) == 2)
        self.open = sorted(
            [Pair(*self._state.key, upper, lower, PairKind.LOOK_ALIKE) for upper, lower in linking]
            + [
                Pair(*self._state.key, upper, lower, PairKind.NESTED)
                for upper, lower in nested
                if upper != lower and {upper, lower} not in alike and {upper, lower} not in settled
            ]
        )
        self.credited_as = self._joined([*(same - different), *linking])

    def _linking(self, pairs: Iterable[frozenset[str]]) -> list[list[str]]:
        """Return just enough pairs to link the same pages, so four URLs take three decisions."""
        ordered = [sorted(both, key=self._precedence) for both in pairs]
        linked: dict[str, set[str]] = {}
        linking = []
        for upper, lower in sorted(ordered, key=lambda pair: list(map(self._precedence, pair))):
            if lower not in linked.get(upper, ()):
                _link(linked, upper, lower)
                linking.append([upper, lower])
        return linking

    def _decisions(self) -> tuple[set[frozenset[str]], set[frozenset[str]]]:
        """Return the pairs that a lead called one page, and those that a lead called two."""
        state = self._state
        said: dict[Answer, set[frozenset[str]]] = defaultdict(set)
        for batch in filter(state.counts, state.batches):
            if batch.role == Role.COMPARISON:
                pairs = (frozenset(state.tally.groups([doc, batch.parent])) for doc in batch.docs)
                said[batch.answer].update(p for p in pairs if len(p) == 2 and p <= self.compared)
        return said[NoGrade.SAME_PAGE], said[NoGrade.DIFFERENT_PAGES]

    def _nested(self, pages: list[str]) -> Iterator[tuple[str, str]]:
        located = self._located(pages)
        by_family = defaultdict(list)
        for page, location in located:
            by_family[location.family].append(page)
        for page, location in located:
            for folder in location.folders:
                yield from ((upper, page) for upper in by_family.get(folder, ()))

    def _look_alikes(self, pages: list[str]) -> list[tuple[str, str]]:
        by_variant = defaultdict(list)
        for page, location in self._located(pages):
            by_variant[location.variant].append(page)
        pairs = [pair for variants in by_variant.values() for pair in combinations(variants, 2)]
        try:
            return pairs + self._state.sketches.look_alikes(pages)
        except CollectionAwayError:
            self.is_uncompared = True
            self._state.campaign.memory.stop_remembering()
            return pairs

    def _located(self, pages: list[str]) -> list[tuple[str, Location]]:
        resolved = self._state.resolved
        located = ((page, resolved.url(doc)) for page in pages for doc in resolved.copies(page))
        return [(page, location_of(url)) for page, url in located if url]

    def _joined(self, pairs: Iterable[Iterable[str]]) -> dict[str, str]:
        """Map each page to the first, by precedence, of all that `pairs` link it with."""
        linked: dict[str, set[str]] = {}
        for one, other in pairs:
            _link(linked, one, other)
        firsts = {page: min(together, key=self._precedence) for page, together in linked.items()}
        return {page: first for page, first in firsts.items() if page != first}

    def _precedence(self, group: str) -> tuple[int, int, str]:
        """The highest grade comes first, and then the shortest URL."""
        grade = int(self._state.tally.verdicts[group])
        return -grade, len(self._state.resolved.url(group)), group


def _link(linked: dict[str, set[str]], one: str, other: str) -> None:
    """Join the sets of two pages."""
    together = linked.get(one, {one}) | linked.get(other, {other})
    linked.update(dict.fromkeys(together, together))
