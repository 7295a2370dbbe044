"""Matching the topics that a file mentions to those of a task."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.base import BaseCampaign
from assessor.campaign.topic_ids import match_labels
from assessor.support.errors import InputError
from assessor.support.i18n import Note, _, abbreviate, note


class Matched(NamedTuple):
    topics: dict[str, str]
    """This has the topic for each label in a file. A label that matches none stands for itself."""
    notes: list[Note]


class TopicMatcher:
    """This reads the topics once, since the runs of one import mostly have the same labels."""

    def __init__(self, campaign: BaseCampaign, task: str) -> None:
        self._task, self._matches = task, dict[tuple[str, ...], dict[str, dict[str, str]]]()
        self.ids = {
            each.name: {topic.id for topic in campaign.topics.all(each.name, withdrawn=None)}
            for each in campaign.tasks.in_use()
        }

    def match(self, path: Path, labels: Iterable[str]) -> Matched:
        """Refuse a file that has none of the task's topics. The task that was named is believed."""
        task, distinct = self._task, tuple(dict.fromkeys(labels))
        if distinct not in self._matches:
            self._matches[distinct] = {
                name: match_labels(distinct, ids) for name, ids in self.ids.items()
            }
        matches = self._matches[distinct]
        found = matches.get(task, {})
        better = [other for other in matches if len(matches[other]) > len(found)]
        if not found and better:
            reason = _("Its topics are those of the task “{other}”, not of “{task}”.")
            raise InputError(path, reason.format(other=better[0], task=task))
        if not found:
            reason = _(
                "None of its topics ({topics}) is a topic of “{task}”. Import the topics first."
            )
            raise InputError(path, reason.format(topics=abbreviate(distinct), task=task))
        if twice := [topic for topic, count in Counter(found.values()).items() if count > 1]:
            raise InputError(
                path, _("Topic {topic} is spelled in two ways.").format(topic=twice[0])
            )
        notes = []
        if respelled := [f"{label} → {topic}" for label, topic in found.items() if label != topic]:
            notes.append(note("Topic ids were matched: {topics}.", topics=abbreviate(respelled)))
        if unknown := [label for label in distinct if label not in found]:
            notes.append(
                note("Kept, but not topics of the campaign: {topics}.", topics=abbreviate(unknown))
            )
        if better:
            notes.append(note("More of its topics belong to the task “{other}”.", other=better[0]))
        return Matched({label: found.get(label, label) for label in distinct}, notes)
