"""The notes that assessors leave on pages."""

from typing import NamedTuple

from assessor.campaign.part import Part
from assessor.judging.events import Role, current_events


class AssessorNote(NamedTuple):
    task: str
    topic: str
    doc: str
    assessor: str
    text: str
    at: str


class Notes(Part):
    def all(self, task: str | None = None) -> list[AssessorNote]:
        """Return the notes on a task's topics, the newest first."""
        topics = self._campaign.topics.all(task)
        events = (self._file.events.select(task=t.task, topic=t.id, role=Role.NOTE) for t in topics)
        notes = [
            AssessorNote(event.task, event.topic, event.doc, event.assessor, event.note, event.at)
            for of_topic in events
            for event in current_events(of_topic)
            if event.note
        ]
        return sorted(notes, key=lambda note: note.at, reverse=True)
