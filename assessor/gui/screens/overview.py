"""The Overview: the next thing to do, how far the task has come, and what keeps it a draft."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QPushButton, QWidget

from assessor import Campaign
from assessor.campaign.obstacles import ObstacleKind
from assessor.campaign.status import PersonStatus, Status, TaskStatus, TopicStatus
from assessor.gui.places import Place
from assessor.gui.screens.guidance import Step, next_step, step_past
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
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
    styled,
)
from assessor.gui.widgets.surfaces import (
    TONE_ICONS,
    Icon,
    Notice,
    card,
    chip,
    meter,
    rule,
    scrolling,
)
from assessor.gui.widgets.topic_bars import TopicBars
from assessor.support.i18n import N_, _, plural
from assessor.support.progress import Progress

_GAP = GRID + GRID // 2
_KIND = ObstacleKind
_CHECKS = {
    N_("The pool is up to date."): {
        _KIND.LATE_RUNS,
        _KIND.LATE_TOPICS,
        _KIND.LATE_PAGES,
        _KIND.UNPOOLED_TOPICS,
    },
    N_("Every pooled page is judged."): {_KIND.OPEN_PAGES, _KIND.UNDONE_WORK},
    N_("No page is disputed."): {_KIND.DISPUTES},
}


class OverviewScreen(Screen):
    place = Place.OVERVIEW

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.state = chip()
        self.heading.addWidget(self.state)
        self.next = Notice()
        self._cards = column(spacing=_GAP)
        self.body.addWidget(scrolling(self._cards), 1)

    def refresh(self) -> None:
        task = self.session.task

        def read(campaign: Campaign, progress: Progress) -> tuple[Status, bool]:
            lacks_targets = bool(task and task.targets and not campaign.targets.all(task.name))
            return campaign.status(progress), lacks_targets

        self.state.hide()
        clear(self._cards)
        self.load(read, lambda found: self._show(*found))

    def _show(self, status: Status, lacks_targets: bool) -> None:
        step = next_step(self.session, status, lacks_targets)
        totals = status.tasks.get(self.session.task_name)
        self.next = Notice(*self._buttons(step, primary=True))
        is_final = bool(totals) and all(each.final for each in status.tasks.values())
        self.next.say(step.detail, Tone.GOOD if is_final else Tone.ACCENT, step.heading)
        self._cards.addWidget(self.next)
        if totals:
            self._show_state(totals)
            topics = [topic for topic in status.topics if topic.task == self.task.name]
            self._cards.addLayout(self._figures(totals, topics))
            middle = row(self._checklist(status, totals), self._people(status), spacing=_GAP)
            middle.setStretch(0, 3)
            middle.setStretch(1, 2)
            self._cards.addLayout(middle)
            if totals.pooled:
                legend = label(_("Height: pooled pages. Blue: judged."), tone=Tone.MUTED)
                self._cards.addWidget(
                    card(row(_title(_("Topics")), STRETCH, legend), TopicBars(topics))
                )
        self._cards.addStretch()

    def _show_state(self, totals: TaskStatus) -> None:
        draft = plural(
            "Draft: {count} thing to do", "Draft: {count} things to do", len(totals.obstacles)
        )
        self.state.setText(_("Final") if totals.final else draft)
        styled(self.state, tone=Tone.GOOD if totals.final else Tone.WARNING).show()

    def _buttons(self, step: Step, *, primary: bool = False) -> list[QPushButton]:
        """Return a step's buttons, with its usual way out last."""
        usual, *others = step.ways
        links = [link_button(_(way.name), partial(way.take, self.session)) for way in others]
        return [*links, button(_(usual.name), partial(usual.take, self.session), primary=primary)]

    def _figures(self, totals: TaskStatus, topics: list[TopicStatus]) -> QLayout:
        share = f"{100 * totals.judged // totals.pooled}%" if totals.pooled else "–"
        pages = plural(
            "{done} of {count} page",
            "{done} of {count} pages",
            totals.pooled,
            done=f"{totals.judged:,}",
        )
        found = sum(bool(topic.relevant) for topic in topics)
        figures = (
            (_("Judged"), share, pages if totals.pooled else _("Nothing is pooled yet.")),
            (
                _("Relevant pages"),
                f"{totals.relevant:,}",
                plural(
                    "in {some} of {count} topic",
                    "in {some} of {count} topics",
                    totals.topics,
                    some=found,
                ),
            ),
            (_("For the lead"), f"{totals.for_lead + totals.pairs:,}", _("to settle")),
            (
                _("Runs"),
                f"{totals.runs:,}",
                plural("for {count} topic", "for {count} topics", totals.topics),
            ),
        )
        tiles = row(spacing=_GAP)
        for name, figure, basis in figures:
            lines = (
                label(name, tone=Tone.MUTED),
                label(figure, scale=1.9),
                label(basis, wrap=True, tone=Tone.MUTED),
            )
            tiles.addWidget(card(*lines, STRETCH, margin=_GAP, spacing=0), 1)
        return tiles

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

    def _people(self, status: Status) -> QWidget:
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
                _standing(person, *counts),
            )
            for position, cell in enumerate(cells):
                grid.addWidget(cell, number, position)
        nobody = label(_("Nobody has work in this task."), wrap=True, tone=Tone.MUTED)
        return card(_title(_("Assessors")), rule(), grid if people else nobody, STRETCH)


def _title(text: str) -> QWidget:
    return label(text, scale=1.05)


def _add_check(lines: QLayout, text: str, tone: Tone, *buttons: QWidget) -> None:
    words = label(text, wrap=True, tone=Tone.MUTED if tone is Tone.GOOD else Tone.PLAIN)
    line = row(Icon(TONE_ICONS[tone], tone.colour), words, *buttons)
    line.setStretch(1, 1)
    lines.addWidget(rule())
    lines.addWidget(panel(line))


def _standing(person: PersonStatus, done: int, assigned: int) -> QWidget:
    if person.has_left:
        return label(_("Has left"), tone=Tone.MUTED)
    if done == assigned:
        return label(_("Finished"), tone=Tone.GOOD)
    if person.packs or person.answers:
        return label(_("At work"), tone=Tone.MUTED)
    return label(_("Needs a pack"), tone=Tone.WARNING)
