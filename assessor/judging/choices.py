"""The answers that a question at the desk can be given, each with its key."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from assessor.judging.events import Answer, NoGrade
from assessor.support.i18n import _
from assessor.tasks.task import LOWEST_GRADE, Task


class Key(StrEnum):
    """These keys answer, besides the digits of a task's grades and reasons."""

    YES = "1"
    NO = "0"
    COPY = "2"
    ENTER = "Enter"
    ESCAPE = "Esc"
    LATER = "F2"
    CANNOT_VIEW = "F4"
    WITH_SITE = "+"
    REJECT = "Del"
    PART = "Ctrl+P"
    NOMINATE = "Ctrl+Enter"


class Kind(Enum):
    YES = auto()
    NO = auto()
    REASON = auto()
    WHOLE_SITE = auto()
    ONWARD = auto()
    PLAIN = auto()
    ASIDE = auto()


class Choice(NamedTuple):
    key: str
    text: str
    kind: Kind
    meaning: str = ""
    answer: Answer | None = None
    reason: int = 0
    is_harmless: bool = False
    """It stores nothing, so it need not wait until the question has been seen."""


def grades_and_reasons(task: Task) -> list[Choice]:
    grades = [
        Choice(
            str(label.grade),
            _(label.name),
            Kind.YES if task.is_relevant(label.grade) else Kind.NO,
            _(label.meaning),
            label.grade,
        )
        for label in (task.labels[::-1] if task.is_binary else task.labels)
    ]
    return grades + [
        Choice(str(key), task.reason_name(number), Kind.REASON, "", LOWEST_GRADE, number)
        for number, key in enumerate(task.reason_keys, 1)
    ]


def harmless(key: Key, text: str, kind: Kind, meaning: str = "") -> Choice:
    return Choice(key, text, kind, meaning, is_harmless=True)


def ways_out(is_lead: bool) -> list[Choice]:
    """Return the answers that need no page on screen."""
    later = _("The page comes round again.")
    if is_lead:
        text, answer = _("Unjudgeable"), NoGrade.UNJUDGEABLE
        meaning = _("The page is left out of the qrels.")
    else:
        text, answer = _("Cannot view"), NoGrade.CANNOT_VIEW
        meaning = _("This is not a no: someone else decides.")
    return [
        Choice(Key.LATER, _("Later"), Kind.ASIDE, later, NoGrade.LATER),
        Choice(Key.CANNOT_VIEW, text, Kind.ASIDE, meaning, answer),
    ]
