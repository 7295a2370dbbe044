"""Copies of a page: the certain ones, and those that a person must confirm."""

import re

from assessor.collection.source import Entry, PageSource
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.likeness import Likeness

_TEMPLATE_SAMPLE = 12
_SITE_SAMPLE = 400
_MAX_FORWARDS = 3
_MAY_LEAD_ON = re.compile(rb"<i?frame|refresh|location", re.IGNORECASE)


def certain_copies(source: PageSource, entry: Entry, family: list[Entry]) -> list[Entry]:
    """Return a document with its certain copies, the canonical one first.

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


def resembling(
    source: PageSource | None, original: str, docs: list[str], *, widely: bool = False
) -> list[str]:
    """Return those of `docs` that may be the page `original` under another URL.

    They have a variant of its URL, its bytes or most of its text, or one of the two stands for the
    other. With `widely`, its title or any frame is enough. Without the pages, only URLs can tell.
    """
    page = source.readable_page(original) if source else None
    if source is None or page is None:
        return [doc for doc in docs if urls.is_variant(doc, original)]
    chain = _chain_from(source, source.content(page))
    likenesses = [_likeness_to(source, content) for content in chain]
    aliases = {urls.variant_key(content.page.url or content.page.id) for content in chain}
    if widely:
        aliases.update(map(urls.variant_key, chain[0].frames))

    def is_alias(content: Content) -> bool:
        return urls.variant_key(content.page.url or content.page.id) in aliases

    def resembles(other: Content) -> bool:
        if (other.page.has_content and is_alias(other)) or any(
            likeness.resembles(other) for likeness in likenesses
        ):
            return True
        if widely and other.page.has_content and likenesses[0].shares_title(other):
            return True
        if not _MAY_LEAD_ON.search(other.page.body):
            return False
        framed = map(urls.variant_key, other.frames if widely else ())
        return any(map(is_alias, _chain_from(source, other))) or not aliases.isdisjoint(framed)

    pages = ((doc, source.readable_page(doc)) for doc in docs)
    return [doc for doc, other in pages if other and resembles(source.content(other))]


def stand_ins(source: PageSource, content: Content) -> list[str]:
    """Return the ids of the pages that a page only forwards to, or only shows in a frame."""
    return [each.page.id for each in _chain_from(source, content)[1:]]


def _chain_from(source: PageSource, content: Content) -> list[Content]:
    """Return a page, the one that it stands for, the one that that stands for, and so on."""
    chain = [content]
    while len(chain) <= _MAX_FORWARDS and (url := chain[-1].stands_for):
        page = source.readable_page(source.link_target(url))
        if page is None or page.id in (each.page.id for each in chain):
            break
        chain.append(source.content(page))
    return chain


def _likeness_to(source: PageSource, content: Content) -> Likeness:
    """Return a measure of likeness to a page that discounts what its whole site shares."""
    url = content.page.url
    entries = source.site_entries(urls.site(url), _SITE_SAMPLE) if url else []
    others = [e for e in entries if source.holds(e) and not urls.is_variant(e.url, url)]
    sample = (
        source.readable_page(entry.id) for entry in others[:: len(others) // _TEMPLATE_SAMPLE + 1]
    )
    return Likeness(content, (source.content(page) for page in sample if page and page.has_content))
