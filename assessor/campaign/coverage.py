"""Where a pool falls short of the runs, topics, targets and collection that a task has now."""

from collections import defaultdict

from assessor.campaign.rounds import (
    AUTOMATIC,
    DEFAULT_DEPTH,
    DEPTH,
    Round,
    contributions,
    target_candidates,
)
from assessor.campaign.runs import Run
from assessor.campaign.topic_state import TopicState
from assessor.support.errors import CollectionAwayError

_Reach = tuple[str, int]
"""A strategy and a depth say how far into a run a round could go."""


class Coverage:
    """A round promises a run its depth on every topic, whatever changes afterwards.

    A change breaks that promise only where repeating the round would give people more to judge.
    """

    def __init__(
        self, rounds: list[Round], runs: list[Run], states: list[TopicState], collection: str | None
    ) -> None:
        self.late_runs: set[Run] = set()
        self.late_topics: set[str] = set()
        """These topics, or their targets, came or changed after the last round."""
        self.has_late_pages = False
        """There is more to pool since the collection changed."""
        self.is_outdated = False
        """There is more to pool than an earlier version of Assessor took."""
        self.unpooled_topics: list[str] = []
        """Runs answer these topics, and no round has looked at them."""
        self._rounds = [each for each in rounds if not each.withdrawn]
        self._collection = collection
        self._promises: dict[tuple[int, ...], list[tuple[Run, _Reach]]] = {}
        """Topics that the same rounds knew have the same unkept promises."""
        chosen = {run for each in self._rounds for run in each.inputs.chosen}
        self.unpooled_runs = {run.id for run in runs if rounds and run.id not in chosen}
        """No round chose these runs, or none as they are now."""
        owed = [run for run in runs if run.id in chosen or self._is_late(run)]
        for state in states:
            if self._rounds:
                self._check(state, owed)
            if self._lacks_pool(state, runs):
                self.unpooled_topics.append(state.topic.id)
        automatic = [each for each in self._rounds if each.strategy == AUTOMATIC]
        searched = [
            r for r in runs if not rounds or any(r.id in e.inputs.chosen for e in automatic)
        ]
        self.searched_runs = {run.id for run in searched} - self.unpooled_runs
        """All results of these runs were compared with the targets, which a depth does not do."""

    def _is_late(self, run: Run) -> bool:
        return bool(self._rounds) and not self._rounds[-1].inputs.knew_run(run)

    def _lacks_pool(self, state: TopicState, runs: list[Run]) -> bool:
        if state.target:
            if self._rounds or not state.rankings.retrieved(run.id for run in runs):
                return False
            # One topic with candidates shows that a round is due, and reading pages is slow.
            reach = AUTOMATIC, DEFAULT_DEPTH
            return bool(self.unpooled_topics or _short(state, runs, runs, reach))
        is_blank = not state.tally.verdicts and not state.pool
        is_told = state.topic.id in self.late_topics
        return is_blank and not is_told and bool(state.rankings.retrieved(run.id for run in runs))

    def _check(self, state: TopicState, runs: list[Run]) -> None:
        current = [
            each
            for each in self._rounds
            if each.inputs.knew_topic(state) and each.inputs.collection == self._collection
        ]
        waiting: dict[_Reach, list[Run]] = defaultdict(list)
        known = tuple(each.id for each in current)
        if known not in self._promises:
            unkept = ((run, self._unkept_promises(state, run, current)) for run in runs)
            self._promises[known] = [(run, reach) for run, reaches in unkept for reach in reaches]
        for run, reach in self._promises[known]:
            if run not in self.late_runs:
                waiting[reach].append(run)
        if (self.has_late_pages or self.is_outdated) and state.target:  # reading pages is slow
            self.unpooled_runs.update(run.id for its in waiting.values() for run in its)
            return
        last = self._rounds[-1].inputs
        for run in {run for r, its in waiting.items() for run in _short(state, its, runs, r)}:
            self.unpooled_runs.add(run.id)
            if self._is_late(run):
                self.late_runs.add(run)
            elif last.is_upgraded:
                self.is_outdated = True
            elif not last.knew_topic(state):
                self.late_topics.add(state.topic.id)
            elif last.collection != self._collection:
                self.has_late_pages = True

    def _unkept_promises(self, state: TopicState, run: Run, current: list[Round]) -> set[_Reach]:
        """A run that no round chose is owed what the others were given."""
        promising = [each for each in self._rounds if run.id in each.inputs.chosen] or self._rounds
        kept = [e for e in current if run.id in e.inputs.chosen and e.inputs.knew_run(run)]
        unkept = set()
        for each in promising:
            if each.strategy not in (AUTOMATIC, DEPTH):
                if not kept:  # a budget can be spent at any depth
                    unkept.add((DEPTH, state.task.results))
            elif not any(k.strategy == each.strategy and k.size >= each.size for k in kept):
                unkept.add((each.strategy, each.size))
        return unkept


def _short(state: TopicState, runs: list[Run], among: list[Run], reach: _Reach) -> list[Run]:
    """Return those of `runs` that would bring new work if a round took all of `among`."""
    try:
        if state.target and reach[0] == AUTOMATIC:
            brought = target_candidates(state, runs, among)
        else:
            brought = contributions(state, runs, *reach)
    except CollectionAwayError:  # without the pages, nobody can say that they add nothing
        state.campaign.memory.stop_remembering()
        return runs
    new = state.new_to_judge(set[str]().union(*brought))
    pairs = zip(runs, brought, strict=True)
    return [run for run, docs in pairs if new and not new.isdisjoint(state.tally.groups(docs))]
