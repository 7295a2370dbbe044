"""Where a URL lies. The same URLs are asked about after every change, so each is parsed once."""

from functools import lru_cache
from typing import NamedTuple

from assessor.pages import urls

_REMEMBERED_URLS = 2**14


class Location(NamedTuple):
    site: str
    family: str
    variant: str
    folders: list[str]
    """These are the families that it lies beneath, from the top down."""


@lru_cache(_REMEMBERED_URLS)
def location_of(url: str) -> Location:
    return Location(
        urls.site(url), urls.family(url), urls.variant_key(url), urls.folders_above(url)
    )


def is_beneath(url: str, parent: str) -> bool:
    return location_of(parent).family in location_of(url).folders
