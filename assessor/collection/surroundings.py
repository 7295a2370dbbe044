"""A page's place in its site: the path down to it, and the other pages of its folder."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from assessor.collection.source import Entry, PageSource
from assessor.pages import urls
from assessor.pages.content import Content
from assessor.pages.words import count_words

MAX_FOLDER_PAGES = 300
"""Only so many pages of a folder are listed."""
_SUMMARIZED_BYTES = 2**18
_OPENING_CHARACTERS = 160


class Summary(NamedTuple):
    title: str
    hits: int
    """This is how often the page mentions the topic's words."""
    is_text: bool = False
    """This is false for a page that is missing, damaged or binary."""


class Step(NamedTuple):
    """A host, a folder or a file on the way to a page."""

    name: str
    doc: str = ""
    """This is the step's entry page. It is empty if none is cached, and for the page itself."""
    title: str = ""


class Folder(NamedTuple):
    name: str
    above: list[Entry]
    """These are the cached entry pages of the folders and hosts above it."""
    pages: list[Entry]
    """These can be shown, and the shallowest come first."""
    left_out: int
    """So many more were crawled, but are not in the pack."""
    is_complete: bool


def title_of(content: Content) -> str:
    """Return a page's title. A plain text that has none goes by its first words."""
    if content.title or content.page.is_html:
        return content.title
    return textwrap.shorten(content.source[:1000], _OPENING_CHARACTERS, placeholder="")


def summarize(source: PageSource, reference: str, words: Sequence[str] = ()) -> Summary:
    page = source.readable_page(reference)
    if page is None:
        return Summary("", 0)
    content = source.content(page).cut_to(_SUMMARIZED_BYTES)
    hits = count_words("\n".join([content.title, *content.pieces]), words) if words else 0
    return Summary(title_of(content), hits, content.encoding is not None)


def path_to(source: PageSource, url: str) -> list[Step]:
    """Return the steps from the top of a site down to a page, which is the last of them."""
    cached = {
        urls.family(entry.url): entry.id
        for entry in source.entries_above(url)
        if source.holds(entry)
    }
    root = f"{urls.site(url)}/"
    steps, walked = [], ""
    for folder in urls.folders_above(url):
        doc, is_own = cached.get(folder, ""), folder.startswith(root)
        if doc or is_own:  # a host above matters only if there is something to see
            name = urls.readable(folder.removeprefix(walked)).removesuffix("/")
            steps.append(Step(name, doc, summarize(source, doc).title if doc else ""))
        walked = folder if is_own else ""
    own_name = urls.key(url).removeprefix("www.").removeprefix(walked)
    return [*steps, Step(urls.readable(own_name))]


def is_top_of_site(url: str) -> bool:
    return urls.family(url) == f"{urls.site(url)}/"


def folder_of(source: PageSource, url: str) -> Folder:
    """Return the pages under the folder that a page is in, or is the entry page of."""
    entries = source.entries_in_folder(url, MAX_FOLDER_PAGES)
    pages = [entry for entry in entries if source.holds(entry)]
    name = urls.key(url).partition("?")[0].rpartition("/")[0] + "/"
    is_complete = len(source.site_entries(name, MAX_FOLDER_PAGES)) < MAX_FOLDER_PAGES
    above = [entry for entry in source.entries_above(name) if source.holds(entry)]
    return Folder(urls.readable(name), above, pages, len(entries) - len(pages), is_complete)
