"""A page's surroundings: where its links lead, and what lies above it."""

from enum import IntEnum
from typing import NamedTuple

from assessor.collection.source import PageSource
from assessor.pages import urls
from assessor.pages.content import Content, Link, Via

_MAX_FRAMES = 24


class Reach(IntEnum):
    CACHED = 0
    NOT_IN_PACK = 1
    NOT_CRAWLED = 2


class Relation(IntEnum):
    SAME_SITE = 0
    ABOVE = 1
    SAME_DOMAIN = 2
    OTHER_SITE = 3


class Outlink(NamedTuple):
    url: str
    anchor: str
    via: Via
    relation: Relation
    reach: Reach


def frames_of(source: PageSource, content: Content) -> list[Content]:
    """The cached pages in a page's frames, and in theirs."""
    found = {content.page.id: content}
    waiting = list(content.frames)
    while waiting and len(found) <= _MAX_FRAMES:
        page = source.readable_page(source.link_target(waiting.pop(0)))
        if page and page.id not in found:
            found[page.id] = source.content(page)
            waiting += found[page.id].frames
    return list(found.values())[1:]


def outlinks(source: PageSource, content: Content) -> list[Outlink]:
    """The links of a page and of its frames. A script's string counts only if it was crawled."""
    url = content.page.url
    links: dict[str, Link] = {urls.key(link.url): link for link in reversed(content.links)}
    links = dict(reversed(links.items()))
    for frame in frames_of(source, content):
        for link in frame.links:
            via = Via.ANCHOR if link.via in (Via.REFRESH, Via.SCRIPT_REDIRECT) else link.via
            links.setdefault(urls.key(link.url), link._replace(via=via))
    links.pop(urls.key(url), None)
    found = (
        Outlink(*link, _relation(link.url, url), reach(source, link.url)) for link in links.values()
    )
    return [
        link for link in found if link.via is not Via.SCRIPT or link.reach is not Reach.NOT_CRAWLED
    ]


def pages_above(source: PageSource, url: str) -> list[Outlink]:
    return [
        Outlink(entry.url, "", Via.ANCHOR, Relation.ABOVE, reach(source, entry.id))
        for entry in (source.entries_above(url) if url else [])
    ]


def reach(source: PageSource, reference: str) -> Reach:
    records = source.destination(source.link_target(reference))
    if not records:
        return Reach.NOT_CRAWLED
    return Reach.CACHED if source.holds(records[0]) else Reach.NOT_IN_PACK


def _relation(url: str, origin: str) -> Relation:
    if urls.site(url) == urls.site(origin):
        return Relation.SAME_SITE
    return Relation.SAME_DOMAIN if urls.domain(url) == urls.domain(origin) else Relation.OTHER_SITE
