"""In a task with sites: which pages of a topic lie above or beneath one another."""

from assessor.judging.desk import DeskPage
from assessor.judging.topic_progress import State
from assessor.judging.workload import Item
from assessor.pages import urls


def stands_for_its_site(page: DeskPage) -> bool:
    """Tell whether a page is a key resource of its owner's, from which answers can derive."""
    progress, item = page
    return (
        progress.task.sites
        and bool(item.url)
        and progress.is_positive(item.doc)
        and item.doc not in progress.work.lapsed
    )


def open_beneath(parent: DeskPage) -> list[Item]:
    """Return the open pages that a key resource can settle as part of its site, or as copies."""
    if not stands_for_its_site(parent):
        return []
    return [item for item in _open_on_domain(parent) if _belongs_to(item, parent.item)]


def open_on_site(page: DeskPage) -> list[Item]:
    return [item for item in _open_on_domain(page) if item.site == page.item.site]


def key_resource_above(page: DeskPage) -> DeskPage | None:
    """Return the owner's highest key resource that a page lies beneath or is a variant of."""
    candidates = (DeskPage(page.progress, item) for item in _on_domain(page) if item != page.item)
    return next(
        (
            each
            for each in candidates
            if stands_for_its_site(each) and _belongs_to(page.item, each.item)
        ),
        None,
    )


def _belongs_to(item: Item, parent: Item) -> bool:
    return urls.is_beneath(item.url, parent.url) or urls.is_variant(item.url, parent.url)


def _open_on_domain(page: DeskPage) -> list[Item]:
    states = page.progress.states
    return [i for i in _on_domain(page) if states[i.doc].state in (State.OPEN, State.LATER)]


def _on_domain(page: DeskPage) -> list[Item]:
    """Look only to either side of a page, since the judging order keeps a domain together."""
    if not page.item.url or not page.is_listed:
        return [page.item] if page.is_listed else []
    items, domain = page.progress.items, urls.domain(page.item.url)
    start = end = page.progress.positions[page.item.doc]
    while start > 0 and urls.domain(items[start - 1].url) == domain:
        start -= 1
    while end < len(items) and urls.domain(items[end].url) == domain:
        end += 1
    return items[start:end]
