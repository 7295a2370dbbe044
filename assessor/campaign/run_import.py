"""Importing runs: check them all, show what was understood, then store the good ones."""

import hashlib
import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.campaign.register import Resolver
from assessor.campaign.runs import OFFICIAL_RUNS_PER_TEAM, Counts, list_runs
from assessor.campaign.topics import list_topics, match_topics, some
from assessor.campaign.vocabulary import Addition, Vocabulary
from assessor.formats.runs import Order, RunFile, read_run
from assessor.formats.textfile import files_within
from assessor.judging.tasks import TASKS
from assessor.support.database import read_meta, value
from assessor.support.errors import InputError, RefusedError, explain
from assessor.support.i18n import N_, _
from assessor.support.progress import Progress, silent, track

Digests = dict[tuple[str, str, str], str]
"""Of the runs' contents, by task, team and name."""


class Outcome(Enum):
    NEW = auto()
    UNCHANGED = auto()
    CHANGED = auto()
    """Differs from the stored run of its name, so it is stored only to replace that."""
    CLASH = auto()
    """Differs from an earlier file of its name in the same import."""


OUTCOMES = {
    Outcome.NEW: N_("new"),
    Outcome.UNCHANGED: N_("unchanged"),
    Outcome.CHANGED: N_("replaces the stored run"),
    Outcome.CLASH: N_("same name as another file"),
}


@dataclass(eq=False)
class Submission:
    path: Path
    task: str
    team: str
    name: str
    digest: str
    notes: list[str]
    counts: Counts = field(default_factory=Counts)


@dataclass
class RunImport:
    """Checked runs, whose teams and names may still be edited before `store`."""

    resolver: Resolver
    basis: tuple[object, ...]
    """The `_basis` when the runs were checked."""
    submissions: list[Submission] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    additions: list[tuple[Addition, list[Submission]]] = field(default_factory=list)

    def outcomes(self, digests: Digests) -> dict[Submission, Outcome]:
        """Given the `stored_digests`."""
        outcomes, seen = {}, Digests()
        for each in self.submissions:
            key = (each.task, each.team, each.name)
            if key in seen:
                outcomes[each] = Outcome.UNCHANGED if seen[key] == each.digest else Outcome.CLASH
            elif key in digests:
                outcomes[each] = (
                    Outcome.UNCHANGED if digests[key] == each.digest else Outcome.CHANGED
                )
            else:
                outcomes[each] = Outcome.NEW
            seen.setdefault(key, each.digest)
        return outcomes

    def store(self, campaign: Campaign, replace: bool = False) -> dict[Submission, Outcome]:
        """Store the new runs, and with `replace` the changed ones. The others join `refusals`."""
        with campaign.db.atomic():
            if self.submissions and self.basis != _basis(campaign, self.submissions[0].task):
                reason = _("The campaign changed after these runs were checked. Import them again.")
                raise RefusedError(reason)
            outcomes = self.outcomes(stored_digests(campaign))
            numbers = {}
            for each, outcome in list(outcomes.items()):
                if outcome is Outcome.NEW or (outcome is Outcome.CHANGED and replace):
                    numbers[each] = _store_run(campaign, each)
                elif outcome is not Outcome.UNCHANGED:
                    self.refusals.append(_refusal(each, outcomes.pop(each)))
            if numbers:
                for addition, submissions in self.additions:
                    addition.store(campaign, [numbers.get(each) for each in submissions])
                self.resolver.store(campaign)
            campaign.remember_inputs(each.path for each in self.submissions)
        unofficial = {
            run.id for task in TASKS for run in list_runs(campaign, task) if not run.official
        }
        for each in (each for each, number in numbers.items() if number in unofficial):
            note = _("The team has {count} runs already, so this one is unofficial.")
            each.notes.append(note.format(count=OFFICIAL_RUNS_PER_TEAM))
        return outcomes


def stored_digests(campaign: Campaign) -> Digests:
    rows = campaign.db.execute("SELECT task, team, name, digest FROM runs")
    return {(task, team, name): digest for task, team, name, digest in rows}


def task_in_path(path: Path) -> str | None:
    """The task that a file's name or its two nearest folders mention."""
    words = re.findall(r"[a-z]+", "/".join(path.parts[-3:]).lower())
    return next((word for word in reversed(words) if word in TASKS), None)


