"""The Audit screen's two lists of things that wait for the lead: disputes, and notes."""

from typing import NamedTuple

from assessor.campaign.disputes import Dispute
from assessor.campaign.notes import AssessorNote
from assessor.gui.actions import ruling, second_looks
from assessor.gui.actions.topic_forms import edit_topic
from assessor.gui.screens.analysis import Tab
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import button, column
from assessor.gui.widgets.surfaces import Notice
from assessor.gui.widgets.tables import TableView
from assessor.judging.workload import Topic
from assessor.report.analysis import Analysis
from assessor.report.lead_tables import disputes_table, notes_table
from assessor.report.table import Table
from assessor.support.i18n import _, plural


class _Waiting(NamedTuple):
    disputes: Table
    sentences: list[str]


class _ListTab(Tab):
    """A notice with buttons, above a table."""

    def __init__(self, notice: Notice, table: TableView) -> None:
        super().__init__()
        self.notice, self.table = notice, table
        layout = column(notice, table)
        layout.setContentsMargins(0, GRID, 0, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def clear(self) -> None:
        self.table.show_table(Table("", [], []))
        self.notice.say("")


class DisputesTab(_ListTab):
    def __init__(self, session: Session) -> None:
        self._sender = button(
            _("Send ties to a third person…"), lambda: second_looks.break_ties(session)
        )
        self._settler = button("", lambda: ruling.settle_together(session, self._chosen))
        super().__init__(Notice(self._sender, self._settler), TableView(session.save, many=True))
        self.table.selection_changed.connect(self._name_settler)
        self.table.activated.connect(
            lambda each: ruling.rule_on_page(session, each.task, each.topic, each.doc)
        )

    @property
    def _chosen(self) -> list[Dispute]:
        return self.table.selection() or self.table.shown()

    def read(self, analysis: Analysis) -> _Waiting:
        disputes, states = analysis.campaign.disputes.all(analysis.task.name), analysis.states
        sentences = []
        if count := len(disputes):
            sentences.append(
                plural("{count} page is disputed.", "{count} pages are disputed.", count)
            )
        if count := sum(len(state.unviewable) for state in states):
            sentences.append(
                plural(
                    "{count} page could not be viewed.", "{count} pages could not be viewed.", count
                )
            )
        if count := sum(len(state.contested) for state in states):
            sentences.append(
                plural(
                    "{count} ruling has a new vote against it.",
                    "{count} rulings have a new vote against them.",
                    count,
                )
            )
        if count := sum(len(state.open_pairs) for state in states):
            sentences.append(
                plural(
                    "{count} pair of pages is to be compared.",
                    "{count} pairs of pages are to be compared.",
                    count,
                )
            )
        return _Waiting(disputes_table(analysis.task, disputes, _topics(analysis)), sentences)

    def fill(self, found: _Waiting) -> None:
        self.table.show_table(found.disputes)
        self._sender.setVisible(any(dispute.is_tie for dispute in found.disputes.keys))
        self._settler.setVisible(bool(found.disputes.rows))
        if found.sentences:
            self.notice.say(" ".join(found.sentences), Tone.WARNING)
        else:
            self.notice.say(_("Nothing in this task waits for a ruling."), Tone.GOOD)

    def _name_settler(self) -> None:
        self._settler.setEnabled(bool(self._chosen))
        has_selection = bool(self.table.selection())
        self._settler.setText(
            _("Settle the selected…") if has_selection else _("Settle all at once…")
        )


class NotesTab(_ListTab):
    def __init__(self, session: Session) -> None:
        def see_page() -> None:
            note: AssessorNote = self.table.selected()
            ruling.rule_on_page(session, note.task, note.topic, note.doc)

        def edit_guidance() -> None:
            note: AssessorNote = self.table.selected()
            edit_topic(session, note.task, note.topic)

        self._buttons = (
            button(_("See the page…"), see_page),
            button(_("Edit the guidance…"), edit_guidance),
        )
        super().__init__(Notice(*self._buttons, tone=Tone.PLAIN), TableView(session.save))
        self.table.selection_changed.connect(self._show_note)
        self.table.activated.connect(see_page)

    def read(self, analysis: Analysis) -> Table:
        return notes_table(analysis.campaign.notes.all(analysis.task.name), _topics(analysis))

    def fill(self, found: Table) -> None:
        self.table.show_table(found)
        self.table.view.selectRow(0)

    def _show_note(self) -> None:
        note: AssessorNote | None = self.table.selected()
        if note:
            heading = _("{name}, on topic {topic}").format(name=note.assessor, topic=note.topic)
            self.notice.say(note.text, heading=heading)
        else:
            self.notice.say("")


def _topics(analysis: Analysis) -> list[Topic]:
    return analysis.campaign.topics.all(analysis.task.name)
