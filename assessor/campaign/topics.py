"""Topics, their wordings, and matching the ways in which files spell their ids."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.judging.tasks import TASKS
from assessor.judging.work import Topic
from assessor.support.errors import InputError, RefusedError
from assessor.support.i18n import _

_NUMBERED = re.compile(r"(.*?)0*(\d+)")


class Change(StrEnum):
    COSMETIC = "cosmetic"
    SUBSTANTIVE = "substantive"
    """Reopens the judgments made under earlier wordings."""


def list_topics(campaign: Campaign, task: str, *, withdrawn: bool | None = False) -> list[Topic]:
    """In the order of import. `withdrawn=None` gives them all."""
    rows = campaign.db.execute(
        """
        SELECT t.task, t.id, title, description, narrative, guidance, wording, since
        FROM topics AS t JOIN wordings AS w ON (w.task, w.topic, w.number) = (t.task, t.id, wording)
        WHERE t.task = ? AND withdrawn = coalesce(?, withdrawn) ORDER BY t.rowid
        """,
        (task, withdrawn),
    )
    return list(map(Topic._make, rows))


def find_topic(campaign: Campaign, task: str, label: str) -> Topic:
    topics = {topic.id: topic for topic in list_topics(campaign, task, withdrawn=None)}
    found = TopicMatcher(topics).match(label)
    if found is None:
        raise RefusedError(_("The task has no topic {topic}.").format(topic=label))
    return topics[found]


def wording_titles(campaign: Campaign, topic: Topic) -> dict[int, str]:
    sql = "SELECT number, title FROM wordings WHERE task = ? AND topic = ?"
    return dict(campaign.db.execute(sql, topic[:2]))


def add_topic(campaign: Campaign, topic: Topic) -> None:
    campaign.db.execute(
        "INSERT INTO topics (task, id, wording, since) VALUES (?, ?, 1, 1)", topic[:2]
    )
    _insert_wording(campaign, topic, 1)


def reword(campaign: Campaign, edited: Topic, change: Change) -> None:
    """Store a new wording, guidance included, unless nothing differs."""
    with campaign.db.atomic():
        current = find_topic(campaign, edited.task, edited.id)
        if current[:6] == edited[:6]:
            return
        if not edited.title.strip():
            raise RefusedError(_("Topic {topic} has no title.").format(topic=edited.id))
        store_wording(
            campaign, edited._replace(wording=current.wording, since=current.since), change
        )


def store_wording(campaign: Campaign, topic: Topic, change: Change) -> None:
    """As the one that follows the topic's present wording."""
    wording = topic.wording + 1
    since = wording if change is Change.SUBSTANTIVE else topic.since
    sql = "UPDATE topics SET wording = ?, since = ? WHERE task = ? AND id = ?"
    campaign.db.execute(sql, (wording, since, *topic[:2]))
    _insert_wording(campaign, topic, wording)


def _insert_wording(campaign: Campaign, topic: Topic, number: int) -> None:
    campaign.db.execute(
        "INSERT INTO wordings VALUES (?,?,?,?,?,?,?)", (*topic[:2], number, *topic[2:6])
    )


class TopicMatcher:
    """Finds `TD12` or `0012` for `12`, and the reverse, where only one topic fits."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.ids = set(ids)
        self._by_number: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for topic in self.ids:
            if parts := _NUMBERED.fullmatch(topic.lower()):
                self._by_number[parts[2]].append((parts[1], topic))

    def match(self, label: str) -> str | None:
        if label in self.ids:
            return label
        parts = _NUMBERED.fullmatch(re.sub(r"^(\d+)\.0$", r"\1", label.lower()))
        if parts is None:
            return None
        candidates = self._by_number.get(parts[2], [])
        fits = [t for prefix, t in candidates if prefix == parts[1] or not (prefix and parts[1])]
        return fits[0] if len(fits) == 1 else None


class Matched(NamedTuple):
    topics: dict[str, str]
    """The topic for each label in a file. A label that matches none stands for itself."""
    notes: list[str]


def match_topics(campaign: Campaign, task: str, path: Path, labels: Iterable[str]) -> Matched:
    """Match a file's topics to a task's. Refuses a file that fits none, or fits the other task."""
    labels = list(dict.fromkeys(labels))
    matchers = {
        each: TopicMatcher(t.id for t in list_topics(campaign, each, withdrawn=None))
        for each in TASKS
    }
    found = {each: list(map(matcher.match, labels)) for each, matcher in matchers.items()}
    ours = set(filter(None, found[task]))
    for other in TASKS.keys() - {task}:
        theirs = set(filter(None, found[other]))
        exactly_theirs = theirs == matchers[other].ids and None not in found[other]
        if (2 * len(ours) < len(labels) and len(theirs) > len(ours)) or (
            exactly_theirs and len(theirs) > 2 and len(matchers[task].ids) > len(ours) > 0
        ):
            reason = _("Its topics are those of the task “{other}”, not of “{task}”.")
            raise InputError(path, reason.format(other=other, task=task))
    if not ours:
        reason = _("None of its topics ({topics}) is a topic of “{task}”. Import the topics first.")
        raise InputError(path, reason.format(topics=some(labels), task=task))
    topics = {label: topic or label for label, topic in zip(labels, found[task], strict=True)}
    notes = []
    if respelled := [f"{label} → {topic}" for label, topic in topics.items() if label != topic]:
        notes.append(_("Topic ids were matched: {topics}.").format(topics=some(respelled)))
    if unknown := [topic for topic in topics.values() if topic not in ours]:
        notes.append(
            _("Kept, but not topics of the campaign: {topics}.").format(topics=some(unknown))
        )
    return Matched(topics, notes)


def some(names: Iterable[str], most: int = 5) -> str:
    """The first few of a list, for a message."""
    listed = list(names)
    return ", ".join(listed[:most]) + (f" … +{len(listed) - most}" if len(listed) > most else "")
