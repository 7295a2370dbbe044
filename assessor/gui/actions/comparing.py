"""The lead settles relevant pages that look alike, or lie one beneath the other, side by side."""

from functools import partial

from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton

from assessor import Campaign
from assessor.campaign.comparisons import Decision
from assessor.campaign.pairs import Pair, PairKind
from assessor.gui.actions.browsing import with_reader
from assessor.gui.actions.ruling import ask_lead
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
from assessor.gui.viewer.comparison import SideBySide
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    column,
    embolden,
    icon_button,
    label,
    panel,
    row,
    styled,
)
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.surfaces import card, chip
from assessor.support.i18n import N_, _
from assessor.support.progress import Progress

_QUESTIONS = {
    PairKind.LOOK_ALIKE: N_("These two relevant pages look alike. Which of them count?"),
    PairKind.NESTED: N_("The right page lies beneath the left one. Which of them count?"),
}
_CHOICES = {
    Decision.SAME: (N_("Both, as one page"), N_("It earns credit once, under either address.")),
    Decision.DIFFERENT: (N_("Both, separately"), N_("They differ, and each earns its own credit.")),
    Decision.KEEP_UPPER: (N_("Only the left"), N_("The right page is ruled not relevant.")),
    Decision.KEEP_LOWER: (N_("Only the right"), N_("The left page is ruled not relevant.")),
}
Decisions = dict[Pair, Decision | None]
"""This holds the open pairs first, and then those that can be settled otherwise."""


def compare(session: Session) -> None:
    def read(campaign: Campaign, _progress: Progress) -> tuple[Decisions, dict[str, str]]:
        titles = {topic.id: topic.title for topic in campaign.topics.all(task)}
        return _read_decisions(campaign, task), titles

    def start(decisions: Decisions, titles: dict[str, str]) -> None:
        def show(reader: Reader) -> None:
            ComparisonForm(session, reader, decisions, titles).ask()
            session.refresh()

        if not decisions:
            session.said.emit(_("No relevant pages look alike, or lie one beneath the other."))
        elif ask_lead(session):
            with_reader(session, show)

    task = session.task_name
    session.run(read, lambda found: start(*found))


def _read_decisions(campaign: Campaign, task: str) -> Decisions:
    return {**dict.fromkeys(campaign.comparisons.open(task)), **campaign.comparisons.settled(task)}


class ComparisonForm(Form):
    """A decision is chosen and then stored, so that a double click cannot settle the next pair."""

    def __init__(
        self, session: Session, reader: Reader, decisions: Decisions, titles: dict[str, str]
    ) -> None:
        super().__init__(session.window, _("Compare pages"), "", _("Store the decision"))
        self._session, self._decisions, self._titles = session, decisions, titles
        self._number = 0
        self.pages, self._count, self._topic = SideBySide(reader), chip(), ElidedLabel()
        self._question = label(wrap=True, scale=1.1)
        self._back = icon_button("chevron-left", _("Previous pair"), partial(self._step, -1))
        self._forward = icon_button("chevron-right", _("Next pair"), partial(self._step, 1))
        self.reason = QLineEdit(placeholderText=_("Reason (optional)"))
        self.reason.setAccessibleName(_("Reason"))
        self._group = QButtonGroup(self)
        self.choices: dict[Decision, QRadioButton] = {}
        answers = row(spacing=2 * GRID)
        for decision, (name, meaning) in _CHOICES.items():
            choice = self.choices[decision] = QRadioButton(_(name))
            embolden(choice)
            self._group.addButton(choice)
            answers.addLayout(
                column(choice, label(_(meaning), wrap=True, tone=Tone.MUTED), STRETCH, spacing=0), 1
            )
        for signal in (
            self._group.buttonToggled,
            self.pages.left.changed,
            self.pages.right.changed,
        ):
            signal.connect(self._enable)
        heading = row(self._question, self._back, self._count, self._forward)
        heading.setStretch(0, 1)
        self.body.setSpacing(GRID)
        self.body.insertLayout(0, column(heading, styled(self._topic, tone=Tone.MUTED), spacing=0))
        self.add(card(self.pages, margin=2))
        self.body.removeWidget(self.buttons)
        self.body.addWidget(panel(answers))
        self.body.addLayout(row(self.reason, self.buttons, spacing=2 * GRID))
        self.cancel.setText(_("Close"))
        self.fill_parent()
        self.finished.connect(self._clear)
        self._step(0)

    @property
    def pair(self) -> Pair:
        return list(self._decisions)[self._number]

    @property
    def _chosen(self) -> Decision | None:
        return next((each for each, choice in self.choices.items() if choice.isChecked()), None)

    def accept(self) -> None:
        pair, decision, reason = self.pair, self._chosen, self.reason.text().strip()
        lead = self._session.lead

        def settle(campaign: Campaign, _progress: Progress) -> Decisions:
            assert decision
            campaign.comparisons.settle(pair, decision, lead, reason)
            return _read_decisions(campaign, pair.task)

        self._choose(None)
        self._session.run(settle, self._go_on)

    def _go_on(self, decisions: Decisions) -> None:
        waiting = list(decisions.values()).count(None)
        if waiting:
            self._decisions, self._number = decisions, min(self._number, waiting - 1)
            self._step(0)
        else:
            self._session.said.emit(_("Every pair is settled."))
            super().accept()

    def _step(self, step: int) -> None:
        self._number += step
        pair, count = self.pair, len(self._decisions)
        stored = self._decisions[pair]
        position = _("Pair {number} of {count}")
        self._count.setText(position.format(number=self._number + 1, count=count))
        self._back.setEnabled(self._number > 0)
        self._forward.setEnabled(self._number < count - 1)
        settled = _("These two pages are settled. You can decide otherwise.")
        self._question.setText(settled if stored else _(_QUESTIONS[pair.kind]))
        topic = _("Topic {topic}").format(topic=pair.topic)
        self._topic.setText(f"{topic}  {self._titles[pair.topic]}")
        self.pages.show_pages(pair.upper, pair.lower)
        self.reason.clear()
        self._choose(stored)
        self.choices[stored or Decision.SAME].setFocus()

    def _choose(self, decision: Decision | None) -> None:
        self._group.setExclusive(False)  # an exclusive group cannot be left with no choice
        for each, choice in self.choices.items():
            choice.setChecked(each is decision)
        self._group.setExclusive(True)
        self._enable()

    def _enable(self) -> None:
        pair, panes = self.pair, self.pages
        is_on_view = (panes.left.reference, panes.right.reference) == (pair.upper, pair.lower)
        self.confirm.setEnabled(is_on_view and self._chosen not in (None, self._decisions[pair]))
        self.confirm.setToolTip("" if is_on_view else _("Go back to the two pages first."))

    def _clear(self) -> None:
        self.pages.left.clear()
        self.pages.right.clear()
