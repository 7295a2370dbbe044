"""Topics and their wordings."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING

from msgspec.structs import replace

from assessor.campaign.part import Part
from assessor.campaign.strays import adopt_strays
from assessor.campaign.targets import Target
from assessor.campaign.topic_ids import match_typed, next_id
from assessor.judging.workload import Topic
from assessor.store.records import TopicRow, WordingRow
from assessor.support.errors import RefusedError
from assessor.support.i18n import _

if TYPE_CHECKING:
    from assessor.formats.topics import TopicText


class Change(StrEnum):
    COSMETIC = "cosmetic"
    SUBSTANTIVE = "substantive"
    """This reopens the judgments made under earlier wordings."""


class Topics(Part):
    def all(self, task: str | None = None, *, withdrawn: bool | None = False) -> list[Topic]:
        """Return a task's topics in the order of import. `withdrawn=None` gives them all."""
        name = self._task_name(task)
        wordings = {(row.topic, row.number): row for row in self._file.wordings.select(task=name)}
        return [
            _topic(row, wordings[row.id, row.wording])
            for row in self._file.topics.select("position", task=name)
            if withdrawn in (None, row.withdrawn)
        ]

    def find(self, task: str | None, label: str) -> Topic:
        topics = {topic.id: topic for topic in self.all(task, withdrawn=None)}
        found = match_typed(str(label), topics)
        if found is None:
            raise RefusedError(_("The task has no topic {topic}.").format(topic=label))
        return topics[found]

    def for_participants(self, task: str | None = None) -> list["TopicText"]:
        """Return the topics that runs should answer, without the assessors' guidance."""
        from assessor.formats.topics import TopicText  # the readers are slow to import

        topics = (topic for topic in self.all(task) if not topic.is_practice)
        return [TopicText(t.id, t.title, t.description, t.narrative) for t in topics]

    def titles_by_wording(self, topic: Topic) -> dict[int, str]:
        rows = self._file.wordings.select(task=topic.task, topic=topic.id)
        return {row.number: row.title for row in rows}

    def add(self, topics: Iterable[Topic]) -> None:
        """Store new topics. A preset that they name joins the campaign."""
        topics = list(topics)
        tasks = dict.fromkeys(topic.task for topic in topics)
        with self._file.transaction():
            for task in tasks:
                self._campaign.tasks.add(task)
            last = max((row.position for row in self._file.topics.select()), default=0)
            rows = [TopicRow(*topic.key, last + n) for n, topic in enumerate(topics, 1)]
            if self._file.topics.add(rows) < len(rows):
                raise RefusedError(_("The task has a topic with this id already."))
            self._file.wordings.add(_wording(topic, 1) for topic in topics)
            for task in tasks:
                adopt_strays(self._campaign, task, {t.id for t in topics if t.task == task})

    def write(
        self,
        task: str | None,
        title: str,
        description: str = "",
        narrative: str = "",
        id: str = "",
        target: Target | None = None,
    ) -> Topic:
        """Add one topic, with its `target` or not at all. With no `id`, it follows the last."""
        from assessor.formats.topics import topic_fault  # the readers are slow to import

        with self._file.transaction():
            ids = [topic.id for topic in self.all(task, withdrawn=None)]
            texts = title.strip(), description.strip(), narrative.strip()
            topic = Topic(self._task_name(task), id.strip() or next_id(ids), *texts)
            if fault := topic_fault(topic.id, topic.title):
                raise RefusedError(fault)
            if match_typed(topic.id, ids):
                raise RefusedError(_("The task has a topic with this id already."))
            self.add([topic])
            if target:
                self._campaign.targets.set(*topic.key, target)
        return topic

    def is_untouched(self, task: str | None, label: str) -> bool:
        """Tell whether a topic has no pool and no answers, so that no rewording can reopen any."""
        key = self.find(task, label).key
        states = self._campaign.judgments.states(task, practice=None)
        return any(state.key == key and not (state.pool or state.batches) for state in states)

    def reword(self, edited: Topic, change: Change = Change.COSMETIC) -> None:
        """Store a new wording, guidance included. The present one can be declared substantive."""
        if not edited.title.strip():
            raise RefusedError(_("Topic {topic} has no title.").format(topic=edited.id))
        with self._file.transaction():
            current = self.find(*edited.key)
            if _wording(current, 0) != _wording(edited, 0):
                self._store_wording(edited, change)
            elif change == Change.SUBSTANTIVE:
                task, topic = current.key
                self._file.topics.update({"task": task, "id": topic}, since=current.wording)

    def guide(
        self, task: str | None, label: str, text: str, change: Change = Change.COSMETIC
    ) -> None:
        """Set the note that the desk shows with a topic."""
        self.reword(replace(self.find(task, label), guidance=text), change)

    def reopen(self, task: str | None, label: str) -> None:
        """Stop a topic's judgments so far from counting, as a substantive rewording does."""
        with self._file.transaction():
            self._store_wording(self.find(task, label), Change.SUBSTANTIVE)

    def set_withdrawn(self, task: str | None, label: str, withdrawn: bool) -> None:
        topic = self.find(task, label)
        self._file.topics.update({"task": topic.task, "id": topic.id}, withdrawn=withdrawn)

    def _store_wording(self, topic: Topic, change: Change) -> None:
        current = self.find(*topic.key)
        number = current.wording + 1
        since = number if change == Change.SUBSTANTIVE else current.since
        self._file.topics.update({"task": topic.task, "id": topic.id}, wording=number, since=since)
        self._file.wordings.add([_wording(topic, number)])


def _topic(row: TopicRow, wording: WordingRow) -> Topic:
    texts = wording.title, wording.description, wording.narrative, wording.guidance
    return Topic(row.task, row.id, *texts, row.wording, row.since, row.is_practice)


def _wording(topic: Topic, number: int) -> WordingRow:
    texts = topic.title, topic.description, topic.narrative, topic.guidance
    return WordingRow(topic.task, topic.id, number, *texts)
