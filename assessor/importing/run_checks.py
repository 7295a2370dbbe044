"""Checking one run against its task."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.campaign.runs import RunDigest
from assessor.formats.runs import RunFile
from assessor.importing.submission import Submission
from assessor.importing.topic_matching import TopicMatcher
from assessor.support.i18n import Note, abbreviate, note, plural_note
from assessor.support.lines import Lines
from assessor.tasks.task import Task


class RunChecker:
    def __init__(self, campaign: BaseCampaign, task: Task) -> None:
        self._task, self._matcher = task, TopicMatcher(campaign, task.name)
        topics = campaign.topics.all(task.name)
        self._expected = [topic.id for topic in topics if not topic.is_practice]

    def check(self, run: RunFile) -> tuple[Submission, dict[str, Lines]]:
        """Return a run's findings, and the ids to store for each of the campaign's topics."""
        task, matched = self._task, self._matcher.match(run.path, run.rankings)
        rankings, dropped, digest = {}, 0, RunDigest()
        for label, topic in sorted(matched.topics.items(), key=lambda pair: pair[1]):
            rankings[topic] = ids = run.rankings[label]
            if len(ids) > task.results:
                (rankings[topic],) = ids.split([task.results])
                dropped += len(ids) - task.results
            digest.add(topic, rankings[topic])
        notes = [*run.notes, *matched.notes, *_order_notes(run)]
        if dropped:
            notes.append(
                plural_note(
                    "{count} result past the limit of {limit} was dropped.",
                    "{count} results past the limit of {limit} were dropped.",
                    dropped,
                    limit=task.results,
                )
            )
        if omitted := [topic for topic in self._expected if topic not in rankings]:
            notes.append(note("No results for topics {topics}.", topics=abbreviate(omitted)))
        other = task_in_path(run.path, self._matcher.ids)
        if other not in (None, task.name):
            notes.append(
                note(
                    "Its path says “{other}”, but it is read as “{task}”.",
                    other=str(other),
                    task=task.name,
                )
            )
        return Submission(run.path, "", run.name, str(digest), notes, len(run.reordered)), rankings


def task_in_path(path: Path, tasks: Collection[str]) -> str | None:
    """Return the task that a file's name or its two nearest folders mention."""
    words = re.findall(r"[a-z]+", "/".join(path.parts[-3:]).lower())
    return next((word for word in reversed(words) if word in tasks), None)


def _order_notes(run: RunFile) -> Iterator[Note]:
    topics = abbreviate(run.disagreeing)
    if topics and run.order == "rank":
        yield note(
            "Rank and score disagree in topics {topics}. The ranks were followed.", topics=topics
        )
    elif topics:
        yield note(
            "Rank and score disagree in topics {topics}. The scores were followed.", topics=topics
        )
    if run.all_tied:
        yield note(
            "All scores are equal in topics {topics}, so the results were ordered by id as"
            " trec_eval orders them, and not by their ranks.",
            topics=abbreviate(run.all_tied),
        )
