"""Results and judgments that came before their topic, and spell its id otherwise."""

from collections import defaultdict
from collections.abc import Set
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assessor.campaign.rankings import TopicRankings
from assessor.campaign.resolved_ids import Resolver
from assessor.campaign.runs import RunDigest
from assessor.campaign.topic_ids import match_labels, prefix_of
from assessor.judging.events import derived_id
from assessor.support.lines import Lines

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


def adopt_strays(campaign: "BaseCampaign", task: str, new_topics: Set[str]) -> None:
    """Let the lines of such labels join the new topics, as if those had been there first."""
    file = campaign.file
    ids = {topic.id for topic in campaign.topics.all(task, withdrawn=None)}
    ranked = {topic for topic, _run in file.ranked_topics(task)}
    by_prefix = defaultdict(list)
    for label in sorted(ranked.union(file.events.topics(task)) - ids):
        by_prefix[prefix_of(label)].append(label)
    runs: set[int] = set()
    for labels in by_prefix.values():
        for label, topic in match_labels(labels, ids).items():
            if topic in new_topics:
                runs |= _move_rankings(campaign, task, label, topic)
                _copy_events(campaign, task, label, topic)
    _refresh_digests(campaign, task, runs)


def _move_rankings(campaign: "BaseCampaign", task: str, label: str, topic: str) -> set[int]:
    file = campaign.file
    stray, known = TopicRankings(file, task, label), TopicRankings(file, task, topic)
    runs = sorted(stray.indexes.keys() - known.indexes.keys())
    if runs:
        resolver = Resolver(campaign.collection)
        known.add(map(stray.as_submitted, runs), resolver).store(file, runs)
        resolver.store(file)
        stray.delete()
    return set(runs)


def _copy_events(campaign: "BaseCampaign", task: str, label: str, topic: str) -> None:
    """Events never change, so the topic gets events of its own."""
    campaign.file.events.add(
        replace(
            event,
            topic=topic,
            id=derived_id(event.id, topic),
            supersedes=" ".join(derived_id(old, topic) for old in event.supersedes.split()),
        )
        for event in campaign.file.events.select(task=task, topic=label)
    )


def _refresh_digests(campaign: "BaseCampaign", task: str, runs: set[int]) -> None:
    """Make a run's file count as unchanged if it is imported again."""
    digests = {run: RunDigest() for run in runs}
    for topic in sorted({topic for topic, run in campaign.file.ranked_topics(task) if run in runs}):
        rankings = TopicRankings(campaign.file, task, topic)
        for run in runs & rankings.indexes.keys():
            digests[run].add(topic, Lines.of_texts(rankings.as_submitted(run)))
    for run, digest in digests.items():
        campaign.file.runs.update({"id": run}, digest=str(digest))
