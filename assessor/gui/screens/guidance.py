"""What the Overview advises: the next step, and the button that leads out of each obstacle."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from assessor.campaign.obstacles import Obstacle, ObstacleKind
from assessor.campaign.status import Status, TaskStatus
from assessor.gui.actions import publishing, ruling, work
from assessor.gui.actions.comparing import compare
from assessor.gui.importing import start_import
from assessor.gui.places import Place
from assessor.gui.session import Session
from assessor.support.i18n import N_, _


class WayOut(NamedTuple):
    name: str
    """This is the button's text, untranslated."""
    take: Callable[[Session], object]


class Step(NamedTuple):
    heading: str
    detail: str
    ways: list[WayOut]
    """The first is the usual one."""


def _going(name: str, place: Place) -> WayOut:
    return WayOut(name, lambda session: session.place_requested.emit(place))


_POOL = _going(N_("Pool"), Place.POOLS)
_TOPICS = _going(N_("See the topics"), Place.TOPICS)
_PEOPLE = _going(N_("See who has them"), Place.ASSESSORS)
_JUDGE = _going(N_("Judge here"), Place.JUDGE)
_DISPUTES = WayOut(
    N_("See the disputes"), lambda session: session.part_requested.emit(Place.AUDIT, "Disputes")
)
_RULE = WayOut(N_("Rule on them…"), ruling.rule_on_open)
_MERGE = WayOut(N_("Merge hand-ins…"), work.pick_and_merge)
_IMPORT_TOPICS = WayOut(N_("Import topics…"), partial(start_import, kind="topics"))
_IMPORT_RUNS = _going(N_("Import runs"), Place.RUNS)
_ADVICE = {
    ObstacleKind.LATE_RUNS: (N_("Next: pool the late runs."), [_POOL]),
    ObstacleKind.LATE_TOPICS: (N_("Next: pool the late topics."), [_POOL, _TOPICS]),
    ObstacleKind.LATE_PAGES: (N_("Next: pool the new pages."), [_POOL]),
    ObstacleKind.OUTDATED_POOL: (N_("Next: pool the new pages."), [_POOL]),
    ObstacleKind.UNPOOLED_TOPICS: (N_("Next: build the pool."), [_POOL]),
    ObstacleKind.ABSENT_TARGETS: (N_("Next: mend the targets."), [_TOPICS]),
    ObstacleKind.OPEN_PAGES: (N_("Next: have the pool judged."), [_MERGE, _RULE]),
    ObstacleKind.UNDONE_WORK: (N_("Next: collect the answers."), [_MERGE, _PEOPLE]),
    ObstacleKind.DISPUTES: (
        N_("Next: settle the disputes."),
        [WayOut(N_("Settle…"), ruling.rule_on), _DISPUTES],
    ),
    ObstacleKind.OPEN_PAIRS: (
        N_("Next: compare the look-alikes."),
        [WayOut(N_("Compare…"), compare)],
    ),
    ObstacleKind.UNCOMPARED: (
        N_("Next: find the collection."),
        [_going(N_("Locate it"), Place.COLLECTION)],
    ),
    ObstacleKind.NO_VERDICTS: (N_("Next: build the pool."), [_POOL]),
}
JUDGING = {ObstacleKind.OPEN_PAGES, ObstacleKind.UNDONE_WORK}
POOLING = {
    ObstacleKind.LATE_RUNS,
    ObstacleKind.LATE_TOPICS,
    ObstacleKind.LATE_PAGES,
    ObstacleKind.OUTDATED_POOL,
    ObstacleKind.UNPOOLED_TOPICS,
}
_PLACES = dict.fromkeys(POOLING, Place.POOLS) | {
    ObstacleKind.ABSENT_TARGETS: Place.TOPICS,
    ObstacleKind.UNCOMPARED: Place.COLLECTION,
}


