"""A topic's pages, site by site, with their titles, answers and notes."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from assessor.gui.desk.choice_button import ChoiceButton
from assessor.gui.desk.page_rows import Look, PageRows
from assessor.gui.desk.titles import Titles
from assessor.gui.theme import GRID, Colour
from assessor.gui.viewer.page_list import two_lines
from assessor.gui.widgets.basics import clear, column, styled
from assessor.gui.widgets.surfaces import Segmented
from assessor.judging.choices import Choice, Kind
from assessor.judging.desk import DeskPage
from assessor.judging.flow import Flow
from assessor.judging.listing import Listing, PageFilter, address, answer_name
from assessor.judging.questions import Offer, PageQuestion, Selection, TopicCard
from assessor.judging.topic_progress import State, TopicProgress
from assessor.judging.workload import Item
from assessor.pages import urls
from assessor.support.i18n import _, plural

_FILTERS = list(PageFilter)
_MARKS = {
    State.OPEN: ("circle-outline", Colour.MUTED),
    State.LATER: ("clock-outline", Colour.AMBER),
    State.COPY: ("content-copy", Colour.GREEN),
    State.PART: ("subdirectory-arrow-right", Colour.MUTED),
    State.CANNOT_VIEW: ("eye-off-outline", Colour.AMBER),
    State.UNJUDGEABLE: ("cancel", Colour.AMBER),
}


class TopicPageList(QFrame):
    moved = Signal()
    """The list changed the flow's question or its filter."""

    def __init__(self, flow: Flow, titles: Titles, press: Callable[[str], object]) -> None:
        super().__init__()
        self._flow, self._route, self._titles, self._press = flow, flow.route, titles, press
        self._listing: Listing | None = None
        self._footer_choices: list[Choice] = []
        self._current: DeskPage | None = None
        self._selected: set[str] = set()
        self._marked: set[str] = set()
        self._anchor = self._reach = 0
        names = {each: _(each.value) for each in _FILTERS}
        if not all(task.is_binary for task in flow.desk.workload.tasks):
            names[PageFilter.RELEVANT] = _("Relevant")
        self.filters = Segmented(list(names.values()), focus=False)
        self.filters.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.filters.chosen.connect(self._choose_filter)
        self.rows = PageRows(titles, self._look_of)
        self.rows.row_clicked.connect(self._click)
        self._footer = column()
        layout = column(self.filters, self.rows, self._footer, margin=GRID, spacing=GRID // 2)
        styled(self, role="bar").setLayout(layout)
        self.setMinimumWidth(22 * GRID)

    def refresh(self) -> None:
        question = self._flow.question
        current = None if isinstance(question, TopicCard) else question.page
        site = question.site if isinstance(question, PageQuestion) else None
        self._marked = site.ticked if site and site.is_ready else set()
        selected = question.items if isinstance(question, Selection) else []
        self._selected = {item.doc for item in selected}
        if isinstance(question, Offer):
            current, self._marked = question.parent, question.ticked
        self.filters.set_current(_FILTERS.index(self._route.filter))
        topic = self._route.topic
        if topic and (self._list_rows(topic) or current != self._current):
            self._current = current
            self.rows.reveal(self._rows.number_of(current))
        self._show_footer()
        self.rows.redraw()

    def next_filter(self) -> None:
        self._choose_filter((self.filters.current + 1) % len(_FILTERS))

    def extend_selection(self, step: int) -> None:
        """Select the page on screen, and at each further call one more row."""
        if not self._listing:
            return
        if not self._selected:
            self._anchor = self._reach = self._rows.number_of(self._current)
        else:
            self._reach += step
            if 0 <= self._reach < len(self._rows) and self._rows[self._reach].is_heading:
                self._reach += step
        self._reach = min(max(self._reach, 0), len(self._rows) - 1)
        self.rows.reveal(self._reach)
        self._select(self._span())

    def _choose_filter(self, number: int) -> None:
        self._route.filter = _FILTERS[number]
        self.moved.emit()

    def _list_rows(self, progress: TopicProgress) -> bool:
        """List the topic's pages that pass the filter. Tell whether the rows changed."""
        listing, wanted = self._listing, self._route.filter
        if listing is None or (listing.outline, listing.filter) != (progress.outline, wanted):
            listing = self._listing = Listing(progress, wanted)
        elif not listing.catch_up():
            return False
        self.rows.set_rows(len(listing), listing.headings_before)
        return True

    def _show_footer(self) -> None:
        choices = [each for each in self._flow.question.choices if each.kind is Kind.WHOLE_SITE]
        if choices != self._footer_choices:
            self._footer_choices = choices
            clear(self._footer)
            for choice in choices:
                self._footer.addWidget(ChoiceButton(choice, self._press))

    @property
    def _rows(self) -> Listing:
        assert self._listing is not None
        return self._listing

    def _click(self, number: int, is_on_icon: bool, keys: Qt.KeyboardModifier) -> None:
        clicked = DeskPage(self._rows.progress, self._rows[number].item)
        if keys & Qt.KeyboardModifier.ShiftModifier and self._can_select:
            if not self._selected:
                self._anchor = self._rows.number_of(self._current)
            self._reach = number
            self._select(self._span())
        elif (is_on_icon or keys & Qt.KeyboardModifier.ControlModifier) and self._can_select:
            self._anchor = self._reach = number
            self._select(self._selected ^ {clicked.item.doc})
        else:
            self._route.go(clicked)
            self.moved.emit()

    @property
    def _can_select(self) -> bool:
        question = self._flow.question
        return isinstance(question, Selection) or (
            isinstance(question, PageQuestion) and question.has_offers
        )

    def _span(self) -> set[str]:
        first, last = sorted((self._anchor, self._reach))
        rows = (self._rows[number] for number in range(first, min(last + 1, len(self._rows))))
        return {each.item.doc for each in rows if not each.is_heading}

    def _select(self, docs: set[str]) -> None:
        self._route.select([item for item in self._rows.progress.items if item.doc in docs])
        self.moved.emit()

    def _look_of(self, number: int) -> Look:
        site, depth, item, _heading, is_heading = self._rows[number]
        if is_heading:
            count = self._rows.open_count(site)
            remark = plural("{count} open", "{count} open", count) if count else _("done")
            return Look(site, remark=remark, colour=Colour.TEXT if count else Colour.MUTED)
        page = DeskPage(self._rows.progress, item)
        place = address(item)
        if item.url and item.site == site:
            place = urls.readable(urls.path(item.url))
        title, place = two_lines(self._titles.of(item.doc), place)
        look = Look(
            title,
            f"{place}  (+{len(item.copies)})".lstrip() if item.copies else place,
            *mark_of(page),
            depth=depth,
            remark=_remark(page),
            note=self._flow.notes.text(page),
            fill=Colour.ACCENT_TINT if page == self._current else None,
            hover_icon="checkbox-blank-outline" if self._can_select else "",
        )
        if item.doc in self._selected:
            return look._replace(icon="checkbox-marked", colour=Colour.ACCENT, hover_icon="")
        return self._mark_offered(look, item) if item.doc in self._marked else look

    def _mark_offered(self, look: Look, item: Item) -> Look:
        question = self._flow.question
        offer = question.site if isinstance(question, PageQuestion) else question
        if not isinstance(offer, Offer):
            return look
        return look._replace(remark=f"→ {outcome(offer, item)}", colour=Colour.ACCENT)


def mark_of(page: DeskPage) -> tuple[str, Colour]:
    """Return the icon for a page's state, and its colour."""
    task, answer = page.progress.task, page.answer
    if answer.state is not State.GRADED:
        return _MARKS[answer.state]
    is_relevant = task.is_relevant(answer.grade)
    icon = "check-circle" if is_relevant else "close-circle"
    colour = Colour.GREEN if is_relevant else Colour.MUTED
    return icon if task.is_binary else f"numeric-{answer.grade}-circle", colour


def outcome(offer: Offer, item: Item) -> str:
    """Return in a word what accepting an offer would make of a page."""
    if offer.parent is None:
        return _("no")
    return _("copy") if item.doc in offer.copies else _("part")


def _remark(page: DeskPage) -> str:
    state = page.answer.state
    if state in (State.PART, State.COPY):
        return _("part") if state is State.PART else _("copy")
    return answer_name(page)
