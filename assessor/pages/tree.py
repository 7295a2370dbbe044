"""Parsing HTML, and reading nodes and visible text from its tree.

lxml is imported late, since most commands parse no page.
"""

import html
import re
from functools import cache
from itertools import islice
from typing import Any

from assessor.pages.words import squeeze

_HIDDEN = ("script", "style", "title", "noframes", "noembed", "iframe", "template", "textarea")
# A browser that saves a page turns the markup in <noscript> into text.
_IS_SHOWN = "not({} or parent::noscript and ({}))".format(
    " or ".join(f"parent::{tag}" for tag in _HIDDEN), "contains(., '<') or contains(., '&lt;')"
)
_BLOCKS = (
    *("br", "p", "div", "tr", "td", "th", "li", "dt", "dd", "table", "option", "center"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "hr", "form"),
)
_BREAK = "\u2029"
_CONTROLS = bytes(code for code in range(0x20) if code not in b"\t\n\r")
_TO_BLANKS = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_ANCHOR_NODES = 32
# On Windows, lxml comes with a libxml2 from before HTML5, which reads these unlike a browser.
_LOOSE_REFERENCE = re.compile(r"&(?:#1[2-5]\d;|(?:nbsp|middot)(?![;=a-zA-Z0-9]))")
_WITHOUT_ELEMENTS = ("title", "textarea", "iframe", "noframes", "noembed")


def parse(markup: str) -> Any:
    """Return the root element, or None for empty markup."""
    from lxml import etree

    # Without huge_tree, all after 255 unclosed <font> tags is lost.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    markup = _LOOSE_REFERENCE.sub(lambda found: html.unescape(found[0]), markup)
    tree = etree.fromstring(_without_controls(markup), parser)
    for element in elements(tree, *_WITHOUT_ELEMENTS):
        # A title that holds the rest of the head had a broken tag, which a browser ignores.
        if len(element) and not element.xpath("self::title[link | meta | script | style]"):
            inner = [etree.tostring(child, encoding=str) for child in element]
            element.text = _without_controls("".join([element.text or "", *inner])).decode()
            del element[:]
    return tree


def _without_controls(text: str) -> bytes:
    """Return UTF-8 with blanks for what XML forbids. A pattern would take five times as long."""
    return text.replace("\ufffe", " ").replace("\uffff", " ").encode().translate(_TO_BLANKS)


def elements(tree: Any, *tags: str) -> list[Any]:
    """Return the elements of some kinds, with those that follow a stray </html>."""
    roots = () if tree is None else (tree, *tree.itersiblings())
    return [element for root in roots for element in root.iter(*tags)]


def select(tree: Any, *paths: str) -> list[Any]:
    """Return the nodes of absolute paths, which also reach what follows a stray </html>.

    They are taken one by one, since libxml2 needs quadratic time for a union.
    """
    return [] if tree is None else [node for path in paths for node in _compiled(path)(tree)]


@cache
def _compiled(path: str) -> Any:
    """`//` joins the children of every node, which takes libxml2 quadratic time."""
    from lxml import etree

    direct = re.sub(r"^//", "/descendant::", re.sub(r"^//@", "/descendant::*/@", path))
    return etree.XPath(direct, smart_strings=False, regexp=False)


def shown_nodes(tree: Any) -> list[str]:
    """Return the text nodes that a browser shows, except those of blanks."""
    return select(tree, f"//text()[normalize-space()][{_IS_SHOWN}]")


def shown_text(markup: str) -> str:
    """Return the visible text, with a line for each block."""
    tree = parse(markup)  # the breaks are written into it, so it cannot be a shared one
    for block in elements(tree, *_BLOCKS):
        block.text, block.tail = _broken(block.text), _broken(block.tail)
    lines = "".join(select(tree, f"//text()[{_IS_SHOWN}]")).split(_BREAK)
    return "\n".join(filter(None, map(squeeze, lines)))


def _broken(text: str | None) -> str:
    # A character reference can still yield a control character, which lxml refuses to store.
    return _BREAK + _without_controls(text).decode() if text else _BREAK


def anchor_text(anchor: Any) -> str:
    """Read only the first nodes, since an unclosed anchor holds the rest of the page."""
    text = squeeze("".join(islice(anchor.itertext(), _ANCHOR_NODES)))
    labels = (node.get("alt") or node.get("title") for node in islice(anchor.iter(), _ANCHOR_NODES))
    return text or squeeze(next(filter(None, labels), ""))
