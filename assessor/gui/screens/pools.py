"""The Pools screen: choose runs and a strategy, see what they add, then build the round."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QSpinBox, QTreeWidget, QTreeWidgetItem

from assessor.campaign.pools import AUTOMATIC, DEFAULT_DEPTH, Proposal, Round, propose_round
from assessor.campaign.qrels import format_pool, pool_lines
from assessor.campaign.runs import Run, list_runs
from assessor.campaign.withdrawal import Subject
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import STRETCH, button, column, configured, embolden, label, row
from assessor.gui.widgets.tables import TableView
from assessor.judging.tasks import NAV
from assessor.report.campaign_tables import proposal_summary, proposal_tables, rounds_table
from assessor.report.table import Table
from assessor.stats.pooling import STRATEGIES
from assessor.support.i18n import N_, _

_DESCRIPTIONS = {
    AUTOMATIC: N_("A target's candidates, else to a depth"),
    "depth": N_("Each run's top results, to a depth"),
    "rbp": N_("RBP: the pages that runs rank highest"),
    "maxmean": N_("MaxMean: more from the best runs so far"),
}
_TYPING_PAUSE_MS = 250


class PoolsScreen(Screen):
    title = N_("Pools")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runs: list[Run] = []
        self._unticked: set[int] = set()
        self.proposal: Proposal | None = None
        self.runs = configured(QTreeWidget(), rootIsDecorated=False, uniformRowHeights=True)
        self.runs.setHeaderLabels([_("Run"), _("Team"), _("New"), _("From it alone")])
        for position, width in enumerate((190, 110, 70)):
            self.runs.setColumnWidth(position, width)
        self.strategy, self.amount = (
            QComboBox(),
            QSpinBox(minimum=1, maximum=100_000, value=DEFAULT_DEPTH),
        )
        self.strategy.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._unit, self._summary = label(), label(wrap=True)
        self.builder = button(_("Build this round"), self._build)
        embolden(self.builder)
        self._topics, self.rounds = TableView(titled=False), TableView()
        self._exporter = self.add_button(_("Export the pool…"), self._export)
        self.add_withdrawal(self.rounds, Subject.ROUND, _identify)
        ticks = row(
            label(_("Runs to pool"), scale=1.05),
            STRETCH,
            button(_("All"), lambda: self._tick(True)),
            button(_("None"), lambda: self._tick(False)),
        )
        choices = row(self.strategy, self._unit, self.amount, STRETCH, self.builder)
        proposal = row(column(ticks, self.runs), column(choices, self._summary, self._topics))
        proposal.setSpacing(14)
        proposal.setStretch(0, 2)
        proposal.setStretch(1, 3)
        self.body.insertLayout(1, proposal, 3)
        self.body.insertWidget(2, self.rounds, 1)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self.strategy.activated.connect(self._reconsider)
        self.amount.valueChanged.connect(self._reconsider)
        self.runs.itemChanged.connect(self._reconsider)

    def refresh(self) -> None:
        task = self.session.task
        self._forget("")
        self.load(
            lambda campaign, _progress: (
                task,
                list_runs(campaign, task),
                rounds_table(campaign, task),
            ),
            lambda found: self._show(*found),
        )

    def leave(self) -> None:
        super().leave()
        self._pause.stop()

    def _show(self, task: str, runs: list[Run], rounds: Table) -> None:
        offered = [AUTOMATIC, *STRATEGIES] if task == NAV else list(STRATEGIES)
        if len(offered) != self.strategy.count():
            self.strategy.clear()
            for name in offered:
                self.strategy.addItem(_(_DESCRIPTIONS.get(name, name)), name)
        self._runs = runs
        self.runs.clear()
        lines = [QTreeWidgetItem([run.label, run.given_team]) for run in runs]
        for run, line in zip(runs, lines, strict=True):
            line.setCheckState(
                0, Qt.CheckState.Unchecked if run.id in self._unticked else Qt.CheckState.Checked
            )
        self.runs.addTopLevelItems(lines)
        self.rounds.show_table(rounds)
        self._exporter.setEnabled(bool(rounds.rows))
        self._preview()

    def _lines(self) -> list[tuple[Run, QTreeWidgetItem]]:
        return [
            (run, line) for i, run in enumerate(self._runs) if (line := self.runs.topLevelItem(i))
        ]

    def _tick(self, ticked: bool) -> None:
        for _run, line in self._lines():
            line.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _reconsider(self) -> None:
        Screen.leave(self)
        self._forget("")
        self._pause.start()

    def _forget(self, message: str) -> None:
        self.proposal = None
        self.builder.setEnabled(False)
        self._summary.setText(message)

    def _preview(self) -> None:
        task, strategy, size = self.session.task, self.strategy.currentData(), self.amount.value()
        self._unit.setText(
            _("Depth") if strategy in (AUTOMATIC, "depth") else _("New pages for each topic")
        )
        self._unticked -= {run.id for run in self._runs}
        self._unticked |= {
            run.id for run, line in self._lines() if line.checkState(0) is Qt.CheckState.Unchecked
        }
        if names := [run.label for run in self._runs if run.id not in self._unticked]:
            self.load(
                lambda campaign, progress: propose_round(
                    campaign, task, names, strategy, size, progress
                ),
                self._propose,
                self._forget,
            )
        else:
            self._topics.show_table(Table("", [], []))
            self._forget(
                _("Tick the runs to pool.")
                if self._runs
                else _("The task has no runs to pool. Import runs first.")
            )

    def _propose(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self.builder.setEnabled(proposal.changes_anything)
        self._summary.setText(
            proposal_summary(proposal) if proposal.added else _("This adds no page to the pool.")
        )
        self._topics.show_table(proposal_tables(proposal)[0])
        with QSignalBlocker(self.runs):
            for run, line in self._lines():
                for position, counts in ((2, proposal.new_by_run), (3, proposal.only_by_run)):
                    line.setText(
                        position, "" if run.id in self._unticked else f"{counts[run.id]:,}"
                    )

    def _build(self) -> None:
        if proposal := self.proposal:
            self._forget("")
            message = _(
                "Pages added to the pool: {count:,}. Next, assign them under Assessors, or judge "
                "them under Judge."
            )
            self.session.write(
                proposal.store,
                lambda _nothing: self.session.said.emit(message.format(count=proposal.added)),
            )

    def _export(self) -> None:
        task = self.session.task
        self.session.export(
            f"pool-{task}.tsv", lambda campaign, _progress: format_pool(pool_lines(campaign, task))
        )


def _identify(chosen: Round) -> tuple[str, bool]:
    return str(chosen.id), chosen.withdrawn
