"""Can we stop? How far the judging that is left could still move each run's score."""

from collections.abc import Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

from assessor.campaign.runs import Run
from assessor.evaluation.results import TaskResults, TopicItems, lay_out
from assessor.evaluation.scores import best_first
from assessor.judging.events import DERIVED
from assessor.pages import urls
from assessor.stats.measures import Gradeless, Measure
from assessor.support.arrays import Array

USUAL_DEPTH = 10
"""For a measure with no cutoff, unpooled results count as uncertain down to this rank."""
_CHART_DEPTH = 100
_TIE = 1e-12


class Bounds(NamedTuple):
    run: Run
    score: float
    low: float
    high: float


class Stopping(NamedTuple):
    measure: str
    topics: int
    uncertain: int
    """So many pages could still get another grade."""
    unpooled: int
    """So many of the uncertain pages are in no pool, so that judging alone will not settle them."""
    bounds: list[Bounds]
    """The best run comes first."""
    could_swap: list[tuple[Run, Run]]
    new_positives: list[int]
    """For each depth from 1, this counts the relevant pages that no run ranks higher."""


def stopping(results: TaskResults, all_topics: list[TopicItems], measure: Measure) -> Stopping:
    """Bound the scores over all topics, including those that have no verdict yet."""
    topics, unpooled = [], 0
    for topic in all_topics:
        unsettled = _unsettled_pages(topic)
        strangers = _unpooled_pages(topic, results.runs, measure.cutoff or USUAL_DEPTH) - unsettled
        widened = topic.regraded(dict.fromkeys(unsettled | strangers, Gradeless.OPEN))
        if set(widened.grades.values()) - {Gradeless.VOID}:
            topics.append(widened)
            unpooled += len(strangers)
    arrays = lay_out(results.task, results.runs, topics, measure.cutoff).arrays
    is_uncertain = arrays.grades == Gradeless.OPEN
    is_uncertain[: -sum(len(topic.grades) for topic in topics)] = False
    most = np.where(is_uncertain, arrays.top_grade, arrays.grades)
    low, high = measure.bounds(arrays, arrays.grades, most)
    will_count = arrays.count(arrays.grades >= 0) > 0
    scores = results.means(measure)
    columns = np.array([scores, 0 - _best_mean(-low, will_count), _best_mean(high, will_count)])
    bounds = [Bounds(results.runs[i], *columns[:, i].tolist()) for i in best_first(scores)]
    return Stopping(
        str(measure),
        len(topics),
        int(is_uncertain.sum()),
        unpooled,
        bounds,
        [(a.run, b.run) for a, b in combinations(bounds, 2) if _could_swap(a, b)],
        _new_positives(results),
    )


def _unsettled_pages(topic: TopicItems) -> set[str]:
    """Return the canonical pages whose verdict the work that is left could give or change."""
    state, canonical = topic.state, topic.state.tally.canonical
    pages = {*map(canonical, state.open), *state.disputed}
    pages.update(*map(state.undone, state.assigned))
    pages.update(canonical(doc) for pair in state.open_pairs for doc in (pair.upper, pair.lower))
    if state.pairs.is_uncompared:
        pages.update(state.pairs.compared)
    while not state.target and (affected := _affected_pages(topic, pages) - pages):
        pages |= affected
    return pages


def _affected_pages(topic: TopicItems, unsettled: Set[str]) -> set[str]:
    """Return the pages that stand or fall with unsettled ones."""
    state, canonical = topic.state, topic.state.tally.canonical
    affected = topic.pages(set(map(topic.item, unsettled)))
    for batch in state.batches:
        if batch.basis in DERIVED and canonical(batch.parent) in unsettled:
            affected.update(map(canonical, batch.docs))
    return affected | (_positives_paired_with(topic, unsettled) if state.task.sites else set())


def _positives_paired_with(topic: TopicItems, pages: Set[str]) -> set[str]:
    """A yes above, beneath or at a variant of a positive's URL lets the lead keep either."""
    located = _urls(topic, pages)
    places = {urls.family(url) for url in located}
    folders = {folder for url in located for folder in urls.folders_above(url)}
    variants = set(map(urls.variant_key, located))
    return {
        item
        for item in map(topic.item, topic.state.pairs.compared if located else [])
        for url in _urls(topic, topic.pages({item}))
        if urls.variant_key(url) in variants
        or urls.family(url) in folders
        or places.intersection(urls.folders_above(url))
    }


def _urls(topic: TopicItems, pages: Set[str]) -> list[str]:
    resolved = topic.state.resolved
    return [url for page in pages for doc in resolved.copies(page) if (url := resolved.url(doc))]


def _unpooled_pages(topic: TopicItems, runs: list[Run], depth: int) -> set[str]:
    stored = topic.state.rankings
    docs = stored.retrieved((run.id for run in runs), depth) - stored.retrieved(topic.searched_runs)
    return set(map(topic.item, docs)) - topic.grades.keys()


def _best_mean(scores: Array, will_count: Array) -> Array:
    """Return each run's highest possible mean.

    A topic with no sure verdict may end with none, and so drop out of the mean.
    """
    doubtful = -np.sort(-scores[:, ~will_count])
    sums = np.hstack([scores[:, will_count].sum(1, keepdims=True), doubtful]).cumsum(1)
    counts = will_count.sum() + np.arange(sums.shape[1])
    return np.asarray((sums / counts.clip(1)).max(1))


def _could_swap(above: Bounds, below: Bounds) -> bool:
    could_part = above.score < below.score + _TIE and above.high > below.low + _TIE
    return could_part or below.high > above.low + _TIE


def _new_positives(results: TaskResults) -> list[int]:
    arrays = lay_out(results.task, results.runs, results.topics, _CHART_DEPTH).arrays
    depth = arrays.items.shape[-1]
    best_rank = np.full(len(arrays.grades), depth)
    for rank in reversed(range(depth)):
        best_rank[arrays.items[..., rank]] = rank
    found = np.bincount(best_rank[arrays.grades >= results.task.relevant_from], minlength=depth)
    return list(found[:depth].tolist())
