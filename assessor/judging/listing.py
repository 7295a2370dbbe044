"""The desk's list of a topic's pages: its filters, its indents, and the words for each state."""

from collections.abc import Iterator
from enum import Enum

from assessor.judging.desk import DeskPage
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
        items = progress.items[here + 1 :] if step > 0 else reversed(progress.items[:here])
        return next(filter(self.passes, (DeskPage(progress, item) for item in items)), None)


def outline(progress: TopicProgress) -> Iterator[tuple[str, int, Item]]:
    """Yield each page with the site that heads it, and the number of listed pages above it."""
    heading = ""
    above: list[Item] = []
    for item in progress.items:
        while above and not (item.url and urls.is_beneath(item.url, above[-1].url)):
            above.pop()
        if not above:
            heading = item.site if item.url else ""
        yield heading, len(above), item
        if item.url:
            above.append(item)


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
