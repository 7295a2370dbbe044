"""Pools, which grow in recorded rounds."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

from assessor.campaign.assignment import extend_assignments
from assessor.campaign.campaign import Campaign
from assessor.campaign.people import timings
from assessor.campaign.register import register_documents
from assessor.campaign.runs import Run, find_runs
from assessor.campaign.standing import Standing, read_standings
from assessor.campaign.vocabulary import Vocabulary
from assessor.collection.copies import resembling
from assessor.judging.events import now
from assessor.judging.verdict import Verdict
from assessor.stats.pooling import STRATEGIES, Candidates, depth
from assessor.support.database import value
from assessor.support.errors import CollectionAwayError, RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

DEFAULT_DEPTH = 10
ASSUMED_SECONDS_PER_PAGE = 30
AUTOMATIC = "automatic"
"""The default depth, but only the candidates for a topic with a target."""
_TIMED_ANSWERS_FOR_PACE = 30


class Round(NamedTuple):
    id: int
    task: str
    strategy: str
    size: int
    runs: list[str]
    added: int
    at: str
    withdrawn: bool


class TopicShare(NamedTuple):
    topic: str
    title: str
    before: int
    added: int
    to_judge: int
    """The added groups of copies that have no verdict."""


@dataclass
class Proposal:
    """A round that is not yet stored."""

    task: str
    strategy: str
    size: int
    runs: list[Run]
    seconds_per_page: float
    topics: list[TopicShare] = field(default_factory=list)
    new_by_run: Counter[int] = field(default_factory=Counter)
    only_by_run: Counter[int] = field(default_factory=Counter)
    """New pages that no other chosen run brings."""
    contributions: list[tuple[str, int, str]] = field(default_factory=list)
    changes_anything: bool = False

    @property
    def added(self) -> int:
        return sum(topic.added for topic in self.topics)

    @property
    def hours(self) -> float:
        return sum(topic.to_judge for topic in self.topics) * self.seconds_per_page / 3600

    def store(self, campaign: Campaign, progress: Progress = silent) -> None:
        if not self.changes_anything:
            return
        with campaign.db.atomic():
            number = value(
                campaign.db,
                "INSERT INTO rounds (task, strategy, size, runs, added, at) VALUES (?,?,?,?,?,?)"
                " RETURNING id",
                *(
                    self.task,
                    self.strategy,
                    self.size,
                    json.dumps([run.label for run in self.runs]),
                    self.added,
                    now(),
                ),
            )
            rows = (
                (self.task, topic, number, run, docs) for topic, run, docs in self.contributions
            )
            campaign.db.conn.executemany("INSERT INTO contributions VALUES (?, ?, ?, ?, ?)", rows)
            # The ids are resolved already; this adds only the URLs of docnos.
            with suppress(CollectionAwayError):
                if campaign.collection and campaign.collection.has_docnos:
                    docs = {
                        doc for _topic, _run, found in self.contributions for doc in found.split()
                    }
                    register_documents(campaign, docs, progress)
            extend_assignments(campaign, progress)

    def add(self, standing: Standing, brought: list[set[str]]) -> None:
        new = [docs - standing.pool for docs in brought]
        bringers = Counter(doc for docs in new for doc in docs)
        alone = {doc for doc, count in bringers.items() if count == 1}
        for run, docs, its_new in zip(self.runs, brought, new, strict=True):
            self.new_by_run[run.id] += len(its_new)
            self.only_by_run[run.id] += len(its_new & alone)
            if docs:
                self.contributions.append((standing.topic.id, run.id, " ".join(sorted(docs))))
                self.changes_anything |= not docs <= standing.contributions.get(run.id, set())
        groups = standing.tally.groups(bringers) - standing.tally.groups(standing.pool)
        to_judge = len(groups - standing.tally.verdicts.keys())
        self.topics.append(
            TopicShare(
                standing.topic.id, standing.topic.title, len(standing.pool), len(bringers), to_judge
            )
        )


def propose_round(
    campaign: Campaign,
    task: str,
    run_names: Sequence[str] = (),
    strategy: str = AUTOMATIC,
    size: int = DEFAULT_DEPTH,
    progress: Progress = silent,
) -> Proposal:
    """`size` is a depth, or a budget of pages for each topic. No names means all runs."""
    runs = find_runs(campaign, task, run_names)
    if not runs:
        raise RefusedError(_("The task has no runs to pool. Import runs first."))
    proposal = Proposal(task, strategy, size, runs, _seconds_per_page(campaign, task))
    for standing in track(read_standings(campaign, task), _("Pooling"), progress):
        vocabulary = Vocabulary(campaign, *standing.key)
        if strategy == AUTOMATIC and standing.target:
            brought = _target_candidates(standing, vocabulary, runs)
        elif strategy in (AUTOMATIC, "depth"):
            tops = [vocabulary.ranking(run.id, size) for run in runs]
            brought = depth(Candidates(tops, teams=[], pooled=set(), relevant={}), size)
        else:
            rankings = [vocabulary.ranking(run.id) for run in runs]
            brought = STRATEGIES[strategy](_candidates(standing, rankings, runs), size)
        proposal.add(standing, brought)
    return proposal


def list_rounds(campaign: Campaign, task: str) -> list[Round]:
    rows = campaign.db.execute("SELECT * FROM rounds WHERE task = ? ORDER BY id", (task,))
    return [Round(*row)._replace(runs=json.loads(row[4]), withdrawn=bool(row[7])) for row in rows]


def _candidates(standing: Standing, rankings: list[list[str]], runs: list[Run]) -> Candidates:
    """A copy of a pooled or judged page is no use of the budget."""
    copies, tally = standing.register.copies, standing.tally
    pooled = {copy for doc in standing.pool | tally.targets for copy in copies(doc)}
    relevant = {
        copy: tally.verdict(doc) is Verdict.YES
        for doc in standing.voted | tally.targets
        for copy in copies(doc)
    }
    return Candidates(rankings, [run.team for run in runs], pooled, relevant)


def _target_candidates(
    standing: Standing, vocabulary: Vocabulary, runs: list[Run]
) -> list[set[str]]:
    """The retrieved pages that resemble the target, and those that several teams ranked first."""
    assert standing.target
    tally = standing.tally
    teams = defaultdict(set)
    for run in runs:
        for doc in filter(None, vocabulary.ranking(run.id, 1)):
            teams[tally.head(doc)].add(run.team)
    retrieved = vocabulary.retrieved([run.id for run in runs])
    undecided = sorted(doc for doc in retrieved if tally.head(doc) not in tally.targets)
    chosen = {doc for doc in undecided if len(teams.get(tally.head(doc), ())) > 1}
    for target in standing.target.docs:
        chosen.update(resembling(standing.campaign.collection, target, undecided))
    return [chosen.intersection(vocabulary.ranking(run.id)) for run in runs]


def _seconds_per_page(campaign: Campaign, task: str) -> float:
    seconds = [each.seconds for timed in timings(campaign, task).values() for each in timed]
    return mean(seconds) if len(seconds) >= _TIMED_ANSWERS_FOR_PACE else ASSUMED_SECONDS_PER_PAGE
