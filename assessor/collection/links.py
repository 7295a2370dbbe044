"""Where a page's links lead, and what they tell about it."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from assessor.collection.source import PageSource
from assessor.pages import urls
from assessor.pages.content import Content, Link, Via

MAX_LINKS = 2000
"""Only so many of a page's links are looked up."""
_MAX_FRAMES = 24


class Reach(Enum):
    CACHED = auto()
    NOT_IN_PACK = auto()
    NOT_CRAWLED = auto()


class LinkGroup(Enum):
    """The groups are in the order of how much they tell about a page's site."""

    SAME_SITE = auto()
    SAME_DOMAIN = auto()
    NOT_IN_PACK = auto()
    NOT_CRAWLED = auto()
    OTHER_SITES = auto()


class Outlink(NamedTuple):
    url: str
    anchor: str
    via: Via
    doc: str
    """This is the page that the link leads to, or its URL where nothing was crawled."""
    reach: Reach
    group: LinkGroup


def frames_of(source: PageSource, content: Content) -> list[Content]:
    """Return the cached pages in a page's frames, and in theirs."""
    found = {content.page.id: content}
    waiting = list(content.frames)
    while waiting and len(found) <= _MAX_FRAMES:
        page = source.readable_page(source.link_target(waiting.pop(0)))
        if page and page.id not in found:
            found[page.id] = source.content(page).cut_for_showing()
            waiting += found[page.id].frames
    return list(found.values())[1:]


def missing(source: PageSource, wanted: Iterable[str]) -> list[str]:
    """Return those URLs behind which there is nothing to show."""
    return [url for url in islice(wanted, MAX_LINKS) if follow(source, url)[1] is not Reach.CACHED]


def outlinks(source: PageSource, content: Content) -> list[Outlink]:
    """Return the links of a page and of its frames, one for each page that they lead to."""
    links = list(content.links)
    for frame in frames_of(source, content):
        links += map(_without_redirect, frame.links)
    found: dict[str, Outlink] = {}
    for link in islice(links, MAX_LINKS):
        doc, reach = follow(source, link.url)
        is_guess = link.via is Via.SCRIPT and reach is not Reach.CACHED and not source.find(doc)
        if doc != content.page.id and not is_guess:
            group = _group(link.url, content.page.url, reach)
            found.setdefault(doc, Outlink(*link, doc, reach, group))
    return list(found.values())


def follow(source: PageSource, url: str) -> tuple[str, Reach]:
    """Return the page that a link leads to, and whether it can be shown."""
    records = source.destination(source.link_target(url))
    if not records:
        return url, Reach.NOT_CRAWLED if source.is_uncrawled(url) else Reach.NOT_IN_PACK
    return records[0].id, Reach.CACHED if source.holds(records[0]) else Reach.NOT_IN_PACK


def grouped(links: Iterable[Outlink], hits: Mapping[str, int]) -> dict[LinkGroup, list[Outlink]]:
    """Put first the cached pages, and among them those that mention the topic most often."""
    ordered = sorted(links, key=lambda link: (link.reach.value, -hits.get(link.doc, 0)))
    groups = {group: [link for link in ordered if link.group is group] for group in LinkGroup}
    return {group: members for group, members in groups.items() if members}


def _without_redirect(link: Link) -> Link:
    """A frame that redirects does not take its whole page along."""
    is_redirect = link.via in (Via.REFRESH, Via.SCRIPT_REDIRECT)
    return link._replace(via=Via.ANCHOR) if is_redirect else link


def _group(url: str, origin: str, reach: Reach) -> LinkGroup:
    if urls.domain(url) != urls.domain(origin):
        return LinkGroup.OTHER_SITES
    if reach is not Reach.CACHED:
        return LinkGroup.NOT_CRAWLED if reach is Reach.NOT_CRAWLED else LinkGroup.NOT_IN_PACK
    return LinkGroup.SAME_SITE if urls.site(url) == urls.site(origin) else LinkGroup.SAME_DOMAIN
