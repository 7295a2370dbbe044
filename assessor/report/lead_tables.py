"""What the lead looks through: pairs to compare, disputes, notes and practice results."""

from collections.abc import Iterable

from assessor.campaign.base import BaseCampaign
from assessor.campaign.disputes import Dispute
from assessor.campaign.notes import AssessorNote
from assessor.campaign.pairs import Pair, PairKind
from assessor.judging.workload import Topic, Vote
from assessor.pages.urls import readable
from assessor.report.table import Table, local_time
from assessor.report.words import answer_name
from assessor.support.i18n import N_, _
from assessor.tasks.task import Task

_PAIR_KINDS = {
    PairKind.LOOK_ALIKE: N_("They look like copies."),
    PairKind.NESTED: N_("The second lies beneath the first."),
}


def comparisons_table(pairs: list[Pair]) -> Table:
    return Table(
        _("Relevant pages to compare"),
        [_("Topic"), _("First page"), _("Second page"), _("Finding")],
        [
            [pair.topic, readable(pair.upper), readable(pair.lower), _(_PAIR_KINDS[pair.kind])]
            for pair in pairs
        ],
        empty=_("No pair of relevant pages waits to be compared."),
        keys=pairs,
    )


def disputes_table(task: Task, disputes: list[Dispute], topics: Iterable[Topic] = ()) -> Table:
    titles = {topic.id: topic.title for topic in topics}
    return Table(
        _("Disputed pages"),
        [_("Topic"), _("Title"), _("Page"), _("Votes"), _("Models")],
        [
            [
                each.topic,
                titles.get(each.topic),
                readable(each.doc),
                _votes(task, [vote for vote in each.votes if not vote.is_model]),
                _votes(task, [vote for vote in each.votes if vote.is_model]),
            ]
            for each in disputes
        ],
        empty=_("No page is disputed."),
        keys=disputes,
    )


def _votes(task: Task, votes: list[Vote]) -> str:
    return "; ".join(f"{vote.assessor}: {answer_name(task, vote.answer)}" for vote in votes)


def notes_table(notes: list[AssessorNote], topics: Iterable[Topic] = ()) -> Table:
    titles = {topic.id: topic.title for topic in topics}
    return Table(
        _("Notes from assessors"),
        [_("Time"), _("Person"), _("Topic"), _("Title"), _("Page"), _("Note")],
        [
            [local_time(n.at), n.assessor, n.topic, titles.get(n.topic), readable(n.doc), n.text]
            for n in notes
        ],
        empty=_("Nobody has left a note."),
        keys=notes,
    )


def practice_table(campaign: BaseCampaign, task: str | None) -> Table:
    results = campaign.practice.results(task)
    return Table(
        _("Practice"),
        [_("Person"), _("Topic"), _("Pages"), _("Answered"), _("As the lead ruled"), _("Share")],
        [
            [
                each.name,
                each.topic,
                each.pages,
                each.answered,
                each.correct,
                each.correct / each.answered,
            ]
            for each in results
        ],
        _("Only the first answer on each page counts.") if results else "",
        _("Nobody has practised yet. Mark a topic for practice, and rule on its pages."),
        keys=results,
        decimals=2,
    )
