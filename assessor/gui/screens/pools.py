"""The Pools screen: choose runs and a strategy, see what they add, then build the round."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QSpinBox, QTreeWidget, QTreeWidgetItem

from assessor import Campaign
from assessor.campaign.pools import Proposal, format_pool
from assessor.campaign.rounds import AUTOMATIC, DEFAULT_DEPTH, DEPTH
from assessor.campaign.runs import Run
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import STRETCH, button, configured, label, link_button, row, styled
from assessor.gui.widgets.surfaces import Notice, card
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import proposal_summary, proposal_tables, rounds_table
from assessor.report.table import Table
from assessor.stats.pooling import STRATEGIES
from assessor.support.i18n import N_, _, plural
from assessor.support.progress import Progress

_DESCRIPTIONS = {
    AUTOMATIC: N_("A target's candidates, else to a depth"),
    DEPTH: N_("Each run's top results, to a depth"),
    "rbp": N_("RBP: the pages that runs rank highest"),
    "maxmean": N_("MaxMean: more from the best runs so far"),
}
_TYPING_PAUSE_MS = 250


class PoolsScreen(Screen):
    place = Place.POOLS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runs: list[Run] = []
        self._unticked: set[int] = set()
        self.proposal: Proposal | None = None
        self.runs = configured(QTreeWidget(), rootIsDecorated=False, uniformRowHeights=True)
        styled(self.runs, role="checklist").setAccessibleName(_("Runs to pool"))
        self.runs.setHeaderLabels([_("Run"), _("Team"), _("New"), _("From it alone")])
        for position, width in enumerate((190, 110, 70)):
            self.runs.setColumnWidth(position, width)
        self.strategy, self._unit = QComboBox(), label()
        self.strategy.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.strategy.setAccessibleName(_("Strategy"))
        self.amount = QSpinBox(minimum=1, maximum=100_000, value=DEFAULT_DEPTH)
        for position, choice in enumerate((self.strategy, self._unit, self.amount)):
            self.buttons.insertWidget(position, choice)
        self.builder = button(_("Build this round"), self._build, primary=True)
        self.summary = Notice(self.builder, tone=Tone.ACCENT)
        self._topics, self.rounds = TableView(), TableView()
        self._exporter = self.add_rare(_("Export the pool…"), self._export)
        self.follow_selection(
            self.rounds,
            self.add_rare(_("Withdraw the round"), self._toggle_round),
            lambda chosen: _("Restore the round") if chosen.withdrawn else _("Withdraw the round"),
        )
        ticks = row(
            label(_("Runs to pool"), scale=1.05),
            STRETCH,
            link_button(_("All"), lambda: self._tick(True)),
            link_button(_("None"), lambda: self._tick(False)),
        )
        proposal = row(
            card(ticks, self.runs, margin=GRID + GRID // 2), self._topics, spacing=GRID + GRID // 2
        )
        proposal.setStretch(0, 1)
        proposal.setStretch(1, 1)
        self.body.addWidget(self.summary)
        self.body.addLayout(proposal, 2)
        self.body.addWidget(self.rounds, 1)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self.strategy.activated.connect(self._reconsider)
        self.amount.valueChanged.connect(self._reconsider)
        self.runs.itemChanged.connect(self._reconsider)

    def refresh(self) -> None:
        task = self.task.name

        def read(campaign: Campaign, _progress: Progress) -> tuple[list[Run], Table]:
            return campaign.runs.all(task), rounds_table(campaign, task)

        self._forget()
        self.load(read, lambda found: self._show(*found))

    def leave(self) -> None:
        super().leave()
        self._pause.stop()

    def _show(self, runs: list[Run], rounds: Table) -> None:
        offered = [AUTOMATIC, *STRATEGIES] if self.task.targets else list(STRATEGIES)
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
        self.stop_loading()
        self._forget()
        self._pause.start()

    def _forget(self, message: str = "") -> None:
        self.proposal = None
        self.builder.setEnabled(False)
        self.summary.say(message or _("Working…"), Tone.PLAIN)

    def _preview(self) -> None:
        task, strategy, size = self.task.name, self.strategy.currentData(), self.amount.value()
        self._unit.setText(
            _("Depth") if strategy in (AUTOMATIC, DEPTH) else _("New pages for each topic")
        )
        self._unticked -= {run.id for run in self._runs}
        self._unticked |= {
            run.id for run, line in self._lines() if line.checkState(0) is Qt.CheckState.Unchecked
        }
        if names := [run.label for run in self._runs if run.id not in self._unticked]:
            self.load(
                lambda campaign, progress: campaign.pools.propose(
                    task, names, strategy, size, progress=progress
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
        self.summary.say(
            proposal_summary(proposal), Tone.ACCENT if proposal.changes_anything else Tone.PLAIN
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
            self._forget()
            message = plural(
                "Added {count} page to the pool. Next, assign it or judge it here.",
                "Added {count} pages to the pool. Next, assign them or judge them here.",
                proposal.added,
            )
            self.session.write(
                lambda campaign, progress: campaign.pools.store(proposal, progress=progress),
                lambda _stored: self.session.said.emit(message if proposal.added else ""),
            )

    def _toggle_round(self) -> None:
        chosen = self.rounds.selected()
        self.session.write(
            lambda campaign, _progress: campaign.pools.set_withdrawn(
                chosen.id, not chosen.withdrawn
            )
        )

    def _export(self) -> None:
        task = self.task.name
        self.session.export(
            f"pool-{task}.tsv", lambda campaign, _progress: format_pool(campaign.pools.pages(task))
        )
