"""Second looks: where they move scores most, where people tie, and where a model disagrees."""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from assessor.campaign.dealer import Dealer
from assessor.campaign.topic_state import SECOND_LOOKS, Reason, TopicState
from assessor.judging.verdict import CONFLICT
from assessor.judging.workload import stable_hash
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, plural
from assessor.tasks.task import Grade

_DECOYS_PER_RECHECK = 0.25
_TOP = 10


class Rechecks(NamedTuple):
    targeted: int
    random: int
    seen_by_all: int
    """So many pages were due another look, but everyone has seen them."""

    def summary(self) -> str:
        if not any(self):
            return _("No page needs another look, or each has been given one already.")
        given = plural(
            "{count} page was given to someone who has not seen it.",
            "{count} pages were given to people who have not seen them.",
            self.targeted,
        )
        mixed = plural(
            "{count} random page was mixed in.", "{count} random pages were mixed in.", self.random
        )
        left = plural(
            "Everyone has seen {count} page, so name someone new for it.",
            "Everyone has seen {count} pages, so name someone new for them.",
            self.seen_by_all,
        )
        told = (text for text, count in ((mixed, self.random), (left, self.seen_by_all)) if count)
        return " ".join([given, *told] if self.targeted else told)


class Look(NamedTuple):
    state: TopicState
    page: str


Choice = Callable[[list[TopicState]], tuple[list[Look], list[Look]]]
"""It returns the pages that are due another look, and the decoys that hide which those are."""


def weightiest(share: float) -> Choice:
    """Choose a share of the judged pages: every positive, then those in the most top tens."""

    def choose(states: list[TopicState]) -> tuple[list[Look], list[Look]]:
        top_tens = {state: _top_tens(state) for state in states}

        def weight(look: Look) -> tuple[bool, int]:
            is_relevant = look.state.task.is_relevant(look.state.tally.verdict(look.page))
            return is_relevant, top_tens[look.state][look.page]

        judged = _judged_at_random(states)
        wanted = sorted(judged, key=weight, reverse=True)[: math.ceil(share * len(judged))]
        return wanted, _decoys(judged, wanted)

    return choose


def against_model(model: str) -> Choice:
    """Choose the pages that a model puts on the other side of the threshold from their verdict."""

    def disagrees(look: Look) -> bool:
        task, tally = look.state.task, look.state.tally
        label = tally.models.get(model, {}).get(look.page, CONFLICT)
        is_relevant = task.is_relevant(tally.verdict(look.page))
        return label != CONFLICT and task.is_relevant(label) != is_relevant

    def choose(states: list[TopicState]) -> tuple[list[Look], list[Look]]:
        if not any(model in state.tally.models for state in states):
            raise RefusedError(_("No labels of a model named “{name}” count.").format(name=model))
        judged = _judged_at_random(states)
        wanted = list(filter(disagrees, judged))
        return wanted, _decoys(judged, wanted)

    return choose


def ties(states: list[TopicState]) -> tuple[list[Look], list[Look]]:
    """Choose the disputes that one more vote would settle. They need no decoys."""
    return [Look(s, page) for s in states for page in s.disputed if s.is_tie(page)], []


def deal_looks(
    dealer: Dealer, wanted: list[Look], decoys: list[Look], people: list[str]
) -> Rechecks:
    load: Counter[str] = Counter()
    given: Counter[Reason | None] = Counter()
    pending = {state: _pending(state) for state in {look.state for look in wanted + decoys}}
    for looks, reason in ((wanted, Reason.RECHECK), (decoys, Reason.DECOY)):
        for state, page in (look for look in looks if look.page not in pending[look.state]):
            name = min(_strangers(state, page, people), key=load.__getitem__, default=None)
            if name:
                load[name] += dealer.give(state, name, [page], reason)
                given[reason] += 1
            elif reason is Reason.RECHECK:
                given[None] += 1
    return Rechecks(given[Reason.RECHECK], given[Reason.DECOY], given[None])


def _pending(state: TopicState) -> set[str]:
    """Return the pages that need no further look: a tie that awaits one, or any that had one."""
    disputed, pages = set(state.disputed), set()
    for name, reasons in state.assigned.items():
        pages |= state.undone(name) & disputed
        pages |= {page for page in reasons.keys() - disputed if reasons[page] in SECOND_LOOKS}
    return pages


def _judged_at_random(states: list[TopicState]) -> list[Look]:
    """Return the pages whose verdict people voted. Without a pool, unpooled ones serve too."""
    judged = [
        Look(state, page)
        for state in states
        for page in state.members or state.tally.verdicts.keys() - state.tally.targets
        if isinstance(state.tally.verdict(page), Grade) and page not in state.tally.rulings
    ]
    if not judged:
        raise RefusedError(_("No pooled page has a verdict to check yet."))
    return sorted(judged, key=lambda look: stable_hash("recheck", *look.state.key, look.page))


def _decoys(judged: list[Look], wanted: list[Look]) -> list[Look]:
    chosen = set(wanted)
    rest = [look for look in judged if look not in chosen]
    return rest[: math.ceil(len(wanted) * _DECOYS_PER_RECHECK)]


def _top_tens(state: TopicState) -> Counter[str]:
    return Counter(
        page
        for run in state.campaign.runs.all(state.task.name)
        for page in set(map(state.tally.canonical, state.rankings.ranking(run.id, _TOP)))
    )


def _strangers(state: TopicState, page: str, people: list[str]) -> list[str]:
    """Return those who have never had the page before them."""
    return [
        name
        for name in people
        if page not in state.seen.get(name, ()) and page not in state.assigned.get(name, ())
    ]
