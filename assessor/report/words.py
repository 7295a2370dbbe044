"""The words for stored values, the same in every table and on the desk."""

from assessor.judging.events import Answer, Basis, Role
from assessor.judging.tasks import CRITERIA
from assessor.judging.verdict import Verdict
from assessor.support.i18n import N_, _

_WORDS: dict[str, str] = {
    Answer.YES: N_("yes"),
    Answer.NO: N_("no"),
    Answer.LATER: N_("later"),
    Answer.CANNOT_VIEW: N_("cannot view"),
    Answer.UNJUDGEABLE: N_("unjudgeable"),
    Answer.NONE: "",
    Verdict.DISPUTED: N_("disputed"),
    Verdict.OPEN: N_("open"),
    Basis.DIRECT: "",
    Basis.IMPORTED: N_("imported"),
    Basis.NOMINATED: N_("nominated"),
    Basis.BULK: N_("with the rest of the site"),
    Basis.PART: N_("part of a key resource"),
    Basis.COPY: N_("copy"),
    Role.VOTE: N_("vote"),
    Role.RULING: N_("ruling"),
    Role.MODEL: N_("model"),
    Role.NOTE: N_("note"),
    "home": N_("home page"),
    "named": N_("named page"),
    "automatic": N_("Automatic"),
    "depth": N_("Depth"),
    "rbp": "RBP",
    "maxmean": "MaxMean",
}


def word(stored: str) -> str:
    text = _WORDS.get(stored, stored)
    return text and _(text)


def answer_in_full(answer: str, basis: str, criterion: int) -> str:
    detail = _(CRITERIA[criterion]) if criterion else word(basis)
    return f"{word(answer)} ({detail})" if detail else word(answer)
