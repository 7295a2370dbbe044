"""What the rulings and votes on one group of copies come to."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum

from assessor.judging.events import Answer, Event
from assessor.tasks.task import Grade

CONFLICT = -1
"""This stands for the opinion of a person who gave a page two different grades."""


class NoVerdict(StrEnum):
    """Why a page has no qrels line."""

    UNJUDGEABLE = "unjudgeable"
    DISPUTED = "disputed"
    OPEN = "open"


Verdict = Grade | NoVerdict


def verdict_of_rulings(rulings: Collection[Answer]) -> Verdict:
    """Take the distinct answers of the leads, of which there is at least one."""
    if len(rulings) > 1:
        return NoVerdict.DISPUTED
    (ruling,) = rulings
    return ruling if isinstance(ruling, Grade) else NoVerdict.UNJUDGEABLE


def verdict_of_opinions(opinions: Sequence[Grade], relevant_from: Grade) -> Verdict:
    """Take one opinion for each person, and return their median.

    Of an even number it is the lower middle one, unless the threshold parts the middle two.
    """
    if not opinions:
        return NoVerdict.OPEN
    ordered = sorted(opinions)
    lower, upper = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    if CONFLICT in ordered or lower < relevant_from <= upper:
        return NoVerdict.DISPUTED
    return lower


def is_contested(rulings: Iterable[Event], votes: Iterable[tuple[str, Answer]]) -> bool:
    """Tell whether a vote, given as (id, answer), goes against a ruling made without seeing it."""
    graded = [(vote, answer) for vote, answer in votes if isinstance(answer, Grade)]
    return any(
        answer != ruling.answer and vote not in ruling.seen
        for ruling in rulings
        for vote, answer in graded
    )
