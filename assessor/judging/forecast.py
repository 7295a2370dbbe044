"""Which pages the desk is likely to show next, so that they can be drawn beforehand."""

from itertools import chain, islice

from assessor.judging.desk import Desk, DeskPage
from assessor.judging.questions import Offer

_PAGES_AHEAD = 4
"""So many cover the time that a heavy page takes. Each costs a renderer's memory."""


def likely_pages(desk: Desk, page: DeskPage, offer: Offer | None) -> list[DeskPage]:
    """Return the next open pages, and the one that follows if an offer is taken.

    They start with `page` itself, while that is open.
    """
    own = [] if page.is_done else [page]
    pages = [*own, *islice(desk.upcoming(page), _PAGES_AHEAD)]
    if offer:
        waiting = chain(own, desk.upcoming(page))
        left = (each for each in waiting if each != offer.parent and not _is_ticked(each, offer))
        if (following := next(left, None)) and following not in pages:
            pages.insert(len(own) + 1, following)
    return pages


def _is_ticked(page: DeskPage, offer: Offer) -> bool:
    return page.progress is offer.page.progress and page.item.doc in offer.ticked
