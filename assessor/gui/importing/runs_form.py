"""The runs that an import understood, with their teams and names open to editing."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QTableWidget, QTableWidgetItem

from assessor.formats.runs import as_tag
from assessor.gui.session import Session
from assessor.gui.widgets.basics import STRETCH, button, column, label, panel, row, tooltip
from assessor.gui.widgets.dialogs import Form
from assessor.importing.run_names import team_from_folder, team_from_name
from assessor.importing.runs import Outcome, RunImport
from assessor.importing.submission import Submission
from assessor.support.i18n import _, plural

TEAM, NAME, OUTCOME = 2, 3, 6
_WIDEST_COLUMN, _EDITED_COLUMN = 220, 110


class RunsForm(Form):
    def __init__(self, session: Session, reviews: list[RunImport]) -> None:
        explanation = _(
            "No run is stored yet. Double-click a team or a name to change it. A run with no "
            "team is a team of its own."
        )
        super().__init__(session.window, _("Import runs"), explanation, _("Import"))
        self._reviews = reviews
        self._runs = [each for review in reviews for each in review.submissions]
        self._refusals = [text for review in reviews for text in review.refusals]
        self.replace = QCheckBox(_("Replace the stored runs that differ"))
        self.grid = self._make_grid()
        tools = row(
            button(_("Teams from folders"), lambda: self._name_teams(team_from_folder)),
            button(_("Teams from the start of names"), lambda: self._name_teams(team_from_name)),
            button(_("Save findings…"), lambda: session.save("findings.txt", self._findings())),
            STRETCH,
            self.replace,
        )
        layout = column(tools, self.grid)
        if self._refusals:
            refused = QPlainTextEdit("\n".join(self._refusals), readOnly=True)
            refused.setMaximumHeight(6 * self.fontMetrics().lineSpacing())
            heading = plural(
                "{count} file is refused, and left out",
                "{count} files are refused, and left out",
                len(self._refusals),
            )
            layout.addWidget(label(heading, scale=1))
            layout.addWidget(refused)
        self.add(panel(layout))
        self.fill_parent(1100, 640)
        self.grid.itemChanged.connect(self._take_edit)
        self.replace.toggled.connect(self._show_outcomes)
        self._show_outcomes()

    def cell(self, line: int, position: int) -> QTableWidgetItem:
        cell = self.grid.item(line, position)
        assert cell
        return cell

    @property
    def joining_teams(self) -> list[Submission]:
        """These runs are stored without a team, and have come again with one."""
        return [each for review in self._reviews for each in review.joining_teams()]

    def _name_teams(self, team_of: Callable[[Submission], str]) -> None:
        for each in self._runs:
            each.team = team_of(each)
        self._show_outcomes()
        self.confirm.setFocus()  # Cancel has it if there was nothing to import

    def _make_grid(self) -> QTableWidget:
        titles = [_("File"), _("Task"), _("Team"), _("Run"), _("Topics"), _("Results")]
        grid = QTableWidget(len(self._runs), len(titles) + 2)
        grid.setWordWrap(False)
        grid.setTabKeyNavigation(False)
        grid.setHorizontalHeaderLabels([*titles, _("State"), _("Findings")])
        grid.verticalHeader().hide()
        grid.horizontalHeader().setStretchLastSection(True)
        grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        runs = [(review.task.name, each) for review in self._reviews for each in review.submissions]
        for line, (task, each) in enumerate(runs):
            counts = f"{each.counts.topics:,}", f"{each.counts.results:,}"
            texts = [each.path.name, task, "", "", *counts, "", " ".join(each.findings())]
            for position, text in enumerate(texts):
                cell = QTableWidgetItem(text)
                cell.setToolTip(tooltip(text if position else str(each.path)))
                if position not in (TEAM, NAME):
                    cell.setFlags(Qt.ItemFlag.ItemIsEnabled)
                grid.setItem(line, position, cell)
        return grid

    def _take_edit(self, cell: QTableWidgetItem) -> None:
        run, text = self._runs[cell.row()], cell.text().strip()
        if cell.column() == TEAM:
            run.team = text
        else:
            run.name = as_tag(text) or run.name
        self._show_outcomes()

    def _show_outcomes(self) -> None:
        outcomes = [each for review in self._reviews for each in review.outcomes().values()]
        joining = self.joining_teams
        with QSignalBlocker(self.grid):
            for line, (run, outcome) in enumerate(zip(self._runs, outcomes, strict=True)):
                is_held = outcome is Outcome.CHANGED and not self.replace.isChecked()
                state = _("differs from the stored run") if is_held else _(outcome.value)
                if run in joining:
                    state = _("joins this team")
                for position, text in ((TEAM, run.team), (NAME, run.name), (OUTCOME, state)):
                    self.cell(line, position).setText(text)
        for position in range(OUTCOME + 1):
            self.grid.resizeColumnToContents(position)
            least = _EDITED_COLUMN if position in (TEAM, NAME) else 0
            fitted = min(self.grid.columnWidth(position), _WIDEST_COLUMN)
            self.grid.setColumnWidth(position, max(fitted, least))
        replaces = Outcome.CHANGED in outcomes and self.replace.isChecked()
        self.replace.setVisible(Outcome.CHANGED in outcomes)
        self.confirm.setEnabled(Outcome.NEW in outcomes or replaces or bool(joining))

    def _findings(self) -> bytes:
        notes = (f"{each.path}: {note}" for each in self._runs for note in each.findings())
        return "\n".join([*self._refusals, *notes, ""]).encode("utf-8-sig", "replace")
