"""The Overview: the next thing to do, how far the task has come, and what keeps it a draft."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QLayout, QPushButton, QWidget

from assessor import Campaign
from assessor.campaign.obstacles import ObstacleKind
from assessor.campaign.status import PersonStatus, Status, TaskStatus
from assessor.evaluation.agreement import Overall
from assessor.gui.places import Place
from assessor.gui.screens.analysis import shared_analysis
from assessor.gui.screens.guidance import (
    JUDGING,
    POOLING,
    Step,
    badges,
    next_step,
    step_past,
)
from assessor.gui.screens.screen import Screen
from assessor.gui.screens.tiles import Tiles
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    clear,
    column,
    label,
    link_button,
    panel,
    row,
)
from assessor.gui.widgets.surfaces import (
    TONE_ICONS,
    Icon,
    Notice,
    card,
    meter,
    rule,
    scrolling,
)
from assessor.gui.widgets.topic_bars import TopicBars
from assessor.report.audit_findings import doubtful_people
from assessor.report.table import Finding
from assessor.support.i18n import N_, _, plural
from assessor.support.progress import Progress

_GAP = GRID + GRID // 2
_WIDE = 120 * GRID
_KIND = ObstacleKind
_ROUTE = {
    Place.TASKS: N_("Choose what assessors are asked."),
    Place.COLLECTION: N_("Add the pages that they will read."),
    Place.TOPICS: N_("Import or write the topics."),
    Place.RUNS: N_("Import the runs that the teams submitted."),
    Place.POOLS: N_("Pool the runs' top results."),
    Place.ASSESSORS: N_("Hand out the work in packs, and merge the answers."),
    Place.AUDIT: N_("Settle the disputes, and see how far people agree."),
    Place.RESULTS: N_("Read the scores, and write a release."),
}
_CHECKS = {
    N_("The pool is up to date."): POOLING,
    N_("Every pooled page is judged."): JUDGING,
    N_("No page is disputed."): {_KIND.DISPUTES},
}


class OverviewScreen(Screen):
    place = Place.OVERVIEW

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.next = Notice()
        self._cards = column(spacing=_GAP)
        self.body.addWidget(scrolling(self._cards), 1)

    def refresh(self) -> None:
        task = self.session.task

        def read(campaign: Campaign, progress: Progress) -> tuple[Status, bool, Counter[str]]:
            lacks_targets = bool(task and task.targets and not campaign.targets.all(task.name))
            notes = campaign.notes.all(task.name) if task else []
            return campaign.status(progress), lacks_targets, Counter(n.assessor for n in notes)

        clear(self._cards)
        self.load(read, lambda found: self._show(*found))

    def _show(self, status: Status, lacks_targets: bool, notes: Counter[str]) -> None:
        self.session.watcher.take(status)
        step = next_step(self.session, status, lacks_targets)
        totals = status.tasks.get(self.session.task_name)
        self.next = Notice(*self._buttons(step, primary=True))
        is_final = totals and totals.has_begun and all(each.final for each in status.tasks.values())
        self.next.say(step.detail, Tone.GOOD if is_final else Tone.ACCENT, step.heading)
        self._cards.addWidget(self.next)
        if not (totals and totals.has_begun):
            if totals and any(each.kind is not _KIND.NO_VERDICTS for each in totals.obstacles):
                self._cards.addWidget(self._checklist(status, totals))
            self._cards.addWidget(self._route(status))
        else:
            topics = [topic for topic in status.topics if topic.task == self.task.name]
            tiles = Tiles(totals, topics)
            self._cards.addWidget(tiles)
            self._cards.addWidget(
                _Pair(self._checklist(status, totals), self._people(status, notes))
            )
            self._add_audit(tiles)
            if totals.pooled:
                legend = label(_("Height: pooled pages. Blue: judged."), tone=Tone.MUTED)
                bars = TopicBars(topics)
                bars.chosen.connect(partial(self.session.part_requested.emit, Place.TOPICS))
                self._cards.addWidget(card(row(_title(_("Topics")), STRETCH, legend), bars))
        self._cards.addStretch(1)

    def _buttons(self, step: Step, *, primary: bool = False) -> list[QPushButton]:
        """Return a step's buttons, with its usual way out last."""
        usual, *others = step.ways
        links = [link_button(_(way.name), partial(way.take, self.session)) for way in others]
        return [*links, button(_(usual.name), partial(usual.take, self.session), primary=primary)]

    def _route(self, status: Status) -> QWidget:
        """Show a newcomer the steps from the first file to the release."""
        states, lines = badges(status, self.session.task_name, bool(self.session.tasks)), column()
        for place, text in _ROUTE.items():
            link = link_button(_(place.title), partial(self.session.place_requested.emit, place))
            link.setEnabled(bool(self.session.tasks) or not place.needs_task)
            is_done = states.get(place) == 0
            icon = Icon("check-circle", Colour.GREEN) if is_done else Icon(place.icon, Colour.MUTED)
            _add_line(
                lines,
                icon,
                label(_(text), wrap=True, tone=Tone.MUTED if is_done else Tone.PLAIN),
                link,
            )
        return card(_title(_("From here to the qrels")), lines)

    def _add_audit(self, tiles: Tiles) -> None:
        """Agreement, and doubts about people, take longer than the rest, so they follow it."""

        def read(campaign: Campaign, progress: Progress) -> tuple[Overall, list[Finding]]:
            analysis = shared_analysis(campaign, task, progress)
            return analysis.agreement.overall, doubtful_people(analysis)

        def show(overall: Overall, doubts: list[Finding]) -> None:
            tiles.show_agreement(overall)
            warning.say(" ".join(each.text for each in doubts))

        audit = partial(self.session.part_requested.emit, Place.AUDIT, "By assessor")
        task, warning = self.task.name, Notice(button(_("See the audit"), audit))
        self._cards.addWidget(warning)
        self.load(read, lambda found: show(*found))

    def _checklist(self, status: Status, totals: TaskStatus) -> QWidget:
        lines = column()
        for obstacle in totals.obstacles:
            buttons = self._buttons(step_past(obstacle, status, self.task.name))
            _add_check(lines, obstacle.text, Tone.WARNING, *buttons)
        for text in self._passed_checks(totals):
            _add_check(lines, text, Tone.GOOD)
        return card(_title(_("Before the qrels are final")), lines, STRETCH)

    def _passed_checks(self, totals: TaskStatus) -> Iterator[str]:
        kinds = {obstacle.kind for obstacle in totals.obstacles}
        if totals.pooled:
            yield from (_(text) for text, failing in _CHECKS.items() if kinds.isdisjoint(failing))
        elif totals.final:
            yield _("Nothing is left that could change a score.")
        if (
            self.task.sites
            and totals.relevant
            and kinds.isdisjoint({_KIND.OPEN_PAIRS, _KIND.UNCOMPARED})
        ):
            yield _("No relevant pages wait to be compared.")

    def _people(self, status: Status, notes: Counter[str]) -> QWidget:
        assigned: Counter[str] = Counter()
        done: Counter[str] = Counter()
        for share in status.shares:
            if share.task == self.task.name:
                assigned[share.name] += share.assigned
                done[share.name] += share.done
        grid = QGridLayout()
        grid.setSpacing(_GAP)
        grid.setColumnStretch(1, 1)
        people = [person for person in status.assessors if assigned[person.name]]
        for number, person in enumerate(people):
            counts, name = (done[person.name], assigned[person.name]), ElidedLabel()
            name.setText(person.name)
            name.setFixedWidth(
                min(name.fontMetrics().horizontalAdvance(person.name) + 2, 14 * GRID)
            )
            cells = (
                name,
                meter(*counts),
                label("{:,} / {:,}".format(*counts)),
                _person_state(person, *counts),
            )
            for position, cell in enumerate(cells):
                grid.addWidget(cell, number, position)
            if count := notes[person.name]:
                read = partial(self.session.part_requested.emit, Place.AUDIT, "Notes")
                link = link_button(plural("{count} note", "{count} notes", count), read)
                grid.addWidget(link, number, len(cells))
        nobody = label(_("Nobody has work in this task."), wrap=True, tone=Tone.MUTED)
        return card(_title(_("Assessors")), rule(), grid if people else nobody, STRETCH)


