"""Pages that two signs speak against as key resources: their address, and their title."""

import re
from collections.abc import Callable, Container

from assessor.collection.surroundings import Summary
from assessor.judging import sites
from assessor.judging.desk import DeskPage
from assessor.judging.topic_progress import State
from assessor.judging.workload import Item
from assessor.pages import urls
from assessor.pages.words import count_words, split_words

SummaryOf = Callable[[str], Summary | None]
"""It returns None for a page that is not read yet, and sees that it gets read."""

_MOST_AT_ONCE = 10
"""So many rows fit a laptop's screen."""
_ROWS_AHEAD = 30
_ENTRY_FILE = re.compile(r"(index|default|home|main|welcome)|[^.]*$", re.IGNORECASE)


def inner_pages_from(
    page: DeskPage, summary_of: SummaryOf, declined: Container[DeskPage]
) -> list[Item]:
    """Return the next few open pages, from this one on, that are very unlikely key resources.

    Each is a file inside a site, whose title has no word of the topic. Every listed page above
    it has been turned down, since it might otherwise be a copy of a key resource.
    """
    progress = page.progress
    start = progress.positions[page.item.doc]
    ahead = (DeskPage(progress, item) for item in progress.items[start : start + _ROWS_AHEAD])
    files = [
        each
        for each in ahead
        if each.answer.state is State.OPEN and each not in declined and _is_file(each.item.url)
    ]
    words = split_words(progress.topic.title)
    found = []
    for each in files:
        above = sites.above(each)
        if any(progress.task.is_relevant(upper.answer.grade) for upper in above):
            continue
        # The title is asked for early, so that it is known by the time that the page comes up.
        summary = summary_of(each.item.doc)
        is_off_topic = summary and summary.is_text and not count_words(summary.title, words)
        if is_off_topic and all(upper.answer.grade is not None for upper in above):
            found.append(each.item)
    return found[:_MOST_AT_ONCE]


def _is_file(url: str) -> bool:
    """A name without a dot may be a folder's."""
    return bool(url) and not _ENTRY_FILE.match(urls.path(url).partition("?")[0].rpartition("/")[2])
