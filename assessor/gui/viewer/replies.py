"""What the web engine is given for a cached page."""

import base64
import html
import re
from typing import NamedTuple

from assessor.pages.content import Content

_REFRESH = re.compile(r"http-equiv(?=\s*=\s*[\"']?\s*(refresh|&))", re.IGNORECASE)
_NOTE_PAGE = '<body style="font: 11px sans-serif; color: #888; margin: 3px; overflow: hidden">'
_HTML = b"text/html;charset=utf-8"
NO_RESOURCES = b"img-src data:; style-src data: 'unsafe-inline'"
"""Under this policy a page asks for no pictures or style sheets, each a round trip through us."""


class Reply(NamedTuple):
    content_type: bytes
    body: bytes
    policy: bytes = b""
    """This is a Content-Security-Policy."""


def reply_for(content: Content) -> Reply:
    """Send text as we decoded it, so that the page and its text view always agree."""
    page = content.page
    if not page.is_text:
        return Reply(page.media_type.encode("ascii", "replace"), page.body)
    # A refresh would replace the page under the assessor's eyes. It is offered as a link.
    text = _REFRESH.sub("data-equiv", content.markup) if page.is_html else content.source
    kind = "html" if page.is_html else "css" if page.media_type == "text/css" else "plain"
    return Reply(f"text/{kind};charset=utf-8".encode(), text.encode("utf-8", "replace"))


def picture_reply(content: Content) -> Reply:
    """Put an image into a page of its own, so that it is laid out like any other."""
    data = f"{content.page.media_type};base64,{base64.b64encode(content.page.body).decode()}"
    return Reply(_HTML, f'<img src="data:{html.escape(data)}">'.encode("utf-8", "replace"))


def note_reply(text: str) -> Reply:
    """Say why there is no page. A frame shows this, and an image or a style sheet ignores it."""
    return Reply(_HTML, (_NOTE_PAGE + html.escape(text)).encode("utf-8", "replace"))
