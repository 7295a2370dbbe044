"""The desk's list of a topic's pages: its filters, its rows, and the words for each state."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum

from assessor.judging.desk import DeskPage
from assessor.judging.outline import OutlineRow
from assessor.judging.topic_progress import State, TopicProgress
from assessor.judging.workload import Item
from assessor.pages import urls
from assessor.support.i18n import N_, _

_STATE_NAMES = {
    State.OPEN: "",
    State.LATER: N_("Later"),
    State.CANNOT_VIEW: N_("Cannot view"),
    State.UNJUDGEABLE: N_("Unjudgeable"),
}


class PageFilter(Enum):
    ALL = N_("All")
    OPEN = N_("To do")
    RELEVANT = N_("Yes")
    LATER = N_("Later")

    def passes(self, page: DeskPage) -> bool:
        match self:
            case PageFilter.ALL:
                return True
            case PageFilter.OPEN:
                return not page.is_done
            case PageFilter.RELEVANT:
                return page.progress.task.is_relevant(page.answer.grade)
            case PageFilter.LATER:
                return page.answer.state is State.LATER

    def pages(self, progress: TopicProgress) -> Iterator[DeskPage]:
        return filter(self.passes, (DeskPage(progress, item) for item in progress.items))

    def neighbour(self, page: DeskPage, step: int) -> DeskPage | None:
        """Return the next page that passes the filter, or with a `step` of -1 the previous."""
        progress = page.progress
        here = progress.positions[page.item.doc]
        positions = range(here + step, len(progress.items) if step > 0 else -1, step)
        pages = (DeskPage(progress, progress.items[position]) for position in positions)
        return next(filter(self.passes, pages), None)


class Listing:
    """The rows of a topic's outline that pass a filter, with the headings of their sites.

    Keeping up with an answer looks only at the pages that it changed, however large the topic.
    """

    def __init__(self, progress: TopicProgress, wanted: PageFilter) -> None:
        self.progress, self.filter, self.outline = progress, wanted, progress.outline
        self._changes_seen = len(progress.changes)
        self._shown: list[int] = []
        self._headings: list[int] = []
        """Both hold numbers of the outline's rows, in order."""
        self._passing: dict[int | None, set[str]] = defaultdict(set)
        self._open: dict[str, set[str]] = defaultdict(set)
        self._take_in(item.doc for item in progress.items)

    def __len__(self) -> int:
        return len(self._shown)

    def __getitem__(self, number: int) -> OutlineRow:
        return self.outline.rows[self._shown[number]]

    def number_of(self, page: DeskPage | None) -> int:
        """Return the row of a page, or 0 if it has none."""
        if page and page.progress is self.progress and page.is_listed:
            wanted = self.outline.numbers[page.item.doc]
            number = bisect_left(self._shown, wanted)
            if self._shown[number : number + 1] == [wanted]:
                return number
        return 0

    def headings_before(self, number: int) -> int:
        if number >= len(self._shown):
            return len(self._headings)
        return bisect_left(self._headings, self._shown[number])

    def open_count(self, site: str) -> int:
        return len(self._open[site])

    def catch_up(self) -> bool:
        """Take in the answers given since the last call. Tell whether rows came or went."""
        docs = self.progress.changes[self._changes_seen :]
        self._changes_seen += len(docs)
        return self._take_in(docs)

    def _take_in(self, docs: Iterable[str]) -> bool:
        has_changed = False
        for doc in docs:
            number = self.outline.numbers[doc]
            row = self.outline.rows[number]
            page, passing = DeskPage(self.progress, row.item), self._passing[row.heading]
            (self._open[row.site].discard if page.is_done else self._open[row.site].add)(doc)
            if self.filter.passes(page) != (doc in passing):
                has_changed, had_heading = True, bool(passing)
                passing ^= {doc}
                _toggle(self._shown, number)
                if row.heading is not None and had_heading != bool(passing):
                    _toggle(self._shown, row.heading)
                    _toggle(self._headings, row.heading)
        return has_changed


def _toggle(numbers: list[int], number: int) -> None:
    """Put a number into an ordered list, or take it out if it is there."""
    place = bisect_left(numbers, number)
    if numbers[place : place + 1] == [number]:
        del numbers[place]
    else:
        numbers.insert(place, number)


def address(item: Item) -> str:
    return urls.brief(item.url) if item.url else item.doc


def answer_name(page: DeskPage) -> str:
    """Return the owner's answer on a page in words, or nothing while it is open."""
    progress, answer = page.progress, page.answer
    if answer.grade is None:
        return _(_STATE_NAMES[answer.state])
    if answer.state is State.GRADED:
        return progress.task.reason_name(answer.reason) or progress.task.label_name(answer.grade)
    doc = progress.item_doc(answer.parent)
    parent = address(progress.item(doc)) if doc in progress.positions else urls.brief(doc)
    text = _("Part of {url}") if answer.state is State.PART else _("Copy of {url}")
    return text.format(url=parent)
