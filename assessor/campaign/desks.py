"""The work that a campaign lays before an assessor, or before a lead."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from assessor.campaign.assignment import enrol_active, extend_assignments, is_assigned
from assessor.campaign.campaign import Campaign
from assessor.campaign.standing import Standing, each_standing
from assessor.judging.desk import Desk, Place
from assessor.judging.events import Answer, Event, Role
from assessor.judging.verdict import Verdict, is_contested
from assessor.judging.work import Item, Sheet, Vote, Work, in_judging_order
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

Pages = Mapping[tuple[str, str], Iterable[str]]
"""Documents by (task, topic)."""


def assessor_desk(campaign: Campaign, name: str, progress: Progress = silent) -> Desk:
    """Where nothing is assigned, any name judges the whole pool."""
    name = enrol_active(campaign, name)
    standings = track(extend_assignments(campaign, progress), _("Reading the judgments"), progress)
    work = assessor_work(standings, name, not is_assigned(campaign))
    return Desk(campaign.log, work, campaign.collection)


def lead_desk(
    campaign: Campaign,
    name: str,
    pages: Pages | None = None,
    progress: Progress = silent,
    task: str | None = None,
) -> Desk:
    work = lead_work(each_standing(campaign, task, progress), enrol_active(campaign, name), pages)
    return Desk(campaign.log, work, campaign.collection)


def rule(standing: Standing, doc: str, lead: str, answer: Answer, reason: str = "") -> None:
    """Rule on one page without looking at it."""
    campaign = standing.campaign
    work = lead_work([standing], enrol_active(campaign, lead), {standing.key: [doc]})
    desk = Desk(campaign.log, work, None)
    for binder in desk.binders:
        desk.answer(Place(binder, binder.items[0]), answer, digest="", reason=reason)


def assessor_work(standings: Iterable[Standing], name: str, whole_pool: bool = False) -> Work:
    sheets = []
    for standing in standings:
        if heads := (standing.members if whole_pool else standing.assigned.get(name)):
            own = (bundle for bundle in standing.bundles if bundle.assessor == name)
            sheet = _sheet(
                standing, name, heads, {doc for bundle in own for doc in bundle.docs}, {}
            )
            sheet.lapsed = sorted(standing.tally.lapsed.get(name, ()))
            sheets.append(sheet)
    return Work(name, Role.VOTE, sheets)


def lead_work(standings: Iterable[Standing], name: str, pages: Pages | None = None) -> Work:
    """The lead's queue with the rulings made so far, or else just the `pages` asked for."""
    sheets, withdrawn = [], set[str]()
    for standing in standings:
        tally = standing.tally
        withdrawn |= standing.withdrawn
        if pages is None:
            heads = {*standing.disputed, *unviewable(standing), *tally.rulings}
        else:
            heads = set(map(tally.head, pages.get(standing.key, ())))
        if heads:
            events = standing.campaign.log.standing(*standing.key)
            ruled = {event.doc for event in events if event.role == Role.RULING}
            sheets.append(_sheet(standing, name, heads, ruled, _votes(standing, events, heads)))
    return Work(name, Role.RULING, sheets, sorted(withdrawn))


def unviewable(standing: Standing) -> set[str]:
    """The pooled heads that someone could not view, and that have no verdict."""
    heads = {head for found in standing.tally.unviewable.values() for head in found}
    return {h for h in heads if h in standing.members and standing.tally.verdict(h) is Verdict.OPEN}


def contested(standing: Standing) -> set[str]:
    """The ruled heads with a contrary vote that the lead had not seen."""
    if not standing.tally.rulings:
        return set()
    events = list(filter(standing.counts, standing.campaign.log.standing(*standing.key)))
    rulings = defaultdict(list)
    for event in events:
        if event.role == Role.RULING and event.answer in standing.tally.rulings.get(
            standing.tally.head(event.doc), ()
        ):
            rulings[standing.tally.head(event.doc)].append(event)
    votes = _votes(standing, events, set(rulings))
    return {
        h
        for h, ruled in rulings.items()
        if is_contested(ruled, ((v.id, v.answer) for v in votes[h]))
    }


def _votes(standing: Standing, events: list[Event], heads: set[str]) -> dict[str, list[Vote]]:
    tally = standing.tally
    notes = {(e.assessor, tally.head(e.doc)): e.note for e in events if e.role == Role.NOTE}
    votes = defaultdict(list)
    for event in events:
        head = tally.head(event.doc)
        item = head if head in heads else tally.group(head)  # a confirmed copy's original
        if event.role == Role.VOTE and item in heads and standing.counts(event):
            has_opinion = head in tally.opinions.get(event.assessor, ())
            if event.answer == Answer.CANNOT_VIEW or (
                has_opinion and event.answer in (Answer.YES, Answer.NO)
            ):
                note = notes.get((event.assessor, head), "")
                votes[item].append(
                    Vote(event.id, event.assessor, event.answer, event.basis, event.criterion, note)
                )
    return votes


def _sheet(
    standing: Standing,
    name: str,
    heads: Iterable[str],
    judged: set[str],
    votes: Mapping[str, list[Vote]],
) -> Sheet:
    items = {}
    for head in heads:
        members = standing.members.get(head, [head])
        doc = head if head in members else members[0]
        copies = tuple(member for member in members if member != doc)
        items[head] = Item(
            doc, standing.register.url(doc), copies, tuple(sorted(votes.get(head, ())))
        )
    known = judged.union(*(item.copies for item in items.values()))
    under = ((doc, items.get(standing.tally.head(doc))) for doc in sorted(known))
    return Sheet(
        standing.topic,
        in_judging_order(items.values(), standing.topic, name),
        standing.target.docs[0] if standing.target else "",
        {doc: item.doc for doc, item in under if item and item.doc != doc},
    )
