"""Rule 4: what the rulings and votes on one group of copies come to."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum

from assessor.judging.events import Answer, Event

CONFLICT = "conflict"
"""The opinion of a person who answered both yes and no."""


class Verdict(StrEnum):
    YES = "yes"
    NO = "no"
    UNJUDGEABLE = "unjudgeable"
    DISPUTED = "disputed"
    OPEN = "open"


def verdict(rulings: Collection[str], is_target: bool, opinions: Sequence[str]) -> Verdict:
    """`rulings` are the distinct answers of leads; `opinions` has one entry for each person."""
    if rulings:
        return Verdict(next(iter(rulings))) if len(rulings) == 1 else Verdict.DISPUTED
    if is_target:
        return Verdict.YES
    if not opinions:
        return Verdict.OPEN
    yes, no = opinions.count("yes"), opinions.count("no")
    if yes == no or yes + no < len(opinions):
        return Verdict.DISPUTED
    return Verdict.YES if yes > no else Verdict.NO


def is_contested(rulings: Iterable[Event], votes: Iterable[tuple[str, str]]) -> bool:
    """Whether one of the votes, as (id, answer), goes against a ruling made without seeing it."""
    answered = [(vote, answer) for vote, answer in votes if answer in (Answer.YES, Answer.NO)]
    return any(
        answer != ruling.answer and vote not in ruling.seen
        for ruling in rulings
        for vote, answer in answered
    )