def step_past(obstacle: Obstacle, status: Status, task: str) -> Step:
    heading, ways = _ADVICE[obstacle.kind]
    if obstacle.kind is ObstacleKind.OPEN_PAGES and status.tasks[task].unassigned:
        heading = N_("Next: hand out the work.")
        ways = [WayOut(N_("Assign…"), work.assign), _RULE if status.shares else _JUDGE]
    elif obstacle.kind in JUDGING and any(person.needs_pack for person in status.assessors):
        heading = N_("Next: give each person their pack.")
        ways = [WayOut(N_("Write packs…"), work.write_packs), ways[1]]
    elif obstacle.kind is ObstacleKind.NO_VERDICTS and not status.tasks[task].runs:
        ways = [_IMPORT_RUNS]
    return Step(_(heading), f"{obstacle.text} {obstacle.remedy}", ways)


def next_step(session: Session, status: Status, lacks_targets: bool) -> Step:
    """Return the one thing to do next for the task on screen."""
    if not session.task:
        detail = _("A task says what assessors are asked, on which scale, and how runs are scored.")
        return Step(_("First, choose a task."), detail, [_going(N_("Choose a task"), Place.TASKS)])
    totals = status.tasks.get(session.task_name)
    if not (totals and totals.has_begun) and (step := _setting_up(status, totals, lacks_targets)):
        return step
    if totals and totals.obstacles:
        return step_past(totals.obstacles[0], status, session.task_name)
    for name, other in status.tasks.items():
        if not (other.final and other.has_begun):
            detail = _("This task's qrels are final, but “{task}” is not finished.")
            turn = WayOut(N_("Go to that task"), partial(Session.choose_task, name=name))
            return Step(
                _("Next: finish the other task."), detail.format(task=_(other.title)), [turn]
            )
    ways = [
        WayOut(N_("Write a release…"), publishing.release),
        _going(N_("See the scores"), Place.RESULTS),
    ]
    return Step(_("The qrels are final."), _("Nothing is left that could change a score."), ways)


def _setting_up(status: Status, totals: TaskStatus | None, lacks_targets: bool) -> Step | None:
    if not totals and not status.pages:
        detail = _(
            "Assessors read its pages. Without one, all else works, so topics can come first."
        )
        ways = [_going(N_("Add the collection"), Place.COLLECTION), _IMPORT_TOPICS]
        return Step(_("Next: add the collection."), detail, ways)
    if not totals:
        detail = _("Choose their file, or drop it on the window.")
        ways = [_IMPORT_TOPICS, _going(N_("Write them here"), Place.TOPICS)]
        return Step(_("Next: import the topics."), detail, ways)
    if lacks_targets:
        detail = _(
            "A topic with a target needs only a few pages judged, so do this before pooling."
        )
        ways = [WayOut(N_("Import targets…"), partial(start_import, kind="targets")), _TOPICS]
        return Step(_("Next: give the topics their targets."), detail, ways)
    if not totals.runs:
        detail = _("Choose their files or their folder, or drop them on the window.")
        return Step(_("Next: import the runs."), detail, [_IMPORT_RUNS])
    return None


def badges(status: Status, task: str, has_tasks: bool) -> dict[Place, int]:
    """Return how many things wait in each place. One that is done has 0, and one not begun none."""
    totals = status.tasks.get(task, TaskStatus(""))
    tasks = status.tasks.values()  # the Assessors screen shows them all at once
    is_final = totals.final and totals.has_begun
    is_done = {
        Place.TASKS: has_tasks,
        Place.COLLECTION: status.pages,
        Place.TOPICS: totals.topics,
        Place.RUNS: totals.runs,
        Place.POOLS: totals.pooled,
        Place.ASSESSORS: any(person.answers for person in status.assessors)
        and JUDGING.isdisjoint(each.kind for other in tasks for each in other.obstacles),
        Place.AUDIT: is_final,
        Place.RESULTS: is_final,
    }
    waiting = Counter(_PLACES[each.kind] for each in totals.obstacles if each.kind in _PLACES)
    has_unassigned = any(other.unassigned for other in tasks)
    without_packs = sum(person.needs_pack for person in status.assessors)
    waiting[Place.ASSESSORS] = without_packs + has_unassigned
    waiting[Place.AUDIT] = totals.for_lead + totals.pairs
    return {place: 0 for place, done in is_done.items() if done} | dict(+waiting)
