"""Copies of a page: the certain ones, and those that a person must confirm."""

from assessor.collection.source import Entry, PageSource
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.likeness import Likeness, is_variant
from assessor.pages.page import Page

_TEMPLATE_SAMPLE = 12
_SITE_SAMPLE = 400


def certain_copies(source: PageSource, entry: Entry, family: list[Entry]) -> list[Entry]:
    """A document with its copies under rule 8, the one that names the group first.

    The first depends on the collection alone, so every member leads to the same one.
    """
    if not entry.redirect and len(family) < 2:
        return [entry]
    final = entry
    if entry.redirect:
        final = source.destination(entry.id)[0]
        if final.redirect and source.find(final.redirect):  # a loop, which leads to no page
            return [entry]
        family = source.look_up(final.id)[1]
    kin = {other.id: other for other in family if not other.redirect and other.id != final.id}
    group = {final.id: final}
    page = source.readable_page(final.id) if kin else None
    if page and page.has_content:
        for other in kin.values():
            twin = source.readable_page(other.id)
            if twin and twin.has_content and twin.body == page.body:
                group[other.id] = other
    ordered = sorted(group.values(), key=lambda member: (len(member.url), member.id))
    return ordered if entry.id in group else [*ordered, entry]


def resembling(source: PageSource | None, original: str, docs: list[str]) -> list[str]:
    """Those of `docs` that may be copies of `original`. Without its page, only URLs can tell."""
    page = source.readable_page(original) if source else None
    if source is None or page is None:
        return [doc for doc in docs if is_variant(doc, original)]
    likeness = _likeness_to(source, page)
    return [
        doc for doc in docs if (other := source.readable_page(doc)) and likeness.resembles(other)
    ]


def _likeness_to(source: PageSource, page: Page) -> Likeness:
    """A measure of likeness to `page` that discounts what its whole site shares."""
    entries = source.site_entries(urls.site(page.url), _SITE_SAMPLE) if page.url else []
    family = urls.family(urls.key(page.url))
    others = [e for e in entries if source.holds(e) and urls.family(urls.key(e.url)) != family]
    sample = (
        source.readable_page(entry.id) for entry in others[:: len(others) // _TEMPLATE_SAMPLE + 1]
    )
    return Likeness(Content(page), (Content(each) for each in sample if each and each.has_content))
