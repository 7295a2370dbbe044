"""Second looks, where they move scores most."""

import math
from collections import Counter
from typing import NamedTuple

from assessor.campaign.dealer import Dealer
from assessor.campaign.topic_state import SECOND_LOOKS, Reason, TopicState
from assessor.judging.workload import stable_hash
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.tasks.task import Grade

_DECOYS_PER_RECHECK = 0.25
_TOP = 10


class Rechecks(NamedTuple):
    targeted: int
    random: int
    seen_by_all: int
    """So many pages were due a second look, but everyone has seen them."""

    def summary(self) -> str:
        return _(
            "Second looks assigned: {targeted}, mixed with {random} random pages. Left out"
            " because everyone has seen them: {seen_by_all}."
        ).format(**self._asdict())


class _Candidate(NamedTuple):
    state: TopicState
    page: str
    is_relevant: bool
    top_tens: int
    chance: bytes


def deal_second_looks(
    dealer: Dealer, states: list[TopicState], people: list[str], share: float
) -> Rechecks:
    """Give out `share` of the judged pool: every positive, then the pages in the most top tens."""
    candidates = [candidate for state in states for candidate in _candidates(state)]
    if not candidates:
        raise RefusedError(_("No pooled page has a verdict to check yet."))
    candidates.sort(key=lambda each: (not each.is_relevant, -each.top_tens, each.chance))
    wanted = math.ceil(share * len(candidates))
    rest = sorted(candidates[wanted:], key=lambda each: each.chance)
    decoys = rest[: math.ceil(wanted * _DECOYS_PER_RECHECK)]
    load: Counter[str] = Counter()
    given: Counter[Reason | None] = Counter()
    for chosen, reason in ((candidates[:wanted], Reason.RECHECK), (decoys, Reason.DECOY)):
        for state, page, *_weight in chosen:
            if all(pages.get(page) not in SECOND_LOOKS for pages in state.assigned.values()):
                name = min(_strangers(state, page, people), key=load.__getitem__, default=None)
                if name:
                    load[name] += dealer.give(state, name, [page], reason)
                given[reason if name else None] += 1
    return Rechecks(given[Reason.RECHECK], given[Reason.DECOY], given[None])


def _candidates(state: TopicState) -> list[_Candidate]:
    tally = state.tally
    top_tens = Counter(
        page
        for run in state.campaign.runs.all(state.task.name)
        for page in set(map(tally.canonical, state.rankings.ranking(run.id, _TOP)))
    )
    return [
        _Candidate(
            state,
            page,
            state.task.is_relevant(tally.verdict(page)),
            top_tens[page],
            stable_hash("recheck", *state.key, page),
        )
        for page in state.members
        if isinstance(tally.verdict(page), Grade) and page not in tally.rulings
    ]


def _strangers(state: TopicState, page: str, people: list[str]) -> list[str]:
    """Return those who have never had the page before them."""
    return [
        name
        for name in people
        if page not in state.seen.get(name, ()) and page not in state.assigned.get(name, ())
    ]