class _Pair(QWidget):
    """Two cards side by side, or in a narrow window one above the other."""

    def __init__(self, first: QWidget, second: QWidget) -> None:
        super().__init__()
        self._layout = column(first, second, spacing=_GAP)
        self.setLayout(self._layout)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        directions, is_wide = QBoxLayout.Direction, self.width() >= _WIDE
        self._layout.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)
        for position, share in enumerate((3, 2)):
            self._layout.setStretch(position, share if is_wide else 0)


def _title(text: str) -> QWidget:
    return label(text, scale=1.05)


def _add_check(lines: QLayout, text: str, tone: Tone, *buttons: QWidget) -> None:
    words = label(text, wrap=True, tone=Tone.MUTED if tone is Tone.GOOD else Tone.PLAIN)
    _add_line(lines, Icon(TONE_ICONS[tone], tone.colour), words, *buttons)


def _add_line(lines: QLayout, icon: QWidget, words: QWidget, *buttons: QWidget) -> None:
    line = row(icon, words, *buttons)
    line.setStretch(1, 1)
    lines.addWidget(rule())
    lines.addWidget(panel(line))


def _person_state(person: PersonStatus, done: int, assigned: int) -> QWidget:
    if person.has_left:
        return label(_("Has left"), tone=Tone.MUTED)
    if done == assigned:
        return label(_("Finished"), tone=Tone.GOOD)
    if person.needs_pack:
        return label(
            _("Needs a new pack") if person.packs else _("Needs a pack"), tone=Tone.WARNING
        )
    return label(_("At work"), tone=Tone.MUTED)
