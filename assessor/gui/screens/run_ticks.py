"""The list in which the runs to pool are ticked. What was left out is remembered."""

from collections.abc import Container

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from assessor.campaign.pools import Proposal
from assessor.campaign.runs import Run
from assessor.gui.session import Session
from assessor.gui.theme import GRID
from assessor.gui.widgets.basics import STRETCH, column, label, link_button, row, styled
from assessor.gui.widgets.surfaces import card
from assessor.support.i18n import _

_TEAM, _NEW, _ALONE = 1, 2, 3
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_RUNS_A_TEAM = 2
_SETTING = "unticked"


class RunTicks(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.runs: list[Run] = []
        self.lines: dict[str, QTreeWidgetItem] = {}
        """This gives the line of each run's label."""
        self._list = styled(QTreeWidget(), role="checklist")
        self._list.setRootIsDecorated(False)
        self._list.setUniformRowHeights(True)
        self._list.setAccessibleName(_("Runs to pool"))
        self._list.setHeaderLabels([_("Run"), _("Team"), _("New"), _("From it alone")])
        self._list.header().setMinimumSectionSize(6 * GRID)
        self._list.header().setStretchLastSection(False)
        for position in (_NEW, _ALONE):
            self._list.headerItem().setTextAlignment(position, _RIGHT)
        self._list.itemChanged.connect(self._remember)
        self._by_team = link_button(_("Two a team"), self._tick_by_team)
        self._by_team.setToolTip(_("Each team's first two official runs"))
        heading = row(
            label(_("Runs to pool"), scale=1.05),
            STRETCH,
            link_button(_("All"), lambda: self._tick(self.lines)),
            self._by_team,
            link_button(_("None"), lambda: self._tick(())),
            spacing=0,
        )
        self.setLayout(column(card(heading, self._list, margin=GRID + GRID // 2, spacing=0)))

    @property
    def ticked(self) -> list[str]:
        lines = self.lines.items()
        return [name for name, line in lines if line.checkState(0) is Qt.CheckState.Checked]

    def show_runs(self, runs: list[Run]) -> None:
        unticked = self._session.recall(_SETTING).split()
        self.runs = runs
        self._list.clear()
        self.lines = {run.label: QTreeWidgetItem([run.label, run.given_team]) for run in runs}
        self._set_ticks({run.label for run in runs if str(run.id) not in unticked})
        self._list.addTopLevelItems(list(self.lines.values()))
        widest = max(map(self.fontMetrics().horizontalAdvance, ["", *self.lines]))
        self._list.setColumnWidth(0, min(widest, 30 * GRID) + 6 * GRID)
        has_teams = any(run.given_team for run in runs)
        self._list.setColumnHidden(_TEAM, not has_teams)
        self._by_team.setVisible(has_teams)
        self._fit_columns()

    def show_counts(self, proposal: Proposal) -> None:
        with QSignalBlocker(self._list):
            for run in self.runs:
                for position, counts in (
                    (_NEW, proposal.new_by_run),
                    (_ALONE, proposal.only_by_run),
                ):
                    text = f"{counts[run.id]:,}" if run in proposal.runs else ""
                    self.lines[run.label].setText(position, text)
                    self.lines[run.label].setTextAlignment(position, _RIGHT)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Left to itself, Qt would measure every line again for each cell that changes."""
        for position in (_TEAM, _NEW, _ALONE):
            self._list.resizeColumnToContents(position)

    def _tick_by_team(self) -> None:
        task = self._session.task_name
        self._session.run(
            lambda campaign, _progress: campaign.runs.first_of_each_team(task, _RUNS_A_TEAM),
            self._tick,
        )

    def _tick(self, labels: Container[str]) -> None:
        self._set_ticks(labels)
        self._remember()

    def _set_ticks(self, labels: Container[str]) -> None:
        with QSignalBlocker(self._list):
            for name, line in self.lines.items():
                line.setCheckState(
                    0, Qt.CheckState.Checked if name in labels else Qt.CheckState.Unchecked
                )

    def _remember(self) -> None:
        ticked = set(self.ticked)
        self._session.remember(
            _SETTING, " ".join(str(run.id) for run in self.runs if run.label not in ticked)
        )
        self.changed.emit()
