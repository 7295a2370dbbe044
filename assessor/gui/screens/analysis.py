"""What the Audit and Results screens share: tabs, each of which reads from one analysis."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtWidgets import QTabWidget, QWidget

from assessor import Campaign
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session, Work
from assessor.gui.widgets.basics import column
from assessor.gui.widgets.blocks import BlocksView, ChartView
from assessor.report.analysis import Analysis
from assessor.report.sections import Section
from assessor.report.table import Block, Finding, Table
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress

T = TypeVar("T")


def shared_analysis(
    campaign: Campaign, task: str, progress: Progress, measures: Sequence[str] = ()
) -> Analysis:
    """Return the analysis that the screens share for as long as the campaign is unchanged."""
    snapshot = campaign.latest_snapshot()
    analysis = snapshot.memory.remember(
        ("analysis", task, *measures), lambda: Analysis(snapshot, task, progress, measures)
    )
    analysis.progress = progress
    return analysis


class Tab(QWidget):
    def read(self, analysis: Analysis) -> Any:
        """Work out what to show. This runs on the worker."""
        raise NotImplementedError

    def fill(self, found: Any) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError


class SectionTab(Tab):
    def __init__(self, session: Session, section: Section) -> None:
        super().__init__()
        self._section, self.blocks = section, BlocksView(session.save)
        self.setLayout(column(self.blocks))

    def read(self, analysis: Analysis) -> list[Block]:
        try:
            return self._section(analysis)
        except RefusedError as error:
            return [Finding(str(error), needs_attention=True)]

    def fill(self, found: list[Block]) -> None:
        self.blocks.show_blocks(found)

    def clear(self) -> None:
        self.blocks.show_blocks([])


class AnalysisScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measures: list[str] = []
        self._tabs: dict[str, Tab] = {}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_(self.place.title))
        self.body.addWidget(self.tabs, 1)

    def add_tabs(self, tabs: dict[str, Tab | Section]) -> None:
        """Take each tab by its untranslated title."""
        for title, tab in tabs.items():
            if not isinstance(tab, Tab):
                tab = SectionTab(self.session, tab)
                tab.blocks.chosen.connect(self.choose)
            self._tabs[title] = tab
            self.tabs.addTab(tab, _(title))
        self.tabs.currentChanged.connect(self._load_tab)

    def choose(self, table: Table, key: Any, column: int) -> None:
        """Act on a click in one of a section's tables."""
        raise NotImplementedError

    def refresh(self) -> None:
        for tab in self._tabs.values():
            tab.clear()
        self._load_tab()

    def reveal(self, name: str) -> None:
        self.tabs.setCurrentWidget(self._tabs[name])

    def analysing(self, read: Callable[[Analysis], T]) -> Work[T]:
        """Return work that reads the analysis of the task and the measures on screen."""
        task, measures = self.task.name, self.measures
        return lambda campaign, progress: read(shared_analysis(campaign, task, progress, measures))

    def _load_tab(self) -> None:
        def fill(found: Any) -> None:
            tab.fill(found)
            if isinstance(tab, SectionTab):
                self._draw(tab.blocks.charts)

        tab = list(self._tabs.values())[self.tabs.currentIndex()]
        self.load(self.analysing(tab.read), fill)

    def _draw(self, views: list[ChartView]) -> None:
        def show(svg: str) -> None:
            views[0].show_drawing(svg)
            self._draw(views[1:])

        if views:
            chart = views[0].chart
            self.load(lambda _campaign, _progress: chart.draw(), show)
