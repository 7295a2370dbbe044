"""How far a campaign has come, what is left, and what has been kept of it."""

from assessor.campaign.merging import MergeReport
from assessor.campaign.status import PersonStatus, Status, TaskStatus
from assessor.report.table import Table, local_time
from assessor.store.backups import Backup, Occasion
from assessor.support.i18n import N_, _

_OCCASIONS = {
    Occasion.MERGE: N_("before a merge"),
    Occasion.UPGRADE: N_("before an upgrade"),
    Occasion.RESTORE: N_("before restoring a backup"),
    Occasion.REPAIR: N_("before a repair"),
    Occasion.REQUEST: N_("on request"),
}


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
            _("Qrels"),
        ],
        [
            [
                _(task.title),
                task.topics,
                task.runs,
                task.pooled,
                task.judged,
                task.disputed,
                task.relevant,
                task.for_lead + task.pairs,
                _qrels_state(task),
            ]
            for task in status.tasks.values()
        ],
        empty=_("The campaign has no topics yet."),
        keys=list(status.tasks),
    )


def _qrels_state(task: TaskStatus) -> str:
    """Say "final" or "draft", or nothing for a pack, which cannot know."""
    if task.final:
        return _("final")
    return _("draft") if task.obstacles else ""


def obstacles_table(status: Status) -> Table:
    found = [(name, each) for name, task in status.tasks.items() for each in task.obstacles]
    return Table(
        _("Before the qrels are final"),
        [_("Task"), _("What is left"), _("Way out")],
        [[_(status.tasks[name].title), each.text, each.remedy] for name, each in found],
        keys=found,
    )


def people_table(status: Status) -> Table:
    return Table(
        _("Assessors"),
        [
            _("Person"),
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
                person.name,
                person.topics,
                person.assigned,
                person.done,
                person.assigned - person.done,
                person.answers,
                person.seconds_per_page,
                person.packs,
                local_time(person.handed_in),
                _person_state(person),
            ]
            for person in status.assessors
        ],
        empty=_("Nobody has work yet. Once there is a pool, assign it."),
        keys=status.assessors,
        decimals=1,
    )


def _person_state(person: PersonStatus) -> str:
    if person.withdrawn:
        return _("withdrawn")
    if person.has_left:
        return _("has left")
    if person.needs_pack:
        return _("needs a new pack") if person.packs else _("needs a pack")
    return ""


def shares_table(status: Status) -> Table:
    return Table(
        _("Work by topic"),
        [_("Task"), _("Topic"), _("Title"), _("Person"), _("Part"), _("Assigned"), _("Done")],
        [
            [
                _(status.tasks[share.task].title),
                share.topic,
                share.title,
                share.name,
                _("owner") if share.is_owner else _("second opinion"),
                share.assigned,
                share.done,
            ]
            for share in status.shares
        ],
        empty=_("While nothing is assigned, any name judges the whole pool."),
        keys=status.shares,
    )


def merge_table(report: MergeReport) -> Table:
    return Table(
        _("Merged"),
        [_("File"), _("Person"), _("Events"), _("New")],
        [[each.path.name, each.assessor, each.events, each.new] for each in report.merged],
        _("The campaign was first backed up to {file}.").format(file=report.backup)
        if report.backup
        else _("Nothing was new."),
    )


def backups_table(backups: list[Backup]) -> Table:
    return Table(
        _("Backups"),
        [_("Number"), _("Time"), _("Made"), _("Events"), _("File")],
        [
            [
                number,
                local_time(backup.made.isoformat()),
                _(_OCCASIONS[backup.occasion]),
                _("unreadable") if backup.events is None else backup.events,
                backup.path.name,
            ]
            for number, backup in enumerate(backups, 1)
        ],
        empty=_("The campaign has no backups yet. One is made before each merge."),
        keys=backups,
    )
