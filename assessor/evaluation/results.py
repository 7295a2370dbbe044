"""A task's rankings and verdicts as arrays, on which any rescoring is a change of grades."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import numpy as np

from assessor.campaign.rankings import NO_RESULT
from assessor.campaign.runs import Run
from assessor.campaign.topic_state import TopicState
from assessor.judging.verdict import CONFLICT, NoVerdict, Verdict
from assessor.stats.measures import Gradeless, Measure, Results
from assessor.support.arrays import Array, first_occurrences, reuse_freed_memory
from assessor.support.i18n import _
from assessor.support.lines import Lines
from assessor.support.progress import Progress, silent, track
from assessor.tasks.task import Task

# These items stand for any number of results, and so belong to no topic.
_NOTHING, _ABSENT, _UNPOOLED, _NOT_TARGET = range(4)
_SHARED = (Gradeless.NOTHING, Gradeless.VOID, Gradeless.OPEN, Gradeless.NOT_TARGET)


@dataclass(frozen=True)
class TopicItems:
    """What a topic's rankings are scored against. An item earns credit once, under any URL."""

    state: TopicState
    grades: Mapping[str, int]
    """Each item has a grade or a value of `Gradeless`. An item is named after one of its pages."""
    joined: Mapping[str, str]
    """Each canonical page that belongs to another's item has that item here."""
    searched_runs: Set[int]
    """These runs were searched for the target, so their unpooled results are not the target."""

    @classmethod
    def of(cls, state: TopicState, searched_runs: Set[int]) -> "TopicItems":
        tally = state.tally
        codes: dict[Verdict, int] = {grade: grade for grade in state.task.grades}
        codes |= {NoVerdict.UNJUDGEABLE: Gradeless.VOID, NoVerdict.DISPUTED: Gradeless.OPEN}
        grades = dict(
            zip(tally.verdicts, map(codes.__getitem__, tally.verdicts.values()), strict=True)
        )
        if state.target:
            grades |= dict.fromkeys(tally.groups(state.open), Gradeless.OPEN)
        for group in state.credited_as:
            del grades[group]
        joined = {page: state.credited(page) for page in (*tally.joined, *state.credited_as)}
        return cls(state, grades, joined, searched_runs if state.target else set())

    def item(self, doc: str) -> str:
        page = self.state.tally.canonical(doc)
        return self.joined.get(page, page)

    @property
    def targets(self) -> set[str]:
        return set(map(self.item, self.state.tally.targets))

    def answered_pages(self, grades: Mapping[str, int]) -> dict[str, str]:
        """Return, for each item that one judge graded, the page whose grade speaks for it."""
        pages = {self.joined[page]: page for page in sorted(self.joined.keys() & grades)}
        pages |= {page: page for page in grades if page not in self.joined}
        return {item: page for item, page in pages.items() if grades[page] != CONFLICT}

    def pages(self, items: Set[str]) -> set[str]:
        """Return the canonical pages that make up some items."""
        return {*items, *(page for page, item in self.joined.items() if item in items)}

    def regraded(self, grades: Mapping[str, int]) -> "TopicItems":
        """Make each of some canonical pages an item of its own, with the grade given."""
        joined = {page: item for page, item in self.joined.items() if page not in grades}
        return replace(self, grades={**self.grades, **grades}, joined=joined)


@dataclass(frozen=True)
class TaskResults:
    task: Task
    runs: list[Run]
    topics: list[TopicItems]
    numbers: list[dict[str, int]]
    """For each topic, this has the number of each item in the arrays."""
    arrays: Results

    def means(self, measure: Measure, grades: Array | None = None) -> Array:
        """Return each run's score, under the verdicts or under other grades."""
        arrays = self.arrays if grades is None else self.arrays.regraded(grades)
        return np.asarray(measure.evaluate(arrays).mean(1))

    def with_target_copies_apart(self, measure: Measure) -> "TaskResults":
        """Make the confirmed copies of targets items of their own, which an audit can regrade.

        Only a measure that stops at the first hit keeps its values, so no other gets this.
        """
        if not (self.task.targets and measure.stops_at_first_hit):
            return self
        topics = [
            topic.regraded({page: topic.grades[item] for page, item in topic.joined.items()})
            if topic.state.target
            else topic
            for topic in self.topics
        ]
        return lay_out(self.task, self.runs, topics, measure.cutoff)


