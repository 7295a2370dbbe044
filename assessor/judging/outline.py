"""A topic's pages under the headings of their sites, each indented beneath those above it."""

from collections.abc import Iterable
from typing import NamedTuple

from assessor.judging.location import is_beneath, location_of
from assessor.judging.workload import Item


class OutlineRow(NamedTuple):
    site: str
    """This is empty for a document with no URL."""
    depth: int
    item: Item
    """A heading has the first page of its site here."""
    heading: int | None
    """This is the number of the row that heads this one."""
    is_heading: bool = False


class Outline:
    def __init__(self, items: Iterable[Item]) -> None:
        """The pages are given in judging order."""
        self.rows: list[OutlineRow] = []
        self.numbers: dict[str, int] = {}
        site, heading, above = "", None, list[Item]()
        for item in items:
            while above and not (item.url and is_beneath(item.url, above[-1].url)):
                above.pop()
            if not item.url:
                site, heading = "", None
            elif not above and location_of(item.url).site != site:
                site, heading = item.site, len(self.rows)
                self.rows.append(OutlineRow(site, 0, item, None, is_heading=True))
            self.numbers[item.doc] = len(self.rows)
            self.rows.append(OutlineRow(site, len(above), item, heading))
            if item.url:
                above.append(item)
