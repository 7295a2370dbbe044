"""Qrels and pools for export, and what keeps qrels from being final."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.campaign.runs import count_results, list_runs
from assessor.campaign.standing import Standing, each_standing, read_standings
from assessor.campaign.topics import some
from assessor.formats.qrels import format_qrels
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track


class Qrels(NamedTuple):
    lines: list[tuple[str, str, bool]]
    notes: list[str]

    @property
    def data(self) -> bytes:
        return format_qrels(self.lines)


def obstacles(standings: list[Standing]) -> list[str]:
    """What is still open, in words (rule 10). Empty where the qrels are final."""
    unjudged = {s.topic.id: len(s.open) for s in standings if s.open}
    disputed = {s.topic.id: len(s.disputed) for s in standings if s.disputed}
    undone: Counter[str] = Counter()
    for standing in standings:
        undone.update({name: len(standing.undone(name)) for name in standing.assigned})
    lacking = {
        s.topic.id: 1
        for s in standings
        if s.target and s.register.absent.intersection(s.target.docs)
    }
    messages = (
        (unjudged, _("Pooled pages with no verdict: {count} (topics {where}).")),
        (disputed, _("Disputed pages: {count} (topics {where}).")),
        (+undone, _("Assigned pages neither done nor cancelled: {count} ({where}).")),
        (lacking, _("Targets that the collection lacks: {count} (topics {where}).")),
    )
    return [
        text.format(count=sum(found.values()), where=some(found))
        for found, text in messages
        if found
    ]


def make_qrels(
    campaign: Campaign,
    task: str,
    draft: bool = False,
    progress: Progress = silent,
    already_read: list[Standing] | None = None,
) -> Qrels:
    with campaign.db.atomic():  # one state of the campaign, though someone may be judging
        standings = already_read or read_standings(campaign, task)
        runs = [run.id for run in list_runs(campaign, task)]
        lines, with_copies, lacking = [], 0, 0
        for standing in track(standings, _("Reading the judgments"), progress):
            judged = list(standing.qrels(runs))
            lines += [(standing.topic.id, doc, relevant) for doc, relevant in judged]
            positives = [doc for doc, relevant in judged if relevant]
            lacking += len(standing.register.absent.intersection(positives))
            groups = Counter(map(standing.tally.group, positives))
            with_copies += sum(members > 1 for members in groups.values())
        notes = obstacles(standings)
    if not draft and (notes or not lines):
        notes = notes or [_("No page has a verdict yet.")]
        raise RefusedError(
            "\n".join(
                [_("The qrels are not final."), *notes, _("A draft gives the verdicts so far.")]
            )
        )
    notes += _against_trec_eval(campaign, task, with_copies, lacking)
    return Qrels(sorted(lines), notes)


def _against_trec_eval(campaign: Campaign, task: str, with_copies: int, lacking: int) -> list[str]:
    """Why plain trec_eval, on these qrels and the submitted runs, would not give our scores."""
    notes = []
    if with_copies:
        note = _(
            "Relevant pages listed under several URLs: {count}. Plain trec_eval credits each URL,"
            " so its scores will differ from ours. A release has files on which they agree."
        )
        notes.append(note.format(count=with_copies))
    if lacking:
        note = _(
            "Relevant pages that the collection lacks: {count}. They earn nothing in our scores,"
            " but plain trec_eval credits them."
        )
        notes.append(note.format(count=lacking))
    counts = count_results(campaign, task)
    active = (counts[run.id] for run in list_runs(campaign, task))
    if faulty := sum(bool(each.repeated or each.respelled) for each in active):
        note = _(
            "Runs that repeat results or spell ids otherwise than these qrels: {count}. Give"
            " plain trec_eval the runs of a release."
        )
        notes.append(note.format(count=faulty))
    return notes


def pool_lines(campaign: Campaign, task: str) -> list[tuple[str, str]]:
    return [
        (standing.topic.id, doc)
        for standing in each_standing(campaign, task)
        for doc in standing.pool
    ]


def format_pool(lines: Iterable[tuple[str, str]]) -> bytes:
    return "".join(f"{topic}\t{doc}\n" for topic, doc in sorted(lines)).encode()
