"""Importing a topic file."""

from dataclasses import dataclass
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.campaign.register import Resolver
from assessor.campaign.topics import Change, TopicMatcher, add_topic, list_topics, reword, some
from assessor.campaign.vocabulary import restore_rankings
from assessor.formats.topics import read_topics
from assessor.judging.tasks import NAV, TD
from assessor.judging.work import Topic
from assessor.support.database import column
from assessor.support.errors import InputError, WouldChangeError
from assessor.support.i18n import _

_TASK_OF_PREFIX = {"TD": TD, "NP": NAV, "HP": NAV}


@dataclass
class TopicImport:
    """What a file would change, to look at before `store`."""

    path: Path
    task: str
    new: list[Topic]
    reworded: list[Topic]
    unchanged: list[Topic]
    notes: list[str]

    def store(self, campaign: Campaign, change: Change | None = None) -> None:
        if self.reworded and change is None:
            reason = _(
                "{file} rewords topics {topics}. Say --cosmetic to keep their judgments, or"
                " --substantive to reopen them."
            )
            raise WouldChangeError(
                reason.format(file=self.path, topics=some(t.id for t in self.reworded))
            )
        with campaign.db.atomic():
            for topic in self.new:
                add_topic(campaign, topic)
            for topic in self.reworded:
                reword(campaign, topic, change or Change.COSMETIC)
            if self.new:
                _adopt_strays(campaign, self.task)
            campaign.remember_inputs([self.path])


def review_topics(campaign: Campaign, path: Path, task: str) -> TopicImport:
    texts, notes = read_topics(path)
    if {_TASK_OF_PREFIX.get(text.id[:2].upper(), task) for text in texts}.isdisjoint({task}):
        reason = _("Its topics are those of the task “{other}”, not of “{task}”.")
        raise InputError(path, reason.format(other=NAV if task == TD else TD, task=task))
    stored = {topic.id: topic for topic in list_topics(campaign, task, withdrawn=None)}
    matcher = TopicMatcher(stored)
    named = {text.id for text in texts}
    review = TopicImport(path, task, [], [], [], notes)
    for text in texts:
        found = matcher.match(text.id)
        if found is None or (found != text.id and found in named):
            review.new.append(Topic(task, *text))
            continue
        topic = stored[found]._replace(
            title=text.title, description=text.description, narrative=text.narrative
        )
        (review.unchanged if topic == stored[found] else review.reworded).append(topic)
    return review


def _adopt_strays(campaign: Campaign, task: str) -> None:
    """Lines that came before their topic, and spell its id otherwise, join it now."""
    matcher = TopicMatcher(topic.id for topic in list_topics(campaign, task, withdrawn=None))
    sql = (
        "SELECT topic FROM rankings WHERE task = ?1 UNION SELECT topic FROM events WHERE task = ?1"
    )
    for label in column(campaign.db, sql, task):
        topic = matcher.match(label)
        if topic and topic != label:
            restore_rankings(campaign, task, label, topic, Resolver(campaign.collection))
            campaign.db.execute(
                "UPDATE events SET topic = ? WHERE task = ? AND topic = ?", (topic, task, label)
            )
