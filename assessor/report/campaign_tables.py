"""What a campaign holds: its collection, tasks, topics, runs and rounds."""

from typing import NamedTuple

from assessor.campaign.base import BaseCampaign
from assessor.campaign.pools import Proposal
from assessor.campaign.status import Status
from assessor.campaign.targets import Target
from assessor.judging.workload import Topic
from assessor.pages.urls import readable
from assessor.report.drafts import run_cell
from assessor.report.table import Cell, Table, local_time
from assessor.report.words import answer_name, duration, word
from assessor.support.i18n import _, plural


class TopicLine(NamedTuple):
    """This is the key of a row in the table of topics."""

    topic: Topic
    is_withdrawn: bool


def _state(withdrawn: bool) -> str:
    return _("withdrawn") if withdrawn else ""


def collection_table(campaign: BaseCampaign) -> Table:
    indexed = campaign.collection.archives.values() if campaign.collection else ()
    rows: list[list[Cell]] = [
        [each.archive.path.name, each.archive.format, each.pages, str(each.archive.path.parent)]
        for each in indexed
    ]
    return Table(
        plural(
            "The collection has {count} page",
            "The collection has {count} pages",
            campaign.page_count,
        )
        if rows
        else _("No collection yet"),
        [_("File"), _("Format"), _("Records"), _("Place")],
        rows,
        empty=_(
            "Add the collection: Tianwang, WARC, TRECWEB, TRECTEXT, JSON Lines or TSV files, or a"
            " mirror folder. It is indexed where it lies. Without one, everything works but"
            " viewing pages."
        ),
    )


def damage_table(campaign: BaseCampaign) -> Table:
    damage = campaign.collection.damage() if campaign.collection else ()
    rows: list[list[Cell]] = [[str(path), offset, reason] for path, offset, reason in damage]
    return Table(_("Damage"), [_("File"), _("Byte"), _("Finding")], rows)


def tasks_table(campaign: BaseCampaign) -> Table:
    tasks = campaign.tasks.all()
    return Table(
        _("Tasks"),
        [_("Name"), _("Title"), _("Topics"), _("Scale"), _("Relevant from"), _("Measures")],
        [
            [
                task.name,
                _(task.title),
                len(campaign.topics.all(task.name)),
                " / ".join(answer_name(task, grade) for grade in task.grades),
                answer_name(task, task.relevant_from),
                ", ".join(task.measures),
            ]
            for task in tasks
        ],
        empty=_("The campaign has no task yet. Add a preset, or a task of your own."),
        keys=tasks,
    )


def topics_table(campaign: BaseCampaign, task: str | None, status: Status | None = None) -> Table:
    """List a task's topics. Passing `status` spares a second reading of the judgments."""
    topics, active = campaign.topics.all(task, withdrawn=None), set(campaign.topics.all(task))
    has_targets, resolved = campaign.tasks.get(task).targets, campaign.resolved_ids()
    targets = campaign.targets.all(task)
    counts: dict[tuple[str, str], list[Cell]] = {
        (each.task, each.topic): [each.pooled, each.judged, each.relevant]
        for each in (status or campaign.status()).topics
    }
    rows: list[list[Cell]] = []
    for topic in topics:
        docs, kind = targets.get(topic.id, Target([], ""))
        about = [" ".join(map(readable, docs)), word(kind)] if has_targets else [topic.description]
        state = _state(topic not in active)
        if not state and topic.is_practice:
            state = _("practice")
        elif not state and resolved.absent.intersection(docs):
            state = _("target not in the collection")
        work = counts.get(topic.key, [None, None, None])
        rows.append([topic.id, topic.title, *work, state, *about, topic.wording, topic.guidance])
    about = [_("Target"), _("Kind")] if has_targets else [_("Description")]
    return Table(
        _("Topics"),
        [
            *(_("Topic"), _("Title"), _("Pooled"), _("Judged"), _("Relevant"), _("State")),
            *about,
            *(_("Wording"), _("Guidance")),
        ],
        rows,
        empty=_("Import this task's topics, or drop the file here."),
        keys=[TopicLine(topic, topic not in active) for topic in topics],
        folded=[_("Wording")],
    )


def runs_table(campaign: BaseCampaign, task: str | None) -> Table:
    runs, unpooled = campaign.runs.all(task, withdrawn=None), campaign.pools.unpooled_runs(task)
    counts, notes = campaign.runs.counts(task), campaign.runs.notes(task)
    return Table(
        _("Runs"),
        [
            _("Team"),
            _("Run"),
            _("Topics"),
            _("Results"),
            _("Absent"),
            _("Repeated"),
            _("State"),
            _("Findings"),
        ],
        [
            [
                run.given_team,
                run.name,
                counts[run.id].topics,
                counts[run.id].results,
                counts[run.id].absent,
                counts[run.id].repeated,
                _state(run.withdrawn) or run_cell(run, unpooled).remark,
                len(notes[run.id]) or None,
            ]
            for run in runs
        ],
        note=_(
            "Absent results are not in the collection, and repeated ones were ranked higher too."
            " Neither earns anything."
        )
        if runs
        else "",
        empty=_("Import the teams' runs, or drop files and folders here. The topics come first."),
        keys=runs,
    )


def rounds_table(campaign: BaseCampaign, task: str | None) -> Table:
    rounds = campaign.pools.rounds(task)
    return Table(
        _("Rounds"),
        [_("Round"), _("Strategy"), _("Size"), _("Runs"), _("Pages added"), _("Time"), _("State")],
        [
            [
                r.id,
                word(r.strategy),
                r.size,
                len(r.runs),
                r.added,
                local_time(r.at),
                _state(r.withdrawn),
            ]
            for r in rounds
        ],
        empty=_("Nothing is pooled yet."),
        keys=rounds,
    )


def proposal_summary(proposal: Proposal) -> str:
    if not proposal.added:
        return _("This round adds no page.")
    return plural(
        "This round adds {count} page: about {time} of judging at {seconds} s a page.",
        "This round adds {count} pages: about {time} of judging at {seconds} s a page.",
        proposal.added,
        time=duration(proposal.hours),
        seconds=round(proposal.seconds_per_page),
    )


def proposal_tables(proposal: Proposal) -> list[Table]:
    return [
        Table(
            _("By topic"),
            [_("Topic"), _("Title"), _("Pooled"), _("New"), _("Total")],
            [[t.topic, t.title, t.before, t.added, t.before + t.added] for t in proposal.topics],
        ),
        Table(
            _("By run"),
            [_("Run"), _("New"), _("From it alone")],
            [
                [run.label, proposal.new_by_run[run.id], proposal.only_by_run[run.id]]
                for run in proposal.runs
            ],
        ),
    ]
