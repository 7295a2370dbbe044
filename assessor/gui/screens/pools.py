"""The Pools screen: choose runs and a strategy, see what they add, then build the round."""

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QComboBox, QSpinBox

from assessor import Campaign
from assessor.campaign.pools import Proposal, format_pool
from assessor.campaign.rounds import AUTOMATIC, DEFAULT_DEPTH, DEPTH, Round
from assessor.campaign.runs import Run
from assessor.gui.places import Place
from assessor.gui.screens.run_ticks import RunTicks
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import button, column, label, row
from assessor.gui.widgets.surfaces import Notice
from assessor.gui.widgets.tables import TableView
from assessor.report.campaign_tables import proposal_summary, proposal_tables, rounds_table
from assessor.report.table import Table
from assessor.stats.pooling import STRATEGIES
from assessor.support.i18n import N_, _, plural
from assessor.support.progress import Progress

_HOURS = "hours"
_DESCRIPTIONS = {
    AUTOMATIC: N_("A target's candidates, else to a depth"),
    DEPTH: N_("Each run's top results, to a depth"),
    _HOURS: N_("As deep as the hours available allow"),
    "rbp": N_("RBP: the pages that runs rank highest"),
    "maxmean": N_("MaxMean: more from the best runs so far"),
}
_UNITS = {AUTOMATIC: N_("Depth"), DEPTH: N_("Depth"), _HOURS: N_("Hours")}
_TYPING_PAUSE_MS = 250
_GAP = GRID + GRID // 2


class PoolsScreen(Screen):
    place = Place.POOLS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.proposal: Proposal | None = None
        self.runs, self._topics, self.rounds = (
            RunTicks(session),
            TableView(session.save),
            TableView(session.save),
        )
        self.strategy, self._unit = QComboBox(), label()
        self.strategy.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.strategy.setAccessibleName(_("Strategy"))
        self.amount = QSpinBox(minimum=1, maximum=100_000, value=DEFAULT_DEPTH)
        for position, choice in enumerate((self.strategy, self._unit, self.amount)):
            self.buttons.insertWidget(position, choice)
        self.builder = button(_("Build this round"), self._build, primary=True)
        self.summary = Notice(self.builder, tone=Tone.ACCENT)
        self._exporter = self.add_rare(_("Export the pool…"), self._export)
        tip = _("JSON Lines, for a model to label.")
        self._text_exporter = self.add_rare(
            _("Export the pool with its texts…"), self._export_texts, tip
        )
        self.follow_selection(
            self.rounds,
            self.add_rare(_("Withdraw the round"), self._toggle_round),
            lambda chosen: _("Restore the round") if chosen.withdrawn else _("Withdraw the round"),
        )
        tables = column(self._topics, self.rounds, spacing=_GAP)
        tables.setStretch(0, 2)
        tables.setStretch(1, 1)
        halves = row(self.runs, tables, spacing=_GAP)
        halves.setStretch(0, 4)
        halves.setStretch(1, 5)
        self.body.addWidget(self.summary)
        self.body.addLayout(halves, 1)
        self.body.addStretch()
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        for signal in (
            self.strategy.currentIndexChanged,
            self.amount.valueChanged,
            self.runs.changed,
        ):
            signal.connect(self._reconsider)

    def refresh(self) -> None:
        task = self.task.name

        def read(campaign: Campaign, _progress: Progress) -> tuple[list[Run], Table, int]:
            return campaign.runs.all(task), rounds_table(campaign, task), campaign.page_count

        self._pause.stop()
        self._forget()
        self._topics.show_table(Table("", [], []))  # they may be another task's
        self.load(read, lambda found: self._show(*found), self._forget)

    def leave(self) -> None:
        super().leave()
        self._pause.stop()

    def _show(self, runs: list[Run], rounds: Table, pages: int) -> None:
        self._offer_strategies([each for each in rounds.keys if not each.withdrawn])
        self.runs.show_runs(runs)
        for half in (self.runs, self._topics):
            half.setVisible(bool(runs))
        self.rounds.show_table(rounds)
        self.rounds.setVisible(bool(rounds.rows))
        self._exporter.setEnabled(bool(rounds.rows))
        self._text_exporter.setEnabled(bool(rounds.rows))
        self._text_exporter.setVisible(pages > 0)
        self._preview()

    def _offer_strategies(self, rounds: list[Round]) -> None:
        """Start from the last round's choices, which are what a late run is owed."""
        offered = [*([AUTOMATIC] if self.task.targets else []), *STRATEGIES, _HOURS]
        with QSignalBlocker(self.strategy), QSignalBlocker(self.amount):
            self.strategy.clear()
            for name in offered:
                self.strategy.addItem(_(_DESCRIPTIONS.get(name, name)), name)
            if rounds:
                self.strategy.setCurrentIndex(max(0, self.strategy.findData(rounds[-1].strategy)))
            self.amount.setValue(rounds[-1].size if rounds else DEFAULT_DEPTH)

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
        self._unit.setText(_(_UNITS.get(strategy, N_("New pages for each topic"))))
        self.amount.setAccessibleName(self._unit.text())

        def propose(campaign: Campaign, progress: Progress) -> Proposal:
            if strategy == _HOURS:
                return campaign.pools.deepest_within(task, size, names, progress)
            return campaign.pools.propose(task, names, strategy, size, progress)

        if names := self.runs.ticked:
            self.load(propose, self._show_proposal, self._forget)
        else:
            self._topics.show_table(Table("", [], []))
            no_runs = _("The task has no runs to pool. Import runs first.")
            self._forget(_("Tick the runs to pool.") if self.runs.runs else no_runs)

    def _show_proposal(self, proposal: Proposal) -> None:
        self.proposal, heading = proposal, ""
        if self.strategy.currentData() == _HOURS:
            heading = _("Depth {depth} fits.").format(depth=proposal.size)
        self.builder.setEnabled(proposal.changes_anything)
        tone = Tone.ACCENT if proposal.changes_anything else Tone.PLAIN
        self.summary.say(proposal_summary(proposal), tone, heading)
        self._topics.show_table(proposal_tables(proposal)[0])
        self.runs.show_counts(proposal)

    def _build(self) -> None:
        if proposal := self.proposal:
            self._forget()
            message = plural(
                "{count} page was added to the pool. The Overview says what comes next.",
                "{count} pages were added to the pool. The Overview says what comes next.",
                proposal.added,
            )
            self.session.write(
                lambda campaign, progress: campaign.pools.store(proposal, progress),
                lambda _stored: self.session.said.emit(message),
                lambda error: self.session.fail(error, self._forget),
            )

    def _toggle_round(self) -> None:
        chosen: Round = self.rounds.selected()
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

    def _export_texts(self) -> None:
        task = self.task.name
        self.session.export(
            f"pool-{task}.jsonl", lambda campaign, progress: campaign.pools.texts(task, progress)
        )
