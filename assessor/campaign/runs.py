"""The stored runs, and what their import found."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.campaign.topics import list_topics, some
from assessor.campaign.vocabulary import Vocabulary
from assessor.support.errors import RefusedError
from assessor.support.i18n import _

OFFICIAL_RUNS_PER_TEAM = 5


class Run(NamedTuple):
    id: int
    task: str
    given_team: str
    name: str
    label: str
    """The name, with the team before it where the name alone is ambiguous."""
    official: bool
    withdrawn: bool

    @property
    def team(self) -> str:
        """A run with no team is a team of its own."""
        return self.given_team or _("{run} (own team)").format(run=self.name)


class Counts(NamedTuple):
    topics: int = 0
    results: int = 0
    absent: int = 0
    repeated: int = 0
    respelled: int = 0

    def notes(self) -> list[str]:
        messages = (
            (self.absent, _("Results that the collection lacks, which earn nothing: {count}.")),
            (self.repeated, _("Repeated results, which earn nothing: {count}.")),
            (self.respelled, _("Results found under another spelling: {count}.")),
        )
        return [message.format(count=count) for count, message in messages if count]


def list_runs(campaign: Campaign, task: str, *, withdrawn: bool | None = False) -> list[Run]:
    """In order of team and name. `withdrawn=None` gives them all."""
    sql = "SELECT id, team, name, withdrawn FROM runs WHERE task = ? ORDER BY id"
    rows = campaign.db.execute(sql, (task,)).fetchall()
    names = Counter(name for _id, _team, name, _withdrawn in rows)
    submitted: Counter[str] = Counter()
    runs = []
    for number, team, name, is_withdrawn in rows:
        submitted[team] += bool(team and not is_withdrawn)
        label = f"{team}/{name}" if team and names[name] > 1 else name
        official = submitted[team] <= OFFICIAL_RUNS_PER_TEAM
        if withdrawn in (None, bool(is_withdrawn)):
            runs.append(Run(number, task, team, name, label, official, bool(is_withdrawn)))
    return sorted(runs, key=lambda run: (run.given_team, run.name))


def find_runs(
    campaign: Campaign, task: str, names: Sequence[str], *, withdrawn: bool | None = False
) -> list[Run]:
    """The runs called `NAME` or `TEAM/NAME`; all of them where no name is given."""
    runs = list_runs(campaign, task, withdrawn=withdrawn)
    chosen = set()
    for name in names:
        fits = [run for run in runs if name in (run.label, f"{run.given_team}/{run.name}")]
        if len(fits) != 1:
            similar = [run.label for run in runs if run.name == name] or [run.label for run in runs]
            reason = _("“{name}” does not name one run. Choose from: {runs}.")
            raise RefusedError(reason.format(name=name, runs=some(similar, 12)))
        chosen.add(fits[0])
    return [run for run in runs if run in chosen or not names]


def count_results(campaign: Campaign, task: str) -> dict[int, Counts]:
    rows = campaign.db.execute(
        "SELECT run, count(*), sum(length(places)) / 4, sum(absent), sum(repeated), sum(respelled)"
        " FROM rankings WHERE task = ? GROUP BY run",
        (task,),
    )
    return {run: Counts(*counts) for run, *counts in rows}


def import_notes(campaign: Campaign, task: str) -> dict[int, list[str]]:
    rows = campaign.db.execute("SELECT id, findings FROM runs WHERE task = ?", (task,))
    return {run: json.loads(findings) for run, findings in rows}


def findings(campaign: Campaign, run: Run) -> Iterator[str]:
    """All that a team should hear about its run, result by result."""
    counts = count_results(campaign, run.task)[run.id]
    yield _("Run {run}. Topics: {topics}. Results: {results}.").format(
        run=run.label, topics=counts.topics, results=counts.results
    )
    yield from import_notes(campaign, run.task)[run.id] + counts.notes()
    kinds = _("not in the collection"), _("repeated"), _("spelled otherwise in the collection")
    for topic in list_topics(campaign, run.task) if counts.notes() else []:
        vocabulary = Vocabulary(campaign, run.task, topic.id)
        if (places := vocabulary.places.get(run.id)) is not None:
            for kind, affected in zip(kinds, vocabulary.faults(places), strict=True):
                for rank in affected.nonzero()[0].tolist():
                    yield f"{topic.id}\t{rank + 1}\t{vocabulary.submitted[places[rank]]}\t{kind}"
