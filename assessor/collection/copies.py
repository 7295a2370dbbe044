"""Copies of a page: the certain ones, and those that a person must confirm."""

from collections.abc import Callable, Iterator

from assessor.collection.source import Entry, PageSource
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.likeness import Likeness

_TEMPLATE_SAMPLE = 12
_SITE_SAMPLE = 400
_MAX_FORWARDS = 3


def certain_copies(source: PageSource, entry: Entry, family: list[Entry]) -> list[Entry]:
    """Return a document with its certain copies, the canonical one first.

    The first depends on the collection alone, so every member leads to the same one.
    """
    final, kin = _final_and_kin(source, entry, family)
    if final is entry and not kin:
        return [entry]
    group = {final.id: final}
    page = source.readable_page(final.id) if kin else None
    if page and page.has_content:
        for other in kin:
            twin = source.readable_page(other.id)
            if twin and twin.has_content and twin.body == page.body:
                group[other.id] = other
    ordered = sorted(group.values(), key=lambda member: (len(member.url), member.id))
    return ordered if entry.id in group else [*ordered, entry]


def pages_read_for_copies(source: PageSource, doc: str) -> list[str]:
    """Return the pages that it takes to find a document's certain copies. Most take none."""
    records, family = source.look_up(doc)
    if not records:
        return []
    final, kin = _final_and_kin(source, records[0], family)
    return [each.id for each in (final, *kin)] if kin else []


def _final_and_kin(
    source: PageSource, entry: Entry, family: list[Entry]
) -> tuple[Entry, list[Entry]]:
    """Return the page that an entry leads to, and the other pages of that one's family."""
    final = entry
    if entry.redirect:
        final = source.destination(entry.id)[0]
        if final.redirect and source.find(final.redirect):  # a loop, which leads to no page
            return entry, []
        family = source.look_up(final.id)[1]
    kin = {other.id: other for other in family if not other.redirect and other.id != final.id}
    return final, list(kin.values())


def resembling(
    source: PageSource | None, original: str, docs: list[str], *, widely: bool = False
) -> list[str]:
    """Return those of `docs` that pass the `copy_test`."""
    if source is None:
        return list(filter(copy_test(None, original), docs))
    with source.reading_many():
        source.gather([original, *docs])
        return list(filter(copy_test(source, original, widely=widely), docs))


def copy_test(
    source: PageSource | None, original: str, *, widely: bool = False
) -> Callable[[str], bool]:
    """Return a test of whether a document may be the page `original` under another URL.

    It has a variant of its URL, its bytes or most of its text, or one of the two stands for the
    other. With `widely`, its title or any frame is enough. Without the pages, only URLs can tell.
    """
    page = source.readable_page(original) if source else None
    if source is None or page is None:
        return lambda doc: urls.is_variant(doc, original)
    chain = _chain_from(source, source.content(page))
    likenesses = [_likeness_to(source, content) for content in chain]
    addresses = {_address(content) for content in chain}
    destinations = _destinations(source, chain, widely)

    def is_copy(other: Content) -> bool:
        return (
            (other.page.has_content and _address(other) in addresses | destinations)
            or any(likeness.resembles(other) for likeness in likenesses)
            or (widely and any(likeness.shares_title(other) for likeness in likenesses))
        )

    def leads_to_copy(other: Content) -> bool:
        outline = other.outline(with_scripts=True)
        ends = outline.redirects + outline.frames if outline else []
        if not any(urls.variant_key(url) in addresses or _is_crawled(source, url) for url in ends):
            return False
        onward = _chain_from(source, other)
        return any(map(is_copy, onward[1:])) or bool(
            addresses & _destinations(source, onward, widely)
        )

    def test(doc: str) -> bool:
        page = source.readable_page(doc)
        other = source.content(page) if page else None
        return other is not None and (is_copy(other) or leads_to_copy(other))

    return test


def stand_ins(source: PageSource, content: Content) -> list[str]:
    """Return the ids of the pages that a page only forwards to, or only shows in a frame."""
    return [each.page.id for each in _chain_from(source, content)[1:]]


def _is_crawled(source: PageSource, url: str) -> bool:
    return bool(source.find(source.link_target(url)))


def _address(content: Content) -> str:
    return urls.variant_key(content.page.url) if content.page.url else content.page.id


def _destinations(source: PageSource, chain: list[Content], with_frames: bool) -> set[str]:
    """Return the addresses that pages redirect to, and perhaps those that they show in frames."""
    found = [url for each in chain for url in each.redirects + (each.frames if with_frames else [])]
    ends = (source.destination(url) for url in found)
    return set(map(urls.variant_key, found + [records[0].url for records in ends if records]))


def _chain_from(source: PageSource, content: Content) -> list[Content]:
    """Return a page, the one that it stands for, the one that that stands for, and so on."""
    chain = [content]
    while len(chain) <= _MAX_FORWARDS and (url := chain[-1].stands_for):
        page = source.readable_page(source.link_target(url))
        if page is None or page.id in (each.page.id for each in chain):
            break
        chain.append(source.content(page))
    return chain


def template_sample(source: PageSource, url: str) -> Iterator[str]:
    """Yield a few other pages of a page's site, which show what the whole site shares."""
    entries = source.site_entries(urls.site(url), _SITE_SAMPLE) if url else []
    own = urls.variant_key(url)
    others = [e.id for e in entries if source.holds(e) and urls.variant_key(e.url) != own]
    yield from others[:: len(others) // _TEMPLATE_SAMPLE + 1]


def _likeness_to(source: PageSource, content: Content) -> Likeness:
    """Return a measure of likeness to a page that discounts what its whole site shares."""
    sample = map(source.readable_page, template_sample(source, content.page.url))
    return Likeness(content, (source.content(page) for page in sample if page and page.has_content))
