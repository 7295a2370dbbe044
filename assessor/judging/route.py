"""Where the desk stands, and which question it asks next. Nothing here gives an answer."""

from collections.abc import Callable

from assessor.judging.desk import Desk, DeskPage
from assessor.judging.listing import PageFilter
from assessor.judging.offers import Offers
from assessor.judging.questions import (
    AllDone,
    LinkedPage,
    PageQuestion,
    Question,
    Selection,
    TopicCard,
)
from assessor.judging.topic_progress import TopicProgress
from assessor.judging.workload import Item
from assessor.pages.page import Page


class Route:
    def __init__(self, desk: Desk, offers: Offers, asked: Callable[[Question], object]) -> None:
        """`asked` is told of each new question."""
        self._desk, self._offers, self._asked = desk, offers, asked
        self.question: Question = AllDone(None)
        self.topic: TopicProgress | None = next(iter(desk.topics), None)
        self.filter = PageFilter.ALL
        self._introduced: TopicProgress | None = None

    @property
    def page(self) -> DeskPage | None:
        return self.question.page

    def start(self) -> None:
        page = self._desk.resume()
        if page and self._desk.is_lead:
            self._introduced = page.progress
        self.arrive(page)

    def ask(self, question: Question) -> None:
        self.question = question
        if question.page:
            self.topic = question.page.progress
            self._introduced = None if isinstance(question, TopicCard) else self.topic
        self._asked(question)

    def go(self, page: DeskPage) -> None:
        has_offers, site = self._offers.are_made_for(page), self._offers.with_yes(page)
        self.ask(PageQuestion(page, self._desk.is_lead, has_offers, site))

    def select(self, items: list[Item]) -> None:
        """Ask about some pages of the list. With none, go back to the page on screen."""
        match self.question:
            case PageQuestion(page, has_offers=True) | Selection(page) if items:
                self.ask(Selection(page, items))
            case Selection(page):
                self.go(page)

    def read_link(self, linked: Page | None) -> None:
        """Note that a linked page is being read. It is None while there is none to show."""
        match self.question:
            case LinkedPage(linked=current) if current is linked:
                pass
            case PageQuestion(page) | LinkedPage(page) | Selection(page):
                self.ask(LinkedPage(page, self._desk.is_lead, linked))

    def go_on(self) -> None:
        """Go to the next open page. The last one that is left for later stays on screen."""
        page = self.page
        is_waiting = page and page.is_listed and not page.is_done
        if self.filter is not PageFilter.OPEN:
            self.filter = PageFilter.ALL
        self.arrive(next(self._desk.upcoming(page), page if is_waiting else None))

    def go_past(self, page: DeskPage) -> None:
        """Leave a page that is answered. Under a filter, its list is gone through first."""
        is_review = self.filter in (PageFilter.RELEVANT, PageFilter.LATER)
        if is_review and (following := self.filter.neighbour(page, 1)):
            self.go(following)
        else:
            self.go_on()

    def return_to(self, page: DeskPage) -> None:
        """Ask about a page again, unless it was settled meanwhile."""
        if page.is_done:
            self.go_past(page)
        else:
            self.go(page)

    def arrive(self, page: DeskPage | None) -> None:
        left = self._introduced
        finished = left if left and left.is_finished else None
        if page is None:
            self.ask(AllDone(finished))
        elif page.progress is left:
            self.enter(page)
        else:
            self._introduce(page, finished)

    def enter(self, page: DeskPage) -> None:
        if offer := self._offers.on_arrival(page):
            self.ask(offer)
        else:
            self.go(page)

    def step(self, step: int) -> None:
        """Go to the next page in the list, or with -1 to the previous."""
        if self.page and not isinstance(self.question, TopicCard):
            page = self.filter.neighbour(self.page, step)
        else:
            listed = list(self.filter.pages(self.topic)) if self.topic else []
            page = next(iter(listed[::step]), None)
        if page:
            self.go(page)

    def step_topic(self, step: int) -> None:
        if self.topic:
            topics = self._desk.topics
            self.open_topic(topics[(topics.index(self.topic) + step) % len(topics)])

    def open_topic(self, progress: TopicProgress) -> None:
        wanted = PageFilter.OPEN if self.filter is PageFilter.ALL else self.filter
        self._introduce(next(wanted.pages(progress), DeskPage(progress, progress.items[0])), None)

    def review(self, progress: TopicProgress) -> None:
        """Go through a topic's relevant pages again."""
        if first := next(PageFilter.RELEVANT.pages(progress), None):
            self.filter = PageFilter.RELEVANT
            self.go(first)

    def _introduce(self, page: DeskPage, finished: TopicProgress | None) -> None:
        task = page.progress.task
        is_first = not any(each.done for each in self._desk.topics if each.task is task)
        self._offers.inner_pages(page)  # their titles are read while the card is
        self.ask(TopicCard(page, finished, is_first))
