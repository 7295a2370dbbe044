"""What the Audit and Results screens share: a tab for each section of the report, and ruling."""

from typing import Any

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QLineEdit, QTabWidget

from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import Pages, lead_desk
from assessor.gui.screens.judge import DeskScreen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import label
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.parts import PartsView
from assessor.report.sections import Analysis, Section
from assessor.report.table import Part, Table
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress


class AnalysisScreen(DeskScreen):
    def __init__(self, session: Session, sections: dict[str, Section]) -> None:
        super().__init__(session)
        self._sections = list(sections.values())
        self._lead = ""
        self.measures: list[str] = []
        self.analysis = Analysis(session.campaign, session.task)
        self.summary, self.tabs = label(wrap=True), QTabWidget(documentMode=True)
        self._views = [PartsView(session.save) for _section in sections]
        for name, view in zip(sections, self._views, strict=True):
            self.tabs.addTab(view, _(name))
            view.chosen.connect(self.choose)
        self.body.addWidget(self.summary)
        self.body.addWidget(self.tabs, 1)
        self.tabs.currentChanged.connect(self.load_section)

    def summarize(self, analysis: Analysis) -> str:
        """A line on where the task stands. It runs on the worker."""
        raise NotImplementedError

    def choose(self, table: Table, key: Any, column: int) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.analysis = Analysis(self.session.campaign, self.session.task, measures=self.measures)
        self.summary.clear()
        for view in self._views:
            view.show_message("")
        self.load_section()

    def load_section(self) -> None:
        analysis, number = self.analysis, self.tabs.currentIndex()
        summary = self.summary.text()  # the same for every tab, until `refresh` clears it

        def read(_campaign: Campaign, progress: Progress) -> tuple[str, list[Part]]:
            analysis.progress = progress
            try:
                parts = self._sections[number](analysis)
            except RefusedError as error:
                parts = [Table("", [], [], empty=str(error))]
            return summary or self.summarize(analysis), parts

        def show(found: tuple[str, list[Part]]) -> None:
            self.summary.setText(found[0])
            self._views[number].show_parts(found[1])

        self.load(read, show)

    def ask_lead(self) -> str:
        """The lead's name, asked for once. Empty if they decline."""
        if not self._lead:
            form = Form(
                self,
                _("Rulings"),
                _("A ruling overrides the votes, and is kept under your name."),
                _("Continue"),
            )
            name = QLineEdit(str(QSettings().value("lead", "")))
            form.fields.addRow(_("Your name"), name)
            form.require(name)
            if form.ask():
                self._lead = name.text().strip()
                QSettings().setValue("lead", self._lead)
        return self._lead

    def rule_on(self, pages: Pages | None) -> None:
        """Open the lead's desk on some pages, or on the queue."""
        if pages is not None and not any(pages.values()):
            self.session.said.emit(_("There is no such page to look at."))
        elif lead := self.ask_lead():
            task = self.session.task
            self.sit_down(
                lambda campaign, progress: lead_desk(campaign, lead, pages, progress, task),
                _("Close"),
                self.refresh,
            )

    def save_report(self) -> None:
        def render(campaign: Campaign, progress: Progress) -> bytes:
            from assessor.report.html import render_report

            return render_report(campaign, progress)

        self.session.export(f"{self.session.path.stem}-report.html", render)
