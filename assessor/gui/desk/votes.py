"""What a lead sees of the votes on a page. Names are hidden until asked for."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from assessor.gui.widgets.basics import label, row
from assessor.judging.work import Vote
from assessor.report.words import answer_in_full
from assessor.support.i18n import _


class Votes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._votes: tuple[Vote, ...] = ()
        self._lines = label(wrap=True)
        self.names = QCheckBox(_("Show names"))
        self.names.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.names.toggled.connect(lambda: self.show_votes(self._votes))
        layout = row(label(_("Votes:"), scale=1), self._lines, self.names)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_votes(self, votes: tuple[Vote, ...]) -> None:
        self._votes = votes
        # In the order of their random ids, so that a place in the list names nobody.
        people = enumerate(dict.fromkeys(vote.assessor for vote in votes), 1)
        shown = {name: name if self.names.isChecked() else f"#{number}" for number, name in people}
        lines = [
            f"{shown[vote.assessor]}: "
            + answer_in_full(vote.answer, vote.basis, vote.criterion)
            + (f" “{vote.note[:200]}”" if vote.note else "")
            for vote in votes
        ]
        self._lines.setText("     ".join(lines) or _("Nobody has answered yet."))
