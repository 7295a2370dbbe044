"""Which pages the desk offers to settle at once."""

from collections.abc import Callable

from assessor.judging import sites
from assessor.judging.desk import DeskPage
from assessor.judging.inner_pages import SummaryOf, inner_pages_from
from assessor.judging.questions import InnerPages, Offer
from assessor.judging.workload import Item
from assessor.pages import urls

FindCopies = Callable[[str, list[str], Callable[[list[str]], None]], object]
"""It is given a page and some others, and calls back, now or later, with those that resemble it."""


class Offers:
    """A lead rules page by page, and so does everyone in practice, so neither gets an offer."""

    def __init__(
        self,
        is_lead: bool,
        find_copies: FindCopies,
        summary_of: SummaryOf,
        ready: Callable[[], object],
    ) -> None:
        self._is_lead, self._ready = is_lead, ready
        self._find_copies, self._summary_of = find_copies, summary_of
        self._declined: set[DeskPage] = set()

    def are_made_for(self, page: DeskPage) -> bool:
        progress = page.progress
        return progress.task.sites and not (self._is_lead or progress.topic.is_practice)

    def with_yes(self, page: DeskPage) -> Offer | None:
        """Return what a yes to an open page could settle in the same press."""
        if page.is_done or not (self.are_made_for(page) and sites.could_stand_for_its_site(page)):
            return None
        below = sites.beneath(page)
        # Where one yes would lie beneath another, the desk must ask.
        if sites.key_resource_above(page) or any(map(sites.stands_for_its_site, below)):
            return None
        return self._parts(page, page, [each.item for each in below if not each.is_done])

    def after_yes(self, page: DeskPage, parent: DeskPage) -> Offer | None:
        """Offer the open pages beneath a new key resource and, unticked, the yeses beneath it."""
        if not (self.are_made_for(page) and sites.stands_for_its_site(parent)):
            return None
        below = sites.beneath(parent)
        yeses = [each.item for each in below if sites.stands_for_its_site(each)]
        offer = self._parts(page, parent, yeses + sites.open_beneath(parent))
        if offer:
            offer.ticked -= {item.doc for item in yeses}
        return offer

    def on_arrival(self, page: DeskPage) -> Offer | None:
        """Offer a page with others like it: beneath the same earlier yes, or else inner pages."""
        if page.is_done or page in self._declined or not self.are_made_for(page):
            return None
        parent = sites.key_resource_above(page)
        if parent is None:
            inner = self.inner_pages(page)
            is_worth_asking = len(inner) > 1 and inner[0] == page.item
            return (
                InnerPages(page, inner, {each.doc for each in inner}) if is_worth_asking else None
            )
        items = sites.open_beneath(parent)
        fresh = [item for item in items if DeskPage(page.progress, item) not in self._declined]
        return self._parts(page, parent, fresh)

    def inner_pages(self, page: DeskPage) -> list[Item]:
        if not self.are_made_for(page):
            return []
        return inner_pages_from(page, self._summary_of, self._declined)

    def to_reject(self, page: DeskPage, items: list[Item]) -> Offer | None:
        return Offer(page, items, {item.doc for item in items}) if items else None

    def to_settle(self, page: DeskPage, items: list[Item]) -> Offer | None:
        """Offer pages as part of a key resource. One on their own domain is proposed first."""
        domain = urls.domain(items[0].url)
        parents = [each for each in sites.key_resources(page) if each.item not in items]
        parents.sort(key=lambda parent: urls.domain(parent.item.url) != domain)
        above = sites.key_resource_above(DeskPage(page.progress, items[0]))
        parent = above if above in parents else next(iter(parents), None)
        offer = self._parts(page, parent, items) if parent else None
        if offer:
            offer.parents = parents
        return offer

    def set_parent(self, offer: Offer, parent: DeskPage) -> None:
        def mark(copies: list[str]) -> None:
            if offer.parent is parent:
                offer.copies, offer.is_ready = set(copies), True
                self._ready()

        offer.parent, offer.copies, offer.is_ready = parent, set(), False
        self._find_copies(parent.item.doc, [item.doc for item in offer.items], mark)

    def close(self, offer: Offer) -> None:
        """Remember the pages that were left open, so that they are not offered again."""
        pages = (DeskPage(offer.page.progress, item) for item in offer.items)
        if offer.parent or isinstance(offer, InnerPages):
            self._declined.update(page for page in pages if not page.is_done)

    def _parts(self, page: DeskPage, parent: DeskPage, items: list[Item]) -> Offer | None:
        if not items:
            return None
        offer = Offer(page, items, {item.doc for item in items})
        self.set_parent(offer, parent)
        return offer
