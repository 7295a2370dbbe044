"""Pools, which grow in recorded rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from assessor.campaign.contributions import contributions_row
from assessor.campaign.coverage import Coverage
from assessor.campaign.part import Part
from assessor.campaign.pool_texts import pool_texts
from assessor.campaign.resolved_ids import Resolver
from assessor.campaign.rounds import (
    AUTOMATIC,
    DEFAULT_DEPTH,
    Round,
    RoundInputs,
    compare_with_targets,
    contributions,
    new_work_by_depth,
    target_docs,
)
from assessor.campaign.runs import Run
from assessor.campaign.topic_state import TopicState
from assessor.judging.events import now
from assessor.stats.pooling import STRATEGIES
from assessor.store.event_log import Timings
from assessor.store.records import ContributionsRow, RoundRow
from assessor.support.errors import CollectionAwayError, RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

ASSUMED_SECONDS_PER_PAGE = 30
_TIMED_ANSWERS_FOR_PACE = 30


class TopicShare(NamedTuple):
    topic: str
    title: str
    before: int
    added: int
    to_judge: int
    """So many of the added groups of copies have no verdict."""


@dataclass
class Proposal:
    """A round that is not stored yet."""

    task: str
    strategy: str
    size: int
    runs: list[Run]
    inputs: RoundInputs
    seconds_per_page: float
    changes_anything: bool
    """A round that adds no page still counts if it is the first to see or leave out an input."""
    topics: list[TopicShare] = field(default_factory=list)
    new_by_run: Counter[int] = field(default_factory=Counter)
    only_by_run: Counter[int] = field(default_factory=Counter)
    """These are the new pages that no other chosen run brings."""
    contributions: list[ContributionsRow] = field(default_factory=list)

    @property
    def added(self) -> int:
        return sum(topic.added for topic in self.topics)

    @property
    def hours(self) -> float:
        return sum(topic.to_judge for topic in self.topics) * self.seconds_per_page / 3600

    def as_json(self) -> dict[str, object]:
        return {
            "size": self.size,
            "added": self.added,
            "hours": self.hours,
            "topics": [topic._asdict() for topic in self.topics],
            "runs": [
                {"run": run.label, "new": self.new_by_run[run.id], "only": self.only_by_run[run.id]}
                for run in self.runs
            ],
        }

    def add(self, state: TopicState, brought: list[set[str]]) -> None:
        new = [docs - state.pool for docs in brought]
        bringers = Counter(doc for docs in new for doc in docs)
        alone = {doc for doc, count in bringers.items() if count == 1}
        for run, its_new in zip(self.runs, new, strict=True):
            self.new_by_run[run.id] += len(its_new)
            self.only_by_run[run.id] += len(its_new & alone)
        by_run = {run.id: docs for run, docs in zip(self.runs, brought, strict=True) if docs}
        if by_run:
            self.contributions.append(contributions_row(*state.key, by_run))
        self.changes_anything = self.changes_anything or any(
            not docs <= state.contributions.of_run(run) for run, docs in by_run.items()
        )
        counts = len(state.pool), len(bringers), len(state.new_to_judge(bringers))
        self.topics.append(TopicShare(state.topic.id, state.topic.title, *counts))


class Pools(Part):
    def add(
        self,
        task: str | None = None,
        runs: Sequence[str] = (),
        strategy: str = AUTOMATIC,
        size: int = DEFAULT_DEPTH,
        progress: Progress = silent,
    ) -> Proposal:
        """Propose a round, and store it."""
        proposal = self.propose(task, runs, strategy, size, progress)
        self.store(proposal, progress)
        return proposal

    def propose(
        self,
        task: str | None = None,
        runs: Sequence[str] = (),
        strategy: str = AUTOMATIC,
        size: int = DEFAULT_DEPTH,
        progress: Progress = silent,
    ) -> Proposal:
        """`size` is a depth, or a budget of pages for each topic. No `runs` means all of them."""
        if strategy not in (AUTOMATIC, *STRATEGIES) or size < 1:
            reason = _("A round takes a size above 0, and one of these strategies: {strategies}.")
            raise RefusedError(reason.format(strategies=", ".join([AUTOMATIC, *STRATEGIES])))
        with self._campaign.at_one_moment() as campaign:
            name, chosen = self._task_name(task), campaign.runs.choose(task, runs)
            if not chosen:
                raise RefusedError(_("The task has no runs to pool. Import runs first."))
            states = campaign.judgments.states(name)
            inputs = RoundInputs(
                sorted(run.id for run in chosen),
                {run.id: run.revision for run in campaign.runs.all(name)},
                {state.topic.id: target_docs(state) for state in states},
                campaign.collection_signature,
                campaign.collection_language,
            )
            rounds = [each for each in campaign.pools.rounds(name) if not each.withdrawn]
            is_new = not rounds or rounds[-1].inputs != inputs
            pace = self.seconds_per_page(name)
            proposal = Proposal(name, strategy, size, chosen, inputs, pace, is_new)
            compared = {
                state: {run for each in rounds for run in each.compared_runs(state, chosen, inputs)}
                for state in states
            }
            if strategy == AUTOMATIC:
                compare_with_targets(compared, chosen, progress)
            for state in track(states, _("Pooling"), progress):
                proposal.add(state, contributions(state, chosen, strategy, size, compared[state]))
        return proposal

    def deepest_within(
        self,
        task: str | None,
        hours: float,
        runs: Sequence[str] = (),
        progress: Progress = silent,
    ) -> Proposal:
        """Propose the deepest round whose new pages can be judged in so many hours."""
        hours_per_page = self.seconds_per_page(task) / 3600
        with self._campaign.at_one_moment() as campaign:
            chosen, new = campaign.runs.choose(task, runs), Counter[int]()
            states = campaign.judgments.states(task)
            compare_with_targets(dict.fromkeys(states, frozenset()), chosen, progress)
            for state in track(states, _("Pooling"), progress):
                new += new_work_by_depth(state, chosen)
        deepest = max(new, default=DEFAULT_DEPTH)
        totals = accumulate(new[depth] for depth in range(1, deepest + 1))
        depth = sum(total * hours_per_page <= hours + 1e-9 for total in totals)
        if not depth:
            reason = _("Even depth 1 would take {hours:.1f} hours. Choose fewer runs.")
            raise RefusedError(reason.format(hours=new[1] * hours_per_page))
        return self.propose(task, runs, AUTOMATIC, depth, progress)

    def store(self, proposal: Proposal, progress: Progress = silent) -> None:
        if not proposal.changes_anything:
            return
        resolver = Resolver(None)
        # The ids are resolved already, so this adds only the URLs of docnos.
        with suppress(CollectionAwayError):
            if self._campaign.collection and self._campaign.collection.has_docnos:
                resolver = Resolver(self._campaign.collection)
                docs = " ".join(row.docs for row in proposal.contributions)
                resolver.keep(set(docs.split()), progress)
        task, inputs = proposal.task, msgspec.json.encode(proposal.inputs).decode()
        with self._file.transaction():
            number = max((row.id for row in self._file.rounds.select()), default=0) + 1
            facts = proposal.strategy, proposal.size, inputs, proposal.added, now()
            self._file.rounds.add([RoundRow(number, task, *facts)])
            self._file.contributions.add(
                replace(row, round=number) for row in proposal.contributions
            )
            resolver.store(self._file)
        self._campaign.assignments.extend()

    def rounds(self, task: str | None = None) -> list[Round]:
        labels = {run.id: run.label for run in self._campaign.runs.all(task, withdrawn=None)}
        rounds = []
        for row in self._file.rounds.select("id", task=self._task_name(task)):
            inputs = msgspec.json.decode(row.inputs, type=RoundInputs)
            runs = [label for run, label in labels.items() if run in inputs.chosen]
            facts = row.strategy, row.size, runs, row.added, row.at, row.withdrawn
            rounds.append(Round(row.id, row.task, *facts, inputs))
        return rounds

    def pages(self, task: str | None = None) -> list[tuple[str, str]]:
        """Return each pooled (topic, document), in order."""
        states = self._campaign.judgments.states(task)
        return sorted((state.topic.id, doc) for state in states for doc in state.pool)

    def texts(self, task: str | None = None, progress: Progress = silent) -> bytes:
        """Return the pool as JSON Lines, with each page's topic, title and text."""
        with self._campaign.at_one_moment() as campaign:
            if campaign.collection is None:
                raise RefusedError(_("There is no collection, so no page can be shown."))
            states = campaign.judgments.states(task)
            return b"".join(pool_texts(campaign.collection, states, progress))

    def coverage(self, task: str | None = None, states: list[TopicState] | None = None) -> Coverage:
        campaign = self._campaign
        states = campaign.judgments.states(task) if states is None else states
        runs = campaign.runs.all(task)
        return Coverage(self.rounds(task), runs, states, campaign.collection_signature)

    def unpooled_runs(
        self, task: str | None = None, states: list[TopicState] | None = None
    ) -> set[int]:
        """Return the runs that the rounds leave out, whose scores may be too low."""
        return self.coverage(task, states).unpooled_runs

    def set_withdrawn(self, number: int | str, withdrawn: bool) -> None:
        if str(number) not in (str(row.id) for row in self._file.rounds.select()):
            raise RefusedError(_("The campaign has no round {round}.").format(round=number))
        self._file.rounds.update({"id": int(number)}, withdrawn=withdrawn)

    def seconds_per_page(self, task: str | None = None) -> float:
        return pace_of(self._campaign.people.timings(task))


def pace_of(timings: dict[str, Timings]) -> float:
    """Return the mean time of an answer so far, or a guess while there are few."""
    count = sum(len(each.seconds) for each in timings.values())
    if count < _TIMED_ANSWERS_FOR_PACE:
        return ASSUMED_SECONDS_PER_PAGE
    return sum(float(each.seconds.sum()) for each in timings.values()) / count


def format_pool(pages: Iterable[tuple[str, str]]) -> bytes:
    return "".join(f"{topic}\t{doc}\n" for topic, doc in sorted(pages)).encode()
