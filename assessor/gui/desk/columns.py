"""The middle of the desk: the list of pages, and beside it whatever the question is about."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QSplitter, QWidget

from assessor.gui.desk import cards
from assessor.gui.desk.column_places import ColumnPlaces
from assessor.gui.desk.offer_view import OfferView
from assessor.gui.desk.page_list import TopicPageList
from assessor.gui.desk.page_panes import PagePanes
from assessor.gui.desk.side_panel import SidePanel
from assessor.gui.desk.titles import Titles
from assessor.gui.theme import GRID
from assessor.gui.viewer.pane import Pane
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import STRETCH, clear, column, panel, row
from assessor.judging.desk import DeskPage
from assessor.judging.flow import Flow
from assessor.judging.forecast import likely_pages
from assessor.judging.listing import answer_name
from assessor.judging.questions import (
    AllDone,
    LinkedPage,
    NestedYes,
    Offer,
    PageQuestion,
    Question,
    TopicCard,
)


class DeskColumns(QSplitter):
    changed = Signal()
    """The user did something here that changed the flow."""

    def __init__(
        self,
        parent: QWidget,
        flow: Flow,
        reader: Reader,
        titles: Titles,
        press: Callable[[str], object],
        hand_in: Callable[[], object] | None,
        go_back: Callable[[], object] | None,
    ) -> None:
        super().__init__(parent, childrenCollapsible=False, handleWidth=1)
        self._flow, self._hand_in, self._go_back = flow, hand_in, go_back
        self._question: Question | None = None
        self._is_narrow = False
        self.list, self.side = TopicPageList(flow, titles, press), SidePanel(reader)
        self.panes, self.offer = PagePanes(reader), OfferView(flow.offers, reader, titles)
        self._cards = column(spacing=GRID)
        layout = row(STRETCH, self._cards, STRETCH, margin=2 * GRID, spacing=0)
        layout.setStretch(1, 100)
        self._card_area = QScrollArea(widgetResizable=True)
        self._card_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._card_area.setWidget(panel(column(STRETCH, layout, STRETCH, spacing=0)))
        covers = self.offer, self._card_area
        self._places = ColumnPlaces(self, self.list, self.panes, self.side, covers)
        self._connect()

    @property
    def pane(self) -> Pane:
        """This is the one that the reading keys act on."""
        return self.offer.preview if isinstance(self._question, Offer) else self.panes.pane

    @property
    def is_drawn(self) -> bool:
        return isinstance(self._question, TopicCard | AllDone | Offer) or self.panes.is_settled

    @property
    def is_idle(self) -> bool:
        is_drawn = self.is_drawn or not self.isVisible()
        return is_drawn and self.side.links.is_idle and self.side.site.is_idle

    def show_question(self) -> None:
        question = self._flow.question
        self.offer.show_offer(question if isinstance(question, Offer) else None)
        if question is not self._question:
            self._question = question
            self._present(question)
        self.list.refresh()

    def report_sight(self) -> bool:
        """Tell the flow whether its question is on screen, and return that."""
        flow, panes = self._flow, self.panes
        if panes.is_previewing:
            linked = panes.preview.content
            flow.route.read_link(linked.page if linked and panes.preview.is_shown else None)
        is_shown, content = self.isVisible(), panes.judged.content
        if isinstance(flow.question, PageQuestion | LinkedPage | NestedYes):
            # With no collection, a page's address is all that there is to see.
            is_shown &= panes.is_settled and (panes.pane.is_shown or flow.desk.source is None)
        if is_shown:
            flow.shown(content.page.digest if content else "")
        else:
            flow.hidden(is_unviewable=self.isVisible() and panes.is_settled)
        return is_shown

    def turn(self, screens: float) -> None:
        if self._card_area.isVisible():
            bar = self._card_area.verticalScrollBar()
            bar.setValue(bar.value() + round(0.9 * screens * bar.pageStep()))
        else:
            (self.offer.preview if self.offer.isVisible() else self.panes).turn(screens)

    def review(self) -> None:
        """Go through the yeses of the topic just finished, or else of the one on screen."""
        question, route = self._flow.question, self._flow.route
        finished = question.finished if isinstance(question, TopicCard | AllDone) else None
        if progress := finished or route.topic:
            route.review(progress)
            self.changed.emit()

    def set_narrow(self, is_narrow: bool) -> None:
        self._is_narrow = is_narrow
        self._place_side()

    def _connect(self) -> None:
        self.list.moved.connect(self.changed)
        self.offer.edited.connect(self.changed)
        self.side.words_changed.connect(self._mark_words)
        self.side.link_chosen.connect(self._follow_link)
        self.side.upcoming_changed.connect(self._preload_links)
        self.panes.judged.changed.connect(self._show_links)
        self.panes.judged.preloading_changed.connect(self.side.set_paused)
        for pane in (*self.panes.panes, self.offer.preview):
            pane.answer_of = self._answer_of
        for pane in (self.panes.judged, self.panes.target):
            pane.link_followed.connect(self._follow_link, Qt.ConnectionType.QueuedConnection)

    def _present(self, question: Question) -> None:
        desk, page = self._flow.desk, question.page
        if page and not isinstance(question, LinkedPage):
            self.side.show_page(page)
            self._mark_words()
        self._card_area.setVisible(isinstance(question, TopicCard | AllDone))
        self.offer.setVisible(isinstance(question, Offer))
        self._places.pages.setVisible(page is not None)
        match question:
            case TopicCard():
                self._show_cards(cards.topic_card(desk, question, self.review))
                self._show_page(question.page)
            case AllDone():
                ways_on = self._hand_in, self._go_back
                self._show_cards(cards.closing_card(desk, question, self.review, *ways_on))
                self.panes.clear()
            case Offer():
                if likely := likely_pages(desk, question.page, question):
                    self.panes.show_page(likely[0], likely[1:])
            case NestedYes() if question.subject != question.page:
                pass  # the nominated page stays in view
            case LinkedPage():
                pass
            case _:
                parent = question.parent.item.doc if isinstance(question, NestedYes) else ""
                self._show_page(question.page, parent)
        self._place_side()

    def _show_page(self, page: DeskPage, key_resource: str = "") -> None:
        site = self._question.site if isinstance(self._question, PageQuestion) else None
        upcoming = likely_pages(self._flow.desk, page, site)
        self.panes.show_page(page, upcoming, key_resource)
        self.panes.judged.refresh_path()
        self._preload_links()

    def _show_cards(self, widgets: list[QWidget]) -> None:
        clear(self._cards)
        for widget in widgets:
            self._cards.addWidget(widget)
        self._card_area.verticalScrollBar().setValue(0)

    def _place_side(self) -> None:
        """In a narrow window, or beside a target, the pages need the side panel's width."""
        topic, question = self._flow.route.topic, self._question
        self._places.left.setVisible(topic is not None)
        self._places.place_side(
            is_below=self._is_narrow or bool(topic and topic.work.target),
            keeps_column=not isinstance(question, NestedYes),
        )
        self.side.setVisible(not isinstance(question, TopicCard | AllDone | Offer | NestedYes))

    def _follow_link(self, reference: str) -> None:
        self._flow.route.read_link(None)
        if isinstance(self._flow.question, LinkedPage):
            self.panes.visit(reference, self.side.upcoming)
            self.changed.emit()

    def _preload_links(self) -> None:
        self.panes.preview.preload(self.side.upcoming)

    def _mark_words(self) -> None:
        for pane in (*self.panes.panes, self.offer.preview):
            pane.mark(self.side.words)
        self._show_links()

    def _show_links(self) -> None:
        self.side.show_content(self.panes.judged.content)

    def _answer_of(self, doc: str) -> str:
        progress = self._flow.route.topic
        if progress is None or progress.item_doc(doc) not in progress.positions:
            return ""
        return answer_name(DeskPage(progress, progress.item(progress.item_doc(doc))))
