"""What a lead sees of the votes on a page. Names are hidden until they are asked for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QSizePolicy

from assessor.gui.desk.labels import FittingLabel
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import STRETCH, clear, column, label, row, styled
from assessor.gui.widgets.surfaces import chip, scrolling
from assessor.judging.desk import DeskPage
from assessor.judging.listing import answer_name
from assessor.judging.workload import Vote
from assessor.report.words import answer_in_full
from assessor.support.i18n import _
from assessor.tasks.task import Grade, Task

_LINES_IN_VIEW = 4


class Votes(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._page: DeskPage | None = None
        self.names = QCheckBox(_("Show names"))
        self.names.setToolTip("Ctrl+I")
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.toggled.connect(lambda: self.show_votes(self._page))
        self._lines = column(spacing=2)
        self._scroll = scrolling(self._lines)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(label(_("Votes"), scale=1), self._scroll, self.names, spacing=2 * GRID)
        layout.setContentsMargins(2 * GRID, GRID, 2 * GRID, 0)
        styled(self, role="bar").setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_votes(self, page: DeskPage | None) -> None:
        self._page = page
        self.setVisible(page is not None)
        clear(self._lines)
        if page is None:
            return
        # They come in the order of their random ids, so a place in the list names nobody.
        people = list(dict.fromkeys(vote.assessor for vote in page.item.votes))
        for vote in page.item.votes:
            number = f"#{people.index(vote.assessor) + 1}"
            self._add(page.progress.task, vote, vote.assessor if self.names.isChecked() else number)
        if not people:
            self._lines.addWidget(label(_("Nobody has answered yet."), tone=Tone.MUTED))
        if ruling := answer_name(page):
            self._lines.addLayout(row(label(_("Ruling")), chip(ruling, Tone.ACCENT), STRETCH))
        line = self.fontMetrics().height() + GRID // 2 + self._lines.spacing()
        self._scroll.setFixedHeight(min(self._lines.count(), _LINES_IN_VIEW) * line)

    def _add(self, task: Task, vote: Vote, name: str) -> None:
        tone = Tone.GOOD if task.is_relevant(vote.answer) else Tone.BAD
        if vote.is_model:
            name, tone = (
                _("Model {name}, which does not count").format(name=vote.assessor),
                Tone.PLAIN,
            )
        elif not isinstance(vote.answer, Grade):
            tone = Tone.WARNING
        answer = chip(answer_in_full(task, vote.answer, vote.basis, vote.reason), tone)
        note = FittingLabel(Tone.MUTED)
        note.setText(" ".join(vote.note.split()))
        self._lines.addLayout(row(label(name), answer, note, STRETCH))
