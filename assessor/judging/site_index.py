"""A topic's pages by where they lie, so that no question about a site passes over them all."""

from collections import defaultdict
from collections.abc import Iterable

from assessor.judging.location import location_of
from assessor.judging.workload import Item


class SiteIndex:
    """Pages are given, and returned, in judging order. Those without a URL lie nowhere."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = [item for item in items if item.url]
        self._at: dict[str, list[int]] = defaultdict(list)
        self._beneath: dict[str, list[int]] = defaultdict(list)
        self._variants: dict[str, list[int]] = defaultdict(list)
        self._on_site: dict[str, list[int]] = defaultdict(list)
        for position, item in enumerate(self._items):
            location = location_of(item.url)
            self._at[location.family].append(position)
            self._variants[location.variant].append(position)
            self._on_site[location.site].append(position)
            for folder in location.folders:
                self._beneath[folder].append(position)

    def above(self, item: Item) -> list[Item]:
        """Return the pages that a page lies beneath or is a variant of."""
        folders = location_of(item.url).folders if item.url else []
        return self._with_variants(item, (p for each in folders for p in self._at.get(each, ())))

    def beneath(self, item: Item) -> list[Item]:
        """Return the pages that lie beneath a page or are variants of it."""
        return self._with_variants(item, self._beneath.get(location_of(item.url).family, ()))

    def on_site(self, item: Item) -> list[Item]:
        return [self._items[p] for p in self._on_site.get(item.site, ())] if item.url else [item]

    def _with_variants(self, item: Item, positions: Iterable[int]) -> list[Item]:
        if not item.url:
            return []
        found = sorted({*positions, *self._variants.get(location_of(item.url).variant, ())})
        return [each for each in map(self._items.__getitem__, found) if each.doc != item.doc]
