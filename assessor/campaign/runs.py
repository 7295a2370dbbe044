"""The stored runs, and what their import found."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from assessor.campaign.part import Part
from assessor.campaign.rankings import INDEX_TYPE, TopicRankings
from assessor.store.records import RankingRow, RunRow
from assessor.support.errors import RefusedError
from assessor.support.i18n import Note, _, abbreviate, plural
from assessor.support.lines import Lines


class Run(NamedTuple):
    id: int
    task: str
    given_team: str
    name: str
    label: str
    """This is the name, with the team before it where the name alone is ambiguous."""
    official: bool
    withdrawn: bool
    revision: int
    reordered_topics: int
    """In so many topics, trec_eval would order the submitted file otherwise than we do."""

    @property
    def team(self) -> str:
        """A run with no team is a team of its own."""
        return self.given_team or _("{run} (own team)").format(run=self.name)


class RunDigest:
    """This identifies a run's results. Add its topics in order."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(self, topic: str, ids: Lines) -> None:
        for part in (topic.encode(), b" ", memoryview(ids.data)[:-1], b" "):
            self._hash.update(part)

    def __str__(self) -> str:
        return self._hash.hexdigest()


class Counts(NamedTuple):
    topics: int = 0
    results: int = 0
    absent: int = 0
    repeated: int = 0
    respelled: int = 0

    @classmethod
    def of(cls, rankings: Sequence[RankingRow]) -> "Counts":
        return cls(
            topics=len(rankings),
            results=sum(len(row.indexes) for row in rankings) // INDEX_TYPE.itemsize,
            absent=sum(row.absent for row in rankings),
            repeated=sum(row.repeated for row in rankings),
            respelled=sum(row.respelled for row in rankings),
        )

    def summary(self, run: str) -> str:
        results = plural("{count} result", "{count} results", self.results)
        return plural(
            "The run {run} has {results} for {count} topic.",
            "The run {run} has {results} for {count} topics.",
            self.topics,
            run=run,
            results=results,
        )

    def notes(self) -> list[str]:
        absent = plural(
            "The collection lacks {count} result, which earns nothing.",
            "The collection lacks {count} results, which earn nothing.",
            self.absent,
        )
        repeated = plural(
            "{count} result is a repeat, which earns nothing.",
            "{count} results are repeats, which earn nothing.",
            self.repeated,
        )
        respelled = plural(
            "{count} result was found under another spelling.",
            "{count} results were found under another spelling.",
            self.respelled,
        )
        notes = (absent, self.absent), (repeated, self.repeated), (respelled, self.respelled)
        return [note for note, count in notes if count]


