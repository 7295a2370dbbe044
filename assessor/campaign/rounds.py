"""What a round takes from each run, and what it knew when it was built."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from typing import NamedTuple

import msgspec
import numpy as np

from assessor.campaign.runs import Run
from assessor.campaign.target_copies import copies_of_targets
from assessor.campaign.topic_state import TopicState
from assessor.stats.pooling import STRATEGIES, Candidates
from assessor.support.progress import Progress

DEFAULT_DEPTH = 10
DEPTH = "depth"
AUTOMATIC = "automatic"
"""This goes to a depth, but takes only the candidates for a topic with a target."""


class RoundInputs(msgspec.Struct):
    """What a task held when a round was built."""

    chosen: list[int]
    revisions: dict[int, int]
    """This has every run that was not withdrawn, chosen or not."""
    topics: dict[str, list[str]]
    """This has the documents of each topic's target."""
    collection: str | None
    language: str = ""
    is_upgraded: bool = False
    """Version 1 built the round, and kept too little to tell what has changed since."""

    def knew_run(self, run: Run) -> bool:
        return self.revisions.get(run.id) == run.revision

    def knew_topic(self, state: TopicState) -> bool:
        return self.topics.get(state.topic.id) == target_docs(state)


class Round(NamedTuple):
    id: int
    task: str
    strategy: str
    size: int
    runs: list[str]
    added: int
    at: str
    withdrawn: bool
    inputs: RoundInputs

    def compared_runs(self, state: TopicState, runs: list[Run], now: RoundInputs) -> set[int]:
        """Return the runs that this round compared with a topic's target, if nothing changed."""
        then = self.inputs
        is_same = (then.collection, then.language) == (now.collection, now.language)
        if (
            self.strategy != AUTOMATIC
            or then.is_upgraded
            or not (is_same and then.knew_topic(state))
        ):
            return set()
        return {run.id for run in runs if run.id in then.chosen and then.knew_run(run)}


def target_docs(state: TopicState) -> list[str]:
    return sorted(state.target.docs) if state.target else []


def contributions(
    state: TopicState, runs: list[Run], strategy: str, size: int, compared: Set[int] = frozenset()
) -> list[set[str]]:
    """Return what each run would bring to a topic's pool."""
    if strategy == AUTOMATIC and state.target:
        return target_candidates(state, runs, runs, compared)
    if strategy in (AUTOMATIC, DEPTH):
        tops = [state.rankings.ranking(run.id, size) for run in runs]
        return STRATEGIES[DEPTH](Candidates(tops, teams=[], pooled=set(), relevant={}), size)
    return STRATEGIES[strategy](_budget_candidates(state, runs), size)


def new_work_by_depth(state: TopicState, runs: list[Run]) -> Counter[int]:
    """Return how many pages to judge each further rank would add to an automatic round."""
    if state.target:
        return Counter(
            {1: len(state.new_to_judge(set[str]().union(*target_candidates(state, runs, runs))))}
        )
    rankings = state.rankings
    best_ranks = np.full(len(rankings.ids), state.task.results + 1)
    for indexes in (rankings.indexes[run.id] for run in runs if run.id in rankings.indexes):
        np.minimum.at(best_ranks, indexes, np.arange(1, len(indexes) + 1))
    order = np.argsort(-best_ranks)
    # The best rank of a group's members is written last.
    ranks = {
        state.tally.group(rankings.ids[index]): rank
        for index, rank in zip(order.tolist(), best_ranks[order].tolist(), strict=True)
        if rankings.ids[index] and rank <= state.task.results
    }
    return Counter(map(ranks.__getitem__, state.new_to_judge(ranks)))


def _budget_candidates(state: TopicState, runs: list[Run]) -> Candidates:
    """A copy of a pooled or judged page is no use of the budget."""
    copies, tally = state.resolved.copies, state.tally
    pooled = {copy for doc in state.pool | tally.targets for copy in copies(doc)}
    relevant = {
        copy: state.task.is_relevant(tally.verdict(doc))
        for doc in state.voted | tally.targets
        for copy in copies(doc)
    }
    rankings = [state.rankings.ranking(run.id) for run in runs]
    return Candidates(rankings, [run.team for run in runs], pooled, relevant)


def target_candidates(
    state: TopicState, runs: list[Run], among: list[Run], compared: Set[int] = frozenset()
) -> list[set[str]]:
    """Take from `runs` what resembles the target, and what several teams of `among` put first.

    Of the runs that an earlier round `compared`, only the pages that it took are read again.
    """
    tally, rankings = state.tally, state.rankings
    teams = defaultdict(set)
    for run in among:
        for doc in filter(None, rankings.ranking(run.id, 1)):
            teams[tally.canonical(doc)].add(run.team)
    chosen = {d for d in _undecided(state, runs) if len(teams.get(tally.canonical(d), ())) > 1}
    if questions := _target_questions(state, runs, compared):
        chosen.update(*copies_of_targets(state.campaign.collection, questions))
    return [chosen.intersection(rankings.ranking(run.id)) for run in runs]


def compare_with_targets(
    compared: Mapping[TopicState, Set[int]], runs: list[Run], progress: Progress
) -> None:
    """Read for all topics at once the pages that `target_candidates` will ask about."""
    questions = [q for state, old in compared.items() for q in _target_questions(state, runs, old)]
    if questions:
        copies_of_targets(next(iter(compared)).campaign.collection, questions, progress)


def _undecided(state: TopicState, runs: list[Run]) -> list[str]:
    tally, retrieved = state.tally, state.rankings.retrieved(run.id for run in runs)
    return sorted(doc for doc in retrieved if tally.canonical(doc) not in tally.targets)


def _target_questions(
    state: TopicState, runs: list[Run], compared: Set[int]
) -> list[tuple[str, list[str]]]:
    if not state.target:
        return []
    unlike = state.rankings.retrieved(compared) - state.pool
    unread = [doc for doc in _undecided(state, runs) if doc not in unlike]
    return [(target, unread) for target in target_docs(state)] if unread else []
