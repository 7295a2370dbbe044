"""Second looks, where they move scores most."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from assessor.campaign.assignment import enrol_active, give
from assessor.campaign.campaign import Campaign
from assessor.campaign.runs import list_runs
from assessor.campaign.standing import Reason, Standing, each_standing
from assessor.campaign.vocabulary import Vocabulary
from assessor.evaluation.results import TOP
from assessor.judging.verdict import Verdict
from assessor.judging.work import lot
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent

_DECOYS_PER_RECHECK = 0.25


class Rechecks(NamedTuple):
    targeted: int
    random: int
    seen_by_all: int
    """Pages that were due a second look, but that everyone has seen."""

    def summary(self) -> str:
        return _(
            "Second looks assigned: {targeted}, mixed with {random} random pages. Left out"
            " because everyone has seen them: {seen_by_all}."
        ).format(**self._asdict())


def assign_rechecks(
    campaign: Campaign, share: float, names: Sequence[str] = (), progress: Progress = silent
) -> Rechecks:
    """Give out `share` of the judged pool: every yes, then the noes in the most top tens.

    Without `names`, the pages go to those who have work already.
    """
    with campaign.db.atomic():
        standings = list(each_standing(campaign, progress=progress))
        people = sorted({enrol_active(campaign, name) for name in names}) or sorted(
            {name for s in standings for name in (s.assigned or s.tally.opinions)}
        )
        pages = sorted(
            (key, n, head)
            for n, s in enumerate(standings)
            for key, head in _priorities(campaign, s)
        )
        if not pages:
            raise RefusedError(_("No pooled page has a verdict to check yet."))
        wanted = math.ceil(share * len(pages))
        rest = sorted(pages[wanted:], key=lambda page: page[0][-1])
        decoys = rest[: math.ceil(wanted * _DECOYS_PER_RECHECK)]
        load: Counter[str] = Counter()
        given: Counter[Reason | None] = Counter()
        for chosen, reason in ((pages[:wanted], Reason.RECHECK), (decoys, Reason.DECOY)):
            for _key, number, head in chosen:
                standing = standings[number]
                if any(
                    heads.get(head) in (Reason.RECHECK, Reason.DECOY)
                    for heads in standing.assigned.values()
                ):
                    continue
                name = min(_strangers(standing, head, people), key=load.__getitem__, default=None)
                if name:
                    load[name] += give(standing, name, [head], reason)
                given[reason if name else None] += 1
    return Rechecks(given[Reason.RECHECK], given[Reason.DECOY], given[None])


def _priorities(
    campaign: Campaign, standing: Standing
) -> list[tuple[tuple[bool, int, bytes], str]]:
    tally, vocabulary = standing.tally, Vocabulary(campaign, *standing.key)
    top_tens = Counter(
        head
        for run in list_runs(campaign, standing.topic.task)
        for head in set(map(tally.head, vocabulary.ranking(run.id, TOP)))
    )
    return [
        (
            (
                tally.verdict(head) is Verdict.NO,
                -top_tens[head],
                lot("recheck", *standing.key, head),
            ),
            head,
        )
        for head in standing.members
        if tally.verdict(head) in (Verdict.YES, Verdict.NO) and head not in tally.rulings
    ]


def _strangers(standing: Standing, head: str, people: list[str]) -> list[str]:
    """Those who have never had the page before them."""
    return [
        name
        for name in people
        if head not in standing.seen.get(name, ()) and head not in standing.assigned.get(name, ())
    ]
