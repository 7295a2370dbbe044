"""What the Audit and Results screens share: a tab for each section of the report."""

from typing import Any

from PySide6.QtWidgets import QTabWidget

from assessor import Campaign
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.parts import PartsView
from assessor.gui.widgets.surfaces import Notice
from assessor.report.analysis import Analysis
from assessor.report.sections import Section
from assessor.report.table import Part, Table
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress


class LazyAnalysis:
    """An analysis of one snapshot, which is taken on the worker when it is first needed."""

    def __init__(self, task: str, measures: list[str]) -> None:
        self._task, self._measures = task, measures
        self._analysis: Analysis | None = None

    def get(self, campaign: Campaign, progress: Progress) -> Analysis:
        if not self._analysis:
            self._analysis = Analysis(campaign.snapshot(), self._task, progress, self._measures)
        self._analysis.progress = progress
        return self._analysis


class AnalysisScreen(Screen):
    def __init__(self, session: Session, sections: dict[str, Section], summary: Notice) -> None:
        super().__init__(session)
        self._sections = list(sections.values())
        self.measures: list[str] = []
        self.analysis = LazyAnalysis("", [])
        self._is_summarized = False
        self.summary, self.tabs = summary, QTabWidget()
        self._views = [PartsView(session.save) for _section in sections]
        for name, view in zip(sections, self._views, strict=True):
            self.tabs.addTab(view, _(name))
            view.chosen.connect(self.choose)
        self.body.addWidget(self.summary)
        self.body.addWidget(self.tabs, 1)
        self.tabs.currentChanged.connect(self._load_section)

    def summarize(self, analysis: Analysis) -> Any:
        """Work out where the task stands, on the worker."""
        raise NotImplementedError

    def show_summary(self, summary: Any) -> None:
        raise NotImplementedError

    def choose(self, table: Table, key: Any, column: int) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.analysis = LazyAnalysis(self.task.name, self.measures)
        self._is_summarized = False
        self.summary.say("")
        for view in self._views:
            view.show_message("")
        self._load_section()

    def leave(self) -> None:
        super().leave()
        self.analysis = LazyAnalysis("", [])  # frees the snapshot

    def _load_section(self) -> None:
        lazy, number, is_summarized = self.analysis, self.tabs.currentIndex(), self._is_summarized

        def read(campaign: Campaign, progress: Progress) -> tuple[Any, list[Part]]:
            analysis = lazy.get(campaign, progress)
            try:
                parts = self._sections[number](analysis)
            except RefusedError as error:
                parts = [Table("", [], [], empty=str(error))]
            return None if is_summarized else self.summarize(analysis), parts

        def show(found: tuple[Any, list[Part]]) -> None:
            if not is_summarized:
                self._is_summarized = True
                self.show_summary(found[0])
            self._views[number].show_parts(found[1])

        self.load(read, show)
