"""The pages on which people disagree, and settling many of them by one ruling."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median_high, median_low
from typing import NamedTuple

from assessor.campaign.part import Part
from assessor.campaign.topic_state import TopicState
from assessor.campaign.votes import events_of_pages, votes_by_page
from assessor.campaign.workloads import lead_workload
from assessor.judging.desk import Desk, DeskPage
from assessor.judging.events import Answer, NoGrade
from assessor.judging.workload import Item, Vote
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.tasks.task import Grade, Task

SIDES = {"higher": median_high, "lower": median_low}
"""A ruling may take the side of the higher, or of the lower, of a page's middle votes."""


class Dispute(NamedTuple):
    task: str
    topic: str
    doc: str
    votes: list[Vote]
    """These include the labels of models."""
    is_tie: bool
    """One more vote would settle it."""


class Disputes(Part):
    def all(self, task: str | None = None) -> list[Dispute]:
        with self._campaign.at_one_moment() as campaign:
            return [each for state in campaign.judgments.states(task) for each in _disputes(state)]

    def settle(
        self,
        task: str | None,
        answer: Answer | str,
        lead: str,
        reason: str,
        only: Iterable[Dispute] | None = None,
    ) -> int:
        """Rule on all of a task's disputes, or on `only` some, and return their number.

        `answer` is what `judgments.rule` takes, or one of `SIDES`. The reason goes on record.
        """
        if not reason.strip():
            raise RefusedError(_("Give the reason for a ruling on pages that you have not seen."))
        people, states = self._campaign.people, self._campaign.judgments.states(task)
        chosen = {state.key: set(state.disputed) for state in states}
        if only is not None:
            listed = {(each.task, each.topic, each.doc) for each in only}
            chosen = {key: {p for p in chosen[key] if (*key, p) in listed} for key in chosen}
        workload = lead_workload(states, people.spell_active(lead), chosen)
        desk, by_answer = Desk(self._file.events, workload, None), defaultdict(list)
        for progress in desk.topics:
            for item in progress.items:
                if (ruling := _ruling(progress.task, item, answer)) is not None:
                    by_answer[ruling].append(DeskPage(progress, item))
        if not by_answer:
            raise RefusedError(_("Nothing waits for a ruling."))
        with self._file.transaction():
            people.enrol(lead)
            for ruling, its_pages in by_answer.items():
                desk.answer_all(its_pages, ruling, reason)
        self._campaign.comparisons.prepare()
        return sum(map(len, by_answer.values()))


def read_ruling(task: Task, typed: Answer | str) -> Answer:
    """Return the answer for a grade, a label's name or "unjudgeable"."""
    return NoGrade.UNJUDGEABLE if typed == NoGrade.UNJUDGEABLE else task.find_grade(str(typed))


def _ruling(task: Task, item: Item, answer: Answer | str) -> Answer | None:
    if answer not in SIDES:
        return read_ruling(task, answer)
    grades = [v.answer for v in item.votes if isinstance(v.answer, Grade) and not v.is_model]
    return SIDES[str(answer)](grades) if grades else None


def _disputes(state: TopicState) -> list[Dispute]:
    pages = set(state.disputed)
    votes = votes_by_page(state, events_of_pages(state, pages), pages) if pages else {}
    return [Dispute(*state.key, p, votes.get(p, []), state.is_tie(p)) for p in state.disputed]