class Runs(Part):
    def all(self, task: str | None = None, *, withdrawn: bool | None = False) -> list[Run]:
        """Return a task's runs in order of team and name. `withdrawn=None` gives them all."""
        definition = self._campaign.tasks.get(task)
        rows = self._file.runs.select("id", task=definition.name)
        names = Counter(row.name for row in rows)
        submitted = Counter(row.team for row in rows if row.official and not row.withdrawn)
        runs = []
        for row in rows:
            submitted[row.team] += bool(row.team and not row.withdrawn and row.official is None)
            label = f"{row.team}/{row.name}" if row.team and names[row.name] > 1 else row.name
            is_within_limit = not (row.team and 0 < definition.official_runs < submitted[row.team])
            official = is_within_limit if row.official is None else row.official
            if withdrawn in (None, row.withdrawn):
                facts = official, row.withdrawn, row.revision, row.reordered_topics
                runs.append(Run(row.id, row.task, row.team, row.name, label, *facts))
        return sorted(runs, key=lambda run: (run.given_team, run.name))

    def find(self, task: str | None, name: str) -> Run:
        """Return the run called `NAME` or `TEAM/NAME`, withdrawn or not."""
        return _named(self.all(task, withdrawn=None), name)

    def choose(self, task: str | None, names: Sequence[str] = ()) -> list[Run]:
        """Return the runs named, or with no names all that are not withdrawn."""
        runs = self.all(task)
        chosen = {_named(runs, name) for name in names}
        return [run for run in runs if run in chosen or not names]

    def first_of_each_team(self, task: str | None, count: int) -> list[str]:
        """Return the labels of each team's first official runs, in the order of submission."""
        by_team = defaultdict(list)
        for run in sorted(self.all(task), key=lambda run: run.id):
            if run.official:
                by_team[run.team].append(run.label)
        return [label for labels in by_team.values() for label in labels[:count]]

    def read(self, task: str | None = None) -> dict[str, dict[str, dict[str, float]]]:
        """Return each run as ir_measures takes it, with the ids that `qrels.read` uses."""
        with self._campaign.at_one_moment() as campaign:
            states = campaign.judgments.states(task)
            return {
                run.label: {
                    state.topic.id: {doc: float(-rank) for rank, doc in enumerate(ranking, 1)}
                    for state in states
                    if (ranking := state.credited_ranking(run.id))
                }
                for run in campaign.runs.all(task)
            }

    def counts(self, task: str | None = None) -> dict[int, Counts]:
        name, memory = self._task_name(task), self._campaign.memory
        totals = memory.remember(("ranking totals", name), lambda: self._file.ranking_totals(name))
        return {run: Counts(*counts) for run, *counts in totals}

    def notes(self, task: str | None = None) -> dict[int, list[str]]:
        """Return what the import of each run found."""
        rows = self._file.runs.select(task=self._task_name(task))
        return {row.id: list(map(str, _notes_of(row))) for row in rows}

    def findings(self, run: Run) -> Iterator[str]:
        """Yield all that a team should hear about its run, result by result."""
        counts = self.counts(run.task)[run.id]
        yield counts.summary(run.label)
        (row,) = self._file.runs.select(id=run.id)
        # A note that names another run is for the organizer alone.
        yield from (str(note) for note in _notes_of(row) if "run" not in note.fields)
        yield from counts.notes()
        kinds = _("not in the collection"), _("repeated"), _("spelled otherwise in the collection")
        for topic in self._campaign.topics.all(run.task) if counts.notes() else []:
            rankings = TopicRankings(self._file, *topic.key)
            if run.id in rankings.indexes:
                submitted = rankings.as_submitted(run.id)
                faults = rankings.faults(run.id)
                for kind, affected in zip(kinds, faults, strict=True):
                    for position in affected.nonzero()[0].tolist():
                        yield f"{topic.id}\t{position + 1}\t{submitted[position]}\t{kind}"

    def edit(
        self,
        task: str | None,
        run: str,
        *,
        name: str | None = None,
        team: str | None = None,
        official: bool | None = None,
    ) -> None:
        """Correct what is given of a run. An empty team makes it a team of its own."""
        with self._file.transaction():
            old = self.find(task, run)
            name = old.name if name is None else name.strip()
            team = old.given_team if team is None else team.strip()
            if not name or not (name + team).isprintable():
                raise RefusedError(_("Give a name."))
            namesake = self._file.runs.get(task=old.task, team=team, name=name)
            if namesake and namesake.id != old.id:
                raise RefusedError(_("The team has another run named “{run}”.").format(run=name))
            self._file.runs.update({"id": old.id}, name=name, team=team)
            if official is not None:
                self.set_official(task, f"{team}/{name}", official)

    def set_official(self, task: str | None, name: str, official: bool) -> None:
        """A run made official takes the place of its team's last one that was not chosen."""
        run, limit = self.find(task, name), self._campaign.tasks.get(task).official_runs
        chosen = self._file.runs.select(task=run.task, team=run.given_team, official=True)
        others = [row for row in chosen if row.id != run.id and not row.withdrawn]
        if official and run.given_team and 0 < limit <= len(others):
            raise RefusedError(
                plural(
                    "A team has at most {count} official run. Make another one unofficial first.",
                    "A team has at most {count} official runs. Make another one unofficial first.",
                    limit,
                )
            )
        self._file.runs.update({"id": run.id}, official=official)

    def set_withdrawn(self, task: str | None, name: str, withdrawn: bool) -> None:
        self._file.runs.update({"id": self.find(task, name).id}, withdrawn=withdrawn)


def _notes_of(row: RunRow) -> list[Note]:
    return msgspec.json.decode(row.notes, type=list[Note])


def _named(runs: list[Run], name: str) -> Run:
    fits = [run for run in runs if name in (run.label, f"{run.given_team}/{run.name}")]
    if len(fits) != 1:
        similar = [run.label for run in runs if run.name == name] or [run.label for run in runs]
        reason = _("“{name}” does not name one run. Choose from: {runs}.")
        raise RefusedError(reason.format(name=name, runs=abbreviate(similar, 12)))
    return fits[0]
