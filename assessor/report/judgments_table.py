"""Each person's current answers, for a spreadsheet."""

from collections import defaultdict

from assessor.campaign.base import BaseCampaign
from assessor.judging.events import Event, NoGrade, Role
from assessor.report.table import Cell, Table
from assessor.tasks.task import Grade, Task

_COLUMNS = "topic id assessor kind grade answer reason note seconds basis parent wording time"


def judgments_table(campaign: BaseCampaign, task: str | None) -> Table:
    """Give each answer a row, with its author's note. A note without an answer gets its own."""
    definition = campaign.tasks.get(task)
    answers, notes = [], defaultdict(list)
    for event in campaign.judgments.answers(task):
        if event.role == Role.NOTE and event.note:
            notes[_key(event)].append(event)
        elif event.answer != NoGrade.NONE:
            answers.append(event)
    answered = set(map(_key, answers))
    events = answers + [said[0] for key, said in notes.items() if key not in answered]
    rows = []
    for event in sorted(events, key=lambda event: (_key(event), event.role, event.action)):
        texts = dict.fromkeys(each.note for each in (event, *notes.get(_key(event), ())))
        rows.append(_row(definition, event, "\n".join(filter(None, texts))))
    return Table(definition.name, _COLUMNS.split(), rows)


def _key(event: Event) -> tuple[str, str, str]:
    return event.topic, event.doc, event.assessor


def _row(task: Task, event: Event, note: str) -> list[Cell]:
    grade = event.answer if isinstance(event.answer, Grade) else None
    state = "" if event.answer == NoGrade.NONE else str(event.answer)
    return [
        *_key(event),
        event.role.value,
        grade,
        state if grade is None else task.label_name(grade),
        task.reason_name(event.reason),
        note,
        round(event.seconds, 2) or None,
        event.basis.value,
        event.parent,
        event.wording,
        event.at,
    ]
