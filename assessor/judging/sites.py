"""In a task with sites: which pages of a topic lie above or beneath one another."""

from assessor.judging.desk import DeskPage
from assessor.judging.workload import Item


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
    return next(filter(stands_for_its_site, above(page)), None)


def above(page: DeskPage) -> list[DeskPage]:
    """Return the pages that a page lies beneath or is a variant of, whatever their answers."""
    return [DeskPage(page.progress, item) for item in page.progress.sites.above(page.item)]


def beneath(parent: DeskPage) -> list[DeskPage]:
    """Return the pages that lie beneath a page or are variants of it, whatever their answers."""
    return [DeskPage(parent.progress, item) for item in parent.progress.sites.beneath(parent.item)]


def open_beneath(parent: DeskPage) -> list[Item]:
    """Return the open pages that a key resource can settle as part of its site, or as copies."""
    if not stands_for_its_site(parent):
        return []
    return [page.item for page in beneath(parent) if not page.is_done]


def open_on_site(page: DeskPage) -> list[Item]:
    items = page.progress.sites.on_site(page.item)
    return [item for item in items if not DeskPage(page.progress, item).is_done]
