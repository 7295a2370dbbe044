"""A cached page, as the crawler received it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from assessor.support.errors import UnreadablePageError
from assessor.support.i18n import _

MAX_PAGE_BYTES = 16 * 2**20
NOT_MODIFIED = 304
"""The status of a revisit: its body is that of the page at its `location`."""


@dataclass(frozen=True)
class Page:
    id: str
    url: str
    """Empty where the collection gives none."""
    body: bytes
    media_type: str = "text/html"
    status: int = 200
    location: str = ""
    """Where an HTTP redirect points."""
    title: str = ""
    """Given only by collections that keep it apart from the body."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.body).hexdigest()[:32]

    @property
    def is_html(self) -> bool:
        return "html" in self.media_type

    @property
    def is_text(self) -> bool:
        return self.is_html or self.media_type.startswith("text/")

    @property
    def has_content(self) -> bool:
        """False for an error, a redirect or an empty page."""
        return self.status < 300 and bool(self.body) and not self.body.isspace()


def check_size(size: int) -> None:
    if size > MAX_PAGE_BYTES:
        raise UnreadablePageError(
            _("The page is larger than the limit of {limit} MB.").format(limit=MAX_PAGE_BYTES >> 20)
        )
