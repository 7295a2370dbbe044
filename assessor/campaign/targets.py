"""The page that each navigation topic names."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.campaign.register import Register, Resolver, register_documents
from assessor.campaign.topics import (
    Change,
    find_topic,
    list_topics,
    match_topics,
    some,
    store_wording,
)
from assessor.formats.targets import read_targets
from assessor.judging.tasks import NAV
from assessor.support.database import column
from assessor.support.errors import InputError, WouldChangeError
from assessor.support.i18n import _


class Target(NamedTuple):
    docs: list[str]
    """Several where the page is known under several URLs."""
    kind: str = ""


def list_targets(campaign: Campaign, register: Register) -> dict[str, Target]:
    targets: dict[str, Target] = {}
    for topic, doc, kind in campaign.db.execute("SELECT * FROM targets ORDER BY topic, doc"):
        targets.setdefault(topic, Target([], kind)).docs.append(register.id(doc))
    return targets


def set_target(campaign: Campaign, topic: str, target: Target) -> None:
    """Another page as the target reopens the topic: its yeses confirmed copies of the old one."""
    with campaign.db.atomic():
        before = column(campaign.db, "SELECT doc FROM targets WHERE topic = ?", topic)
        campaign.db.execute("DELETE FROM targets WHERE topic = ?", (topic,))
        rows = [(topic, doc, target.kind) for doc in target.docs]
        campaign.db.conn.executemany("INSERT OR IGNORE INTO targets VALUES (?, ?, ?)", rows)
        register_documents(campaign, target.docs)
        if before and set(before).isdisjoint(target.docs):
            heads = Register(campaign).heads
            if {heads.get(d, d) for d in before}.isdisjoint(heads.get(d, d) for d in target.docs):
                store_wording(campaign, find_topic(campaign, NAV, topic), Change.SUBSTANTIVE)


@dataclass
class TargetImport:
    """What a file would change, to look at before `store`."""

    path: Path
    targets: dict[str, Target]
    changed: list[str]
    """The topics that have another target now."""
    notes: list[str]

    def store(self, campaign: Campaign, replace: bool = False) -> None:
        if self.changed and not replace:
            reason = _(
                "{file} changes the targets of topics {topics}. Say --replace to allow that."
            )
            raise WouldChangeError(reason.format(file=self.path, topics=some(self.changed)))
        with campaign.db.atomic():
            for topic, target in self.targets.items():
                set_target(campaign, topic, target)
            campaign.remember_inputs([self.path])


def review_targets(campaign: Campaign, path: Path) -> TargetImport:
    lines, notes = read_targets(path)
    matched = match_topics(campaign, NAV, path, (line.topic for line in lines))
    known = {topic.id for topic in list_topics(campaign, NAV, withdrawn=None)}
    docs, kinds = defaultdict(list), defaultdict[str, set[str]](set)
    for line in lines:
        topic = matched.topics[line.topic]
        if topic not in known:
            raise InputError(
                path, _("The task has no topic {topic}.").format(topic=topic), line.line
            )
        docs[topic].append(line.id)
        kinds[topic].update(filter(None, [line.kind]))
        if len(kinds[topic]) > 1:
            raise InputError(path, _("A target cannot be both “home” and “named”."), line.line)
    resolver = Resolver(campaign.collection)
    resolved = {doc: resolver.resolve(doc) for found in docs.values() for doc in found}
    stored = list_targets(campaign, Register(campaign))
    changed = [
        topic
        for topic in docs
        if topic in stored
        and set(stored[topic].docs) != {resolved[doc] or doc for doc in docs[topic]}
    ]
    notes += matched.notes
    if changed:
        note = _("Another page as the target reopens the judgments of topics {topics}.")
        notes.append(note.format(topics=some(changed)))
    if absent := [doc for doc, found in resolved.items() if not found]:
        notes.append(
            _("The collection lacks these targets: {targets}.").format(targets=some(absent))
        )
    targets = {topic: Target(docs[topic], "".join(kinds[topic])) for topic in docs}
    return TargetImport(path, targets, changed, notes)
