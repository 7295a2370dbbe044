"""The words for stored values, the same in every table and on the desk."""

import math

from assessor.judging.events import Answer, Basis, NoGrade, Role
from assessor.judging.verdict import NoVerdict, Verdict
from assessor.support.i18n import N_, _, plural
from assessor.tasks.task import Grade, Task

_WORDS: dict[str, str] = {
    NoGrade.LATER: N_("later"),
    NoGrade.CANNOT_VIEW: N_("cannot view"),
    NoGrade.UNJUDGEABLE: N_("unjudgeable"),
    NoGrade.SAME_PAGE: N_("the same page"),
    NoGrade.DIFFERENT_PAGES: N_("different pages"),
    NoGrade.NONE: "",
    NoVerdict.DISPUTED: N_("disputed"),
    NoVerdict.OPEN: N_("open"),
    Basis.DIRECT: "",
    Basis.IMPORTED: N_("imported"),
    Basis.NOMINATED: N_("nominated"),
    Basis.BULK: N_("with other pages at once"),
    Basis.PART: N_("part of a key resource"),
    Basis.COPY: N_("copy"),
    Basis.RETRACTION: N_("taken back"),
    Role.VOTE: N_("vote"),
    Role.RULING: N_("ruling"),
    Role.MODEL: N_("model"),
    Role.NOTE: N_("note"),
    Role.COMPARISON: N_("comparison"),
    "home": N_("home page"),
    "named": N_("named page"),
    "automatic": N_("Automatic"),
    "depth": N_("Depth"),
    "rbp": "RBP",
    "maxmean": "MaxMean",
}


def word(stored: str) -> str:
    return _(_WORDS.get(stored, stored))


def duration(hours: float) -> str:
    if hours < 2:
        return plural("{count} minute", "{count} minutes", math.ceil(60 * hours))
    return plural("{count} hour", "{count} hours", round(hours))


def answer_name(task: Task, answer: Answer | Verdict) -> str:
    """Name an answer or a verdict. On a longer scale, the grade goes before its label."""
    if not isinstance(answer, Grade):
        return word(answer)
    return task.label_name(answer) if task.is_binary else f"{answer} {task.label_name(answer)}"


def answer_in_full(task: Task, answer: Answer, basis: str, reason: int) -> str:
    name, detail = answer_name(task, answer), task.reason_name(reason) or word(basis)
    return f"{name} ({detail})" if name and detail else name or detail