def depth_for(measures: Iterable[Measure]) -> int | None:
    """Return how many results of each ranking some measures look at, or None for all."""
    cutoffs = [measure.cutoff or 0 for measure in measures]
    return max(cutoffs) if all(cutoffs) else None


def lay_out(
    task: Task,
    runs: list[Run],
    topics: list[TopicItems],
    depth: int | None,
    progress: Progress = silent,
) -> TaskResults:
    """Number the items of all topics, and turn each ranking into a row of those numbers."""
    reuse_freed_memory()
    grades: list[int] = list(_SHARED)
    names, topic_of = [""] * len(_SHARED), [0] * len(_SHARED)
    numbers, ids = [], [run.id for run in runs]
    longest = max(1, *(topic.state.rankings.longest(ids) for topic in topics))
    items = np.full((len(runs), len(topics), min(longest, depth or longest)), _NOTHING, np.int32)
    first = np.ones(items.shape, bool)
    for position, topic in enumerate(track(topics, _("Reading the runs"), progress)):
        numbers.append(dict(zip(topic.grades, count(len(grades)))))
        ranked = _ranked_items(topic, ids, depth)
        # Within a topic, numbers are small, which makes repeats quick to find.
        apart = ranked + np.arange(len(runs))[:, None] * (len(_SHARED) + len(topic.grades))
        filled = np.s_[:, position, : ranked.shape[1]]
        first[filled] = first_occurrences(apart.ravel()).reshape(ranked.shape)
        own = np.arange(len(grades), len(grades) + len(topic.grades))
        items[filled] = np.append(np.arange(len(_SHARED)), own).take(ranked)
        names += topic.grades
        grades += topic.grades.values()
        topic_of += [position] * len(topic.grades)
    by_item = np.array(grades, np.int8)
    sites = partial(_number_sites, topics[0].state, names)
    arrays = Results(items, first, by_item, by_item, np.array(topic_of), sites, task.top_grade)
    return TaskResults(task, runs, topics, numbers, arrays)


def _ranked_items(topic: TopicItems, runs: list[int], depth: int | None) -> Array:
    """Return a row of items for each run. The topic's own are numbered after the shared ones."""
    stored, resolved = topic.state.rankings, topic.state.resolved
    numbers = dict(zip(topic.grades, count(len(_SHARED))))
    number_of = numbers | {"": _ABSENT}
    for page in (*topic.joined, *resolved.with_copies(numbers)):
        if topic.item(page) in numbers:
            number_of.update(dict.fromkeys(resolved.copies(page), numbers[topic.item(page)]))
    indexes, items = stored.table(runs, depth), np.zeros(len(stored.id_lines) + 1, int)
    is_used = np.zeros(len(items), bool)
    is_used[indexes] = True
    used = np.flatnonzero(is_used[:NO_RESULT])  # at a small depth, few ids need looking up
    places = stored.id_lines.places_in(Lines.of_texts(number_of), used)
    items[used] = np.array([*number_of.values(), _UNPOOLED])[places]
    items[NO_RESULT] = _NOTHING
    searched = indexes[[run in topic.searched_runs for run in runs]]
    items[searched[items[searched] == _UNPOOLED]] = _NOT_TARGET
    return items.take(indexes)


def _number_sites(state: TopicState, names: list[str], items: Array) -> Array:
    sites = [state.resolved.site(names[item]) for item in items.tolist()]
    return np.asarray(np.unique(sites, return_inverse=True)[1] + 1)