def review_runs(
    campaign: Campaign,
    paths: Sequence[Path],
    task: str,
    team: str = "",
    order: Order | None = None,
    progress: Progress = silent,
) -> RunImport:
    files = files_within(paths)
    if not files:
        raise RefusedError(_("The folder holds no files."))
    review = RunImport(Resolver(campaign.collection), _basis(campaign, task))
    twins = {digest: key for key, digest in stored_digests(campaign).items() if key[0] == task}
    rankings: dict[str, dict[Submission, str]] = {}
    for done, reading in enumerate(_read_ahead(files, order)):
        progress(_("Reading the runs"), done, len(files))
        try:
            submission, by_topic = _check(campaign, task, team.strip(), reading.result())
        except (InputError, OSError) as error:
            review.refusals.append(str(explain(error)))
            continue
        review.submissions.append(submission)
        twin = twins.get(submission.digest)
        if twin and twin != (task, submission.team, submission.name):
            note = _("Its results are exactly those of the stored run “{run}”.")
            submission.notes.append(note.format(run="/".join(filter(None, twin[1:]))))
        for topic, ids in by_topic.items():
            rankings.setdefault(topic, {})[submission] = ids
    for topic in track(list(rankings), _("Checking the results"), progress):
        texts = rankings.pop(topic)
        addition = Vocabulary(campaign, task, topic).add(_split(texts), review.resolver)
        review.additions.append((addition, list(texts)))
        for each, (*faults, places) in zip(texts, addition.rankings, strict=True):
            each.counts = Counts(
                *map(sum, zip(each.counts, (1, len(places) // 4, *faults), strict=True))
            )
    return review


def _read_ahead(files: list[Path], order: Order | None) -> Iterator[Future[RunFile]]:
    """Two files at a time: much of the parsing is numpy's, which lets the other thread run."""
    with ThreadPoolExecutor(2) as threads:
        waiting: deque[Future[RunFile]] = deque()
        for path in files:
            waiting.append(threads.submit(read_run, path, order))
            if len(waiting) > 2:
                yield waiting.popleft()
        yield from waiting


def _basis(campaign: Campaign, task: str) -> tuple[object, ...]:
    """What checked runs rely on: their places point into the stored vocabularies."""
    sql = "SELECT topic, start, length(CAST(submitted AS BLOB)) FROM vocabulary WHERE task = ?"
    return read_meta(campaign.db).get("collection"), *campaign.db.execute(sql, (task,))


def _split(texts: dict[Submission, str]) -> Iterator[list[str]]:
    return (text.split("\n") for text in texts.values())


def _check(
    campaign: Campaign, task: str, team: str, run: RunFile
) -> tuple[Submission, dict[str, str]]:
    matched = match_topics(campaign, task, run.path, run.rankings)
    limit, dropped = TASKS[task].max_results, 0
    rankings: dict[str, str] = {}
    for label, ids in run.rankings.items():
        topic = matched.topics[label]
        if topic in rankings:
            raise InputError(
                run.path, _("Topic {topic} is spelled in two ways.").format(topic=topic)
            )
        excess = max(0, ids.count("\n") + 1 - limit)
        rankings[topic] = ids.rsplit("\n", excess)[0]
        dropped += excess
    notes = run.notes + matched.notes
    if dropped:
        notes.append(
            _("Results past the limit of {limit}, dropped: {count}.").format(
                limit=limit, count=dropped
            )
        )
    if run.disagreeing:
        note = (
            _("Rank and score disagree in topics {topics}. The ranks were followed.")
            if run.order == "rank"
            else _("Rank and score disagree in topics {topics}. The scores were followed.")
        )
        notes.append(note.format(topics=some(run.disagreeing)))
    if omitted := [topic.id for topic in list_topics(campaign, task) if topic.id not in rankings]:
        notes.append(_("No results for topics {topics}.").format(topics=some(omitted)))
    if (other := task_in_path(run.path)) and other != task:
        notes.append(
            _("Its path says “{other}”, but it is read as “{task}”.").format(other=other, task=task)
        )
    digest = hashlib.sha256()
    for topic in sorted(rankings):
        digest.update(f"{topic} {rankings[topic]} ".encode())
    return Submission(run.path, task, team, run.name, digest.hexdigest(), notes), rankings


def _store_run(campaign: Campaign, each: Submission) -> int:
    number: int = value(
        campaign.db,
        "INSERT INTO runs (task, team, name, digest, findings) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET digest = excluded.digest, findings = excluded.findings"
        " RETURNING id",
        *(each.task, each.team, each.name, each.digest, json.dumps(each.notes)),
    )
    campaign.db.execute("DELETE FROM rankings WHERE task = ? AND run = ?", (each.task, number))
    return number


def _refusal(each: Submission, outcome: Outcome) -> str:
    reason = (
        _("A different run named “{run}” is stored. Say --replace to replace it.")
        if outcome is Outcome.CHANGED
        else _(
            "Another file in this import is also the run “{run}”. Give each its own team or name."
        )
    )
    return str(InputError(each.path, reason.format(run=each.name)))
