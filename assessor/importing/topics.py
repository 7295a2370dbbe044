"""Importing a topic file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

from msgspec.structs import replace

from assessor.campaign.base import BaseCampaign
from assessor.campaign.topic_ids import match_labels
from assessor.campaign.topics import Change
from assessor.formats.topics import read_topics
from assessor.importing.remembering import remember
from assessor.judging.workload import Topic
from assessor.support.errors import WouldChangeError
from assessor.support.i18n import _, abbreviate, plural
from assessor.tasks.task import Task


@dataclass
class TopicImport:
    """This says what a file would change. Nothing is stored before `store`."""

    campaign: BaseCampaign
    path: Path
    task: str
    notes: list[str]
    new: list[Topic] = field(default_factory=list)
    reworded: list[Topic] = field(default_factory=list)
    unchanged: list[Topic] = field(default_factory=list)

    def counts(self) -> dict[str, int]:
        return {name: len(getattr(self, name)) for name in ("new", "reworded", "unchanged")}

    def summary(self) -> str:
        sentences = (
            plural("{count} topic is new.", "{count} topics are new.", len(self.new)),
            plural("{count} is reworded.", "{count} are reworded.", len(self.reworded)),
            plural("{count} is unchanged.", "{count} are unchanged.", len(self.unchanged)),
        )
        return " ".join(compress(sentences, (True, self.reworded, self.unchanged)))

    def change_warning(self) -> str:
        topics = abbreviate(topic.id for topic in self.reworded)
        return _("{file} rewords these topics: {topics}.").format(file=self.path, topics=topics)

    def store(self, change: Change | None = None) -> None:
        """Store the topics. A rewording must be declared a cosmetic or a substantive `change`."""
        if self.reworded and change is None:
            raise WouldChangeError(self.change_warning())
        with self.campaign.file.transaction():
            self.campaign.topics.add(self.new)
            for topic in self.reworded:
                self.campaign.topics.reword(topic, change or Change.COSMETIC)
            remember(self.campaign, [self.path])


def review_topics(
    campaign: BaseCampaign, path: Path, task: Task, columns: Sequence[str] | None
) -> TopicImport:
    texts, notes = read_topics(path, columns, campaign.collection_language)
    stored = {topic.id: topic for topic in campaign.topics.all(task.name, withdrawn=None)}
    labels = {text.id for text in texts}
    # A file of NP1 to NP9 adds to topics HP1 to HP9, and does not reword them.
    matches = match_labels(labels, stored, across_prefixes=False)
    review = TopicImport(campaign, path, task.name, list(map(str, notes)))
    for text in texts:
        found = matches.get(text.id)
        if found is None or (found != text.id and found in labels):
            review.new.append(Topic(task.name, *text))
            continue
        topic = replace(
            stored[found], title=text.title, description=text.description, narrative=text.narrative
        )
        (review.unchanged if topic == stored[found] else review.reworded).append(topic)
    return review
