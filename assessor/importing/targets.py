"""Importing the page that each topic names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.campaign.resolved_ids import Resolver
from assessor.campaign.targets import Target
from assessor.formats.raw_ids import raw_ids_among
from assessor.formats.tables.faults import Faults
from assessor.formats.targets import read_targets
from assessor.importing.remembering import remember
from assessor.importing.topic_matching import TopicMatcher
from assessor.support.errors import WouldChangeError
from assessor.support.i18n import _, abbreviate, plural
from assessor.tasks.task import Task


@dataclass
class TargetImport:
    """This says what a file would change. Nothing is stored before `store`."""

    campaign: BaseCampaign
    path: Path
    task: str
    targets: dict[str, Target]
    changed: list[str]
    """These topics have another target now."""
    notes: list[str]
    raw_ids: list[bytes]

    def summary(self) -> str:
        return plural(
            "{count} topic is given its target.",
            "{count} topics are given their targets.",
            len(self.targets),
        )

    def store(self, replace: bool = False) -> None:
        if self.changed and not replace:
            reason = _("{file} changes the targets of these topics: {topics}.")
            raise WouldChangeError(reason.format(file=self.path, topics=abbreviate(self.changed)))
        with self.campaign.file.transaction():
            self.campaign.targets.set_many(self.task, self.targets)
            remember(self.campaign, [self.path], self.raw_ids)


def review_targets(
    campaign: BaseCampaign, path: Path, task: Task, columns: Sequence[str] | None
) -> TargetImport:
    lines, file_notes = read_targets(path, columns)
    matched = TopicMatcher(campaign, task.name).match(path, (line.topic for line in lines))
    known = {topic.id for topic in campaign.topics.all(task.name, withdrawn=None)}
    docs, kinds, faults = defaultdict(list), dict[str, str](), Faults(path)
    for line in lines:
        topic = matched.topics[line.topic]
        if topic not in known:
            faults.add(line.line, _("The task has no topic {topic}.").format(topic=topic))
        docs[topic].append(line.id)
        if line.kind and kinds.setdefault(topic, line.kind) != line.kind:
            faults.add(line.line, _("A target cannot be both “home” and “named”."))
    faults.refuse_if_any()
    resolver = Resolver(campaign.collection)
    named = [doc for found in docs.values() for doc in found]
    resolved = dict(zip(named, resolver.resolve_all(named), strict=True))
    stored = campaign.targets.all(task.name)
    changed = [
        topic
        for topic in docs
        if topic in stored
        and set(stored[topic].docs) != {resolved[doc] or doc for doc in docs[topic]}
    ]
    notes = list(map(str, file_notes + matched.notes))
    if changed:
        note = _("Another page as the target reopens the judgments of topics {topics}.")
        notes.append(note.format(topics=abbreviate(changed)))
    if absent := [doc for doc, found in resolved.items() if not found]:
        note = _("The collection lacks these targets: {targets}.")
        notes.append(note.format(targets=abbreviate(absent)))
    kinds = {topic: target.kind for topic, target in stored.items()} | kinds
    targets = {topic: Target(docs[topic], kinds.get(topic, "")) for topic in docs}
    raw_ids = raw_ids_among(line.raw_id for line in lines)
    return TargetImport(campaign, path, task.name, targets, changed, notes, raw_ids)
