"""In a task with sites: which pages of a topic lie above or beneath one another."""

from assessor.judging.desk import DeskPage
from assessor.judging.workload import Item
from assessor.pages import urls


def stands_for_its_site(page: DeskPage) -> bool:
    """Tell whether a page is a key resource of its owner's, from which answers can derive."""
    return page.progress.is_positive(page.item.doc) and could_stand_for_its_site(page)


def could_stand_for_its_site(page: DeskPage) -> bool:
    progress, item = page
    return progress.task.sites and bool(item.url) and item.doc not in progress.work.lapsed


def key_resources(page: DeskPage) -> list[DeskPage]:
    """Return the owner's key resources in a page's topic, each before those beneath it."""
    positives = (DeskPage(page.progress, item) for item in page.progress.positives())
    return list(filter(stands_for_its_site, positives))


def key_resource_above(page: DeskPage) -> DeskPage | None:
    """Return the owner's highest key resource that a page lies beneath or is a variant of."""
    if not (page.progress.task.sites and page.item.url):
        return None
    return next((each for each in key_resources(page) if _belongs_to(page.item, each.item)), None)


def beneath(parent: DeskPage) -> list[DeskPage]:
    """Return the pages that lie beneath a page or are variants of it, whatever their answers."""
    return [page for page in _on_domain(parent) if _belongs_to(page.item, parent.item)]


def open_beneath(parent: DeskPage) -> list[Item]:
    """Return the open pages that a key resource can settle as part of its site, or as copies."""
    if not stands_for_its_site(parent):
        return []
    return [page.item for page in beneath(parent) if not page.is_done]


def open_on_site(page: DeskPage) -> list[Item]:
    site = page.item.site
    return [each.item for each in _on_domain(page) if not each.is_done and each.item.site == site]


def _belongs_to(item: Item, parent: Item) -> bool:
    return item.doc != parent.doc and (
        urls.is_beneath(item.url, parent.url) or urls.is_variant(item.url, parent.url)
    )


def _on_domain(page: DeskPage) -> list[DeskPage]:
    """Look only to either side of a page, since the judging order keeps a domain together."""
    if not page.item.url or not page.is_listed:
        return [page] if page.is_listed else []
    items, domain = page.progress.items, urls.domain(page.item.url)
    start = end = page.progress.positions[page.item.doc]
    while start > 0 and urls.domain(items[start - 1].url) == domain:
        start -= 1
    while end < len(items) and urls.domain(items[end].url) == domain:
        end += 1
    return [DeskPage(page.progress, item) for item in items[start:end]]
