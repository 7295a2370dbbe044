"""The runs that an import understood, with their teams and names open to editing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QTableWidget, QTableWidgetItem, QWidget

from assessor.campaign.run_guesses import team_as_stored, team_from_folder, team_from_name
from assessor.campaign.run_import import OUTCOMES, Digests, Outcome, RunImport, Submission
from assessor.gui.widgets.basics import STRETCH, button, column, label, panel, row, tooltip
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.tables import Save
from assessor.support.i18n import _

_TEAM, _NAME, _OUTCOME = 2, 3, 6


class RunPreview(Form):
    def __init__(
        self, parent: QWidget, reviews: list[RunImport], digests: Digests, save: Save
    ) -> None:
        explanation = _(
            "Nothing is stored yet. Double-click a team or a name to change it. A run with no "
            "team is a team of its own."
        )
        super().__init__(parent, _("Import runs"), explanation, _("Import"))
        self._reviews, self._digests = reviews, digests
        self._runs = [each for review in reviews for each in review.submissions]
        refusals = [text for review in reviews for text in review.refusals]
        self.replace = QCheckBox(_("Replace the stored runs that differ"))
        self.grid = self._make_grid()
        tools = row(
            button(_("Teams from folders"), lambda: self.name_teams(team_from_folder)),
            button(
                _("Teams from the start of names"),
                lambda: self.name_teams(team_from_name),
            ),
            button(_("Save findings…"), lambda: save("findings.txt", self._findings(refusals))),
            STRETCH,
            self.replace,
        )
        layout = column(tools, self.grid)
        if refusals:
            refused = QPlainTextEdit("\n".join(refusals), readOnly=True)
            refused.setMaximumHeight(110)
            layout.addWidget(
                label(_("Refused, and left out: {count}").format(count=len(refusals)), scale=1)
            )
            layout.addWidget(refused)
        self.add(panel(layout))
        self.resize(1080, 560)
        self.grid.itemChanged.connect(self._take_edit)
        self.replace.toggled.connect(self._show_outcomes)
        self.name_teams(partial(team_as_stored, digests))

    def name_teams(self, team_of: Callable[[Submission], str]) -> None:
        for line, each in enumerate(self._runs):
            self._cell(line, _TEAM).setText(team_of(each))
        self._show_outcomes()

    def _make_grid(self) -> QTableWidget:
        titles = [
            _("File"),
            _("Task"),
            _("Team"),
            _("Run"),
            _("Topics"),
            _("Results"),
            _("State"),
            _("Findings"),
        ]
        grid = QTableWidget(len(self._runs), len(titles))
        grid.setWordWrap(False)
        grid.setHorizontalHeaderLabels(titles)
        grid.verticalHeader().hide()
        grid.horizontalHeader().setStretchLastSection(True)
        for line, each in enumerate(self._runs):
            notes = " ".join(each.notes + each.counts.notes())
            texts = [
                each.path.name,
                each.task,
                each.team,
                each.name,
                f"{each.counts.topics:,}",
                f"{each.counts.results:,}",
                "",
                notes,
            ]
            for position, text in enumerate(texts):
                cell = QTableWidgetItem(text)
                cell.setToolTip(tooltip(text if position else str(each.path)))
                if position not in (_TEAM, _NAME):
                    cell.setFlags(Qt.ItemFlag.ItemIsEnabled)
                grid.setItem(line, position, cell)
        for position, width in enumerate((170, 45, 110, 150, 65, 75, 170)):
            grid.setColumnWidth(position, width)
        return grid

    def _cell(self, line: int, position: int) -> QTableWidgetItem:
        cell = self.grid.item(line, position)
        assert cell
        return cell

    def _take_edit(self, cell: QTableWidgetItem) -> None:
        run, text = self._runs[cell.row()], cell.text().strip()
        if cell.column() == _TEAM:
            run.team = text
        elif cell.column() == _NAME:
            run.name = text or run.name
        if cell.column() != _OUTCOME:
            self._show_outcomes()

    def _show_outcomes(self) -> None:
        outcomes = [
            outcome
            for review in self._reviews
            for outcome in review.outcomes(self._digests).values()
        ]
        for line, outcome in enumerate(outcomes):
            is_held = outcome is Outcome.CHANGED and not self.replace.isChecked()
            self._cell(line, _OUTCOME).setText(
                _("differs from the stored run") if is_held else _(OUTCOMES[outcome])
            )
        self.replace.setVisible(Outcome.CHANGED in outcomes)
        self.confirm.setEnabled(Outcome.NEW in outcomes or self.replace.isChecked())

    def _findings(self, refusals: list[str]) -> bytes:
        notes = (
            f"{each.path}: {note}"
            for each in self._runs
            for note in each.notes + each.counts.notes()
        )
        return "\n".join([*refusals, *notes, ""]).encode("utf-8-sig", "replace")
