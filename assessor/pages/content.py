"""What a page says: its title, its text and its links."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple

from assessor.pages import tree, urls
from assessor.pages.decoding import detect_encoding, encodings_of
from assessor.pages.page import Page
from assessor.pages.words import squeeze

_AS_BROWSERS_READ = str.maketrans("\\", "/", "\t\r\n")
_BARE_PAGE_CHARACTERS = 200
# The largest of 675 real pages has a third of these bytes, and none has so many tags.
_SHOWN_BYTES, _SHOWN_TAGS = 750_000, 12_000
_TAG_COSTS = {b"img": 10, b"frame": 200, b"iframe": 200}
_COSTLY_TAG = re.compile(rb"<(img|i?frame|[a-z])")
# Looking ahead at three letters makes the search twice as fast.
_OUTLINE_TAG = re.compile(
    rb"<(?=[bfilmBFILM][aefirAEFIR][anrstANRST])(?i:i?frame\s|base\s(?=[^<>]*?href)"
    rb"|meta\s(?=[^<>]*?refresh)|link\s(?=[^<>]*?stylesheet))"
    rb"""(?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+>?"""
)
# A pattern that starts with a word is found many times faster than one with a choice of words.
_SCRIPT_MOVES = [
    re.compile(start + rb"""\s*+\\?['"][^'"]++['"]""")
    for start in (rb"location(?:\.href)?\s*+(?:=|\.replace\(|\.assign\()", rb"window\.navigate\(")
]
_REFRESH_URL = re.compile(r"""\s*+[\d.]*+[\s;,]*+(?:url\s*=\s*)?+['"]?([^'"]+)""", re.IGNORECASE)
_SCRIPT_REDIRECT = re.compile(
    r"""\b(?:location(?:\.href)?\s*+(?:=|\.replace\(|\.assign\()|window\.navigate\()"""
    r"""\s*+\\?['"]([^'"]+?)\\?['"]"""
)
_SCRIPT_URL = re.compile(
    r"""(?<=['"=])(?:https?://[^\s'"<>\\]{3,300}|[\w./~%-]{1,200}"""
    r"""(?:/|\.(?:s?html?|aspx?|php\d?|jsp|cgi)(?:\?[^\s'"<>\\]{0,200})?)(?=['"\\\s>]))"""
)
_SELF_CLOSED = re.compile(r"<(script|title|style|textarea|iframe)\b([^<>]*)/>")
_CSS_URL = re.compile(r"""(?:url\(\s*['"]?|@import\s+['"])([^'")\s]+)""")
_CSS_IMPORT = re.compile(r"""@import\s*+(?:url\(\s*+)?['"]?([^'")\s;]+)""")


class Via(Enum):
    ANCHOR = auto()
    FRAME = auto()
    REFRESH = auto()
    """An HTTP redirect or a meta refresh."""
    SCRIPT_REDIRECT = auto()
    SCRIPT = auto()
    """A string in an inline script that may be a URL."""


class Link(NamedTuple):
    url: str
    anchor: str
    via: Via


class Content:
    """A page decoded and parsed. Each part is worked out when first asked for."""

    def __init__(self, page: Page, encoding: str | None = None, language: str = "") -> None:
        self.page, self.language, self._given_encoding = page, language, encoding
        self._body = page.body

    def cut_to(self, size: int) -> "Content":
        """Return the same page, read no further than `size` bytes, to bound the time it takes."""
        if len(self._body) <= size:
            return self
        # Neither byte is ever the second half of a GBK or Big5 character, or a part of a UTF-8 one.
        end = max(self._body.rfind(mark, size // 2, size) for mark in (b"<", b" ", b"\n"))
        return self._with_body(self._body[: end if end > 0 else size], self._given_encoding)

    def cut_for_showing(self) -> "Content":
        """Return as much of the page as a web engine lays out in a second or so."""
        start, tags = self._body[:_SHOWN_BYTES], 0
        for tag in _COSTLY_TAG.finditer(start.lower() if self.page.is_html else b""):
            tags += _TAG_COSTS.get(tag[1], 1)
            if tags > _SHOWN_TAGS:
                return self.cut_to(tag.start())
        return self.cut_to(_SHOWN_BYTES)

    def outline(self, *, with_scripts: bool = False) -> "Content | None":
        """Return only the tags that bring in other pages or styles, or None where there are none.

        They are parsed twenty times faster than the page. What a comment holds counts too.
        """
        tags = _OUTLINE_TAG.findall(self._body) if self.page.is_html else []
        if with_scripts and self.page.is_html:
            statements = (each for moves in _SCRIPT_MOVES for each in moves.findall(self._body))
            tags += (b"<script>%b</script>" % each for each in statements)
        if not (tags or self.page.location):
            return None
        if any(tag[:5].lower() == b"<base" for tag in tags):
            return self  # only the parser knows whether the base counts
        body = b"</iframe>".join(tags)
        return self._with_body(body, "utf-8" if body.isascii() else self._given_encoding)

    def _with_body(self, body: bytes, encoding: str | None) -> "Content":
        part = Content(self.page, encoding, self.language)
        part._body = body
        return part

    @property
    def is_cut(self) -> bool:
        return len(self._body) < len(self.page.body)

    @cached_property
    def encoding(self) -> str | None:
        """This is None where the page looks binary."""
        if self._given_encoding or not self.page.is_text:
            return self._given_encoding
        return detect_encoding(self._body, encodings_of(self.language))

    @cached_property
    def source(self) -> str:
        return self._body.decode(self.encoding, "replace") if self.encoding else ""

    @property
    def markup(self) -> str:
        """This is the source as HTML, in which `<script/>` would swallow the rest of the page."""
        is_xhtml = "xhtml" in self.page.media_type
        return _SELF_CLOSED.sub(r"<\1\2></\1>", self.source) if is_xhtml else self.source

    @cached_property
    def title(self) -> str:
        titles = self._select("(//title[not(ancestor::svg)])[1]/text()")
        return squeeze(self.page.title or "".join(titles))

    @cached_property
    def pieces(self) -> list[str]:
        """These are the visible runs of text, each as one text node of the rendered page."""
        nodes = tree.shown_nodes(self._root) if self.page.is_html else self.source.splitlines()
        return list(filter(None, map(squeeze, nodes)))

    @cached_property
    def text(self) -> str:
        """This is the visible text, with a line for each block."""
        return tree.shown_text(self.markup) if self.page.is_html else self.source

    @cached_property
    def links(self) -> list[Link]:
        """Each destination is listed once, in the page's order, under its first anchor text."""
        found: dict[str, Link] = {}
        for reference, element, via in self._references():
            url = self._absolute(reference)
            if url and url != self.page.url:
                known = found.get(url)
                anchor = known.anchor if known and known.anchor else _label(element, via)
                if known is None:
                    found[url] = Link(url, anchor, via)
                elif via in (Via.FRAME, Via.REFRESH) or anchor != known.anchor:
                    found[url] = Link(url, anchor, known.via if via is Via.ANCHOR else via)
        return list(found.values())

    @property
    def linked_urls(self) -> list[str]:
        """These are the destinations alone, which take half as long."""
        return self._urls([reference for reference, _element, _via in self._references()])

    @cached_property
    def redirects(self) -> list[str]:
        """These are the URLs to which the page itself may send its visitor."""
        # A script that sets the location is mostly a menu, unless the page has little else.
        by_script = self._script_redirects()
        references = self._refreshes() + (by_script if by_script and self._is_bare else [])
        return [url for url in self._urls(references) if url != self.page.url]

    @property
    def redirect(self) -> str:
        return next(iter(self.redirects), "")

    @cached_property
    def stands_for(self) -> str:
        """This is the page that this one only forwards to, or only shows in a frame."""
        is_wrapper = len(self.frames) == 1 and self._is_bare
        return self.redirect or (self.frames[0] if is_wrapper else "")

    @cached_property
    def _is_bare(self) -> bool:
        return sum(map(len, self.pieces)) < _BARE_PAGE_CHARACTERS

    @cached_property
    def frames(self) -> list[str]:
        return self._urls(self._select("//frame/@src", "//iframe/@src"))

    @property
    def embedded(self) -> list[str]:
        """These are the pages that a browser would load in or after this one, without scripts."""
        return self._urls(self._refreshes()) + self.frames

    @cached_property
    def style_sheets(self) -> list[str]:
        linked = "//link[contains(translate(@rel, 'STYLEH', 'styleh'), 'stylesheet')]/@href"
        imported = _CSS_IMPORT.findall("\n".join(self._select("//style/text()")))
        return self._urls(self._select(linked) + imported)

    @cached_property
    def resources(self) -> list[str]:
        """These are the images and style sheets that the page needs."""
        images = self._select("//img/@src", "//input/@src", "//@background")
        styles = self._select("//style/text()", "//@style")
        css = self.source if self.page.media_type == "text/css" else "\n".join(styles)
        return list(dict.fromkeys(self._urls(images + _CSS_URL.findall(css)) + self.style_sheets))

    def _refreshes(self) -> list[str]:
        found = [self.page.location] if self.page.location else []
        for meta in self._select("//meta[@http-equiv][@content]"):
            refresh = _REFRESH_URL.match(meta.get("content"))
            if refresh and meta.get("http-equiv").strip().lower() == "refresh":
                found.append(refresh[1])
        return found

    def _script_redirects(self) -> list[str]:
        scripts = self._select("//script/text()", "//body/@onload")
        return _SCRIPT_REDIRECT.findall("\n".join(scripts))

    def _references(self) -> Iterator[tuple[str, Any, Via]]:
        """Yield each reference, the element that labels it if any, and its kind."""
        for reference in self._refreshes():
            yield reference, None, Via.REFRESH
        for frame in self._select("//frame[@src]", "//iframe[@src]"):
            yield frame.get("src"), frame, Via.FRAME
        for anchor in tree.elements(self._root, "a", "area"):
            if (address := anchor.get("href")) is not None:
                yield address, anchor, Via.ANCHOR
        for reference in self._script_redirects():
            yield reference, None, Via.SCRIPT_REDIRECT
        code = self._select("//script/text()", "//@onclick", "//a/@href[contains(., 'script:')]")
        for reference in _SCRIPT_URL.findall("\n".join(code)):
            yield reference, None, Via.SCRIPT

    def _urls(self, references: list[str]) -> list[str]:
        return list(filter(None, map(self._absolute, dict.fromkeys(references))))

    def _absolute(self, reference: str) -> str | None:
        return urls.join(self._base, self._escape(reference))

    @cached_property
    def _base(self) -> str:
        declared = self._select("//base/@href")
        return (declared and urls.join(self.page.url, self._escape(declared[0]))) or self.page.url

    def _escape(self, reference: str) -> str:
        """A crawler asks for a link in the bytes that the page wrote it in."""
        encoding = self.encoding if self.encoding and "utf" not in self.encoding else "utf-8"
        cleaned = reference.strip().translate(_AS_BROWSERS_READ)
        # A backslash that is left is the second byte of a GBK or Big5 character.
        return urls.escape(cleaned.encode(encoding, "replace")).replace("\\", "%5C")

    def _select(self, *paths: str) -> list[Any]:
        return tree.select(self._root, *paths)

    @cached_property
    def _root(self) -> Any:
        return tree.parse(self.markup) if self.page.is_html else None


def _label(element: Any, via: Via) -> str:
    if via is Via.FRAME:
        return str(element.get("title") or element.get("name", ""))
    return tree.anchor_text(element) if via is Via.ANCHOR else ""
