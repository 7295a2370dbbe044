"""What a campaign holds, and how far it has come."""

import math

from assessor.campaign.campaign import Campaign
from assessor.campaign.merging import MergeReport
from assessor.campaign.pools import Proposal, list_rounds
from assessor.campaign.register import Register
from assessor.campaign.runs import count_results, import_notes, list_runs
from assessor.campaign.status import Status
from assessor.campaign.targets import list_targets
from assessor.campaign.topics import list_topics
from assessor.judging.tasks import NAV, TASKS
from assessor.pages.urls import readable
from assessor.report.table import Cell, Table, local_time
from assessor.report.words import word
from assessor.support.i18n import _


def _state(withdrawn: bool) -> str:
    return _("withdrawn") if withdrawn else ""


def progress_table(status: Status) -> Table:
    return Table(
        _("Progress"),
        [
            _("Task"),
            _("Topics"),
            _("Runs"),
            _("Pooled"),
            _("Judged"),
            _("Disputed"),
            _("Relevant"),
            _("For the lead"),
        ],
        [
            [
                _(TASKS[task].title),
                s.topics,
                s.runs,
                s.pooled,
                s.judged,
                s.disputed,
                s.relevant,
                s.for_lead,
            ]
            for task, s in status.tasks.items()
        ],
        "\n".join(
            f"{task}: {obstacle}" for task, each in status.tasks.items() for obstacle in each.open
        ),
        _("The campaign has no topics yet."),
    )


def people_table(status: Status) -> Table:
    return Table(
        _("Assessors"),
        [
            _("Name"),
            _("Topics"),
            _("Assigned"),
            _("Done"),
            _("Open"),
            _("Answers"),
            _("Seconds a page"),
            _("Packs"),
            _("Last hand-in"),
            _("State"),
        ],
        [
            [
                p.name,
                p.topics,
                p.assigned,
                p.done,
                p.assigned - p.done,
                p.answers,
                p.seconds_per_page,
                p.packs,
                local_time(p.handed_in),
                _state(p.withdrawn),
            ]
            for p in status.assessors
        ],
        empty=_("Nobody has work yet. Once there is a pool, assign it."),
        keys=status.assessors,
        places=1,
    )


def shares_table(status: Status) -> Table:
    return Table(
        _("Work by topic"),
        [_("Task"), _("Topic"), _("Title"), _("Name"), _("Part"), _("Assigned"), _("Done")],
        [
            [
                s.task,
                s.topic,
                s.title,
                s.name,
                _("owner") if s.is_owner else _("second opinion"),
                s.assigned,
                s.done,
            ]
            for s in status.shares
        ],
        empty=_("While nothing is assigned, any name judges the whole pool."),
        keys=status.shares,
    )


def collection_table(campaign: Campaign) -> Table:
    collection = campaign.collection
    rows: list[list[Cell]] = []
    for number, each in collection.archives.items() if collection else ():
        assert collection
        rows.append(
            [
                each.archive.path.name,
                each.archive.format,
                each.pages,
                collection.problem(number) or str(each.archive.path.parent),
            ]
        )
    return Table(
        _("Pages in the collection: {count:,}").format(count=campaign.page_count),
        [_("File"), _("Format"), _("Records"), _("Place")],
        rows,
        empty=_(
            "Add the collection: Tianwang, WARC, TRECWEB or JSON Lines files, or a mirror folder."
            " It is indexed where it lies. Without one, everything works but viewing pages."
        ),
    )


def damage_table(campaign: Campaign) -> Table:
    damage = campaign.collection.damage() if campaign.collection else ()
    rows: list[list[Cell]] = [[str(path), offset, reason] for path, offset, reason in damage]
    return Table(_("Damage"), [_("File"), _("Byte"), _("Finding")], rows)


def topics_table(campaign: Campaign, task: str) -> Table:
    topics, active = list_topics(campaign, task, withdrawn=None), list_topics(campaign, task)
    register = Register(campaign)
    targets = list_targets(campaign, register)
    rows: list[list[Cell]] = []
    for topic in topics:
        state, about = _state(topic not in active), [topic.description]
        if task == NAV:
            docs, kind = targets.get(topic.id, ([], ""))
            about = [" ".join(map(readable, docs)), word(kind)]
            state = state or (
                _("target not in the collection") if register.absent.intersection(docs) else ""
            )
        rows.append([topic.id, topic.title, *about, topic.wording, state, topic.guidance])
    about = [_("Target"), _("Kind")] if task == NAV else [_("Description")]
    return Table(
        _("Topics"),
        [_("Topic"), _("Title"), *about, _("Wording"), _("State"), _("Guidance")],
        rows,
        empty=_("Import this task's topics, or drop the file here."),
        keys=[(topic, topic not in active) for topic in topics],
    )


def runs_table(campaign: Campaign, task: str) -> Table:
    runs, counts, notes = (
        list_runs(campaign, task, withdrawn=None),
        count_results(campaign, task),
        import_notes(campaign, task),
    )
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
                run.team,
                run.name,
                *counts[run.id][:4],
                _state(run.withdrawn) or ("" if run.official else _("unofficial")),
                " ".join(notes[run.id]),
            ]
            for run in runs
        ],
        empty=_("Import the teams' runs, or drop files and folders here. The topics come first."),
        keys=runs,
    )


def rounds_table(campaign: Campaign, task: str) -> Table:
    rounds = list_rounds(campaign, task)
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
    hours, minutes = divmod(math.ceil(60 * proposal.hours), 60)
    text = _(
        "New pages: {pages:,}. One by one, at {seconds:.0f} seconds a page, they take about "
        "{hours} h {minutes} min."
    )
    return text.format(
        pages=proposal.added, hours=hours, minutes=minutes, seconds=proposal.seconds_per_page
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


def merge_table(report: MergeReport) -> Table:
    return Table(
        _("Merged"),
        [_("File"), _("Name"), _("Events"), _("New")],
        [[each.path.name, each.assessor, each.events, each.new] for each in report.merged],
        _("The campaign was first backed up to {file}.").format(file=report.backup)
        if report.backup
        else _("Nothing was new."),
    )
