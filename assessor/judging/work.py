"""One person's work, with nothing in it that tells of runs, ranks or rounds."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from assessor.judging.events import Role
from assessor.judging.tasks import TASKS
from assessor.pages import urls


class Topic(NamedTuple):
    task: str
    id: str
    title: str
    description: str = ""
    narrative: str = ""
    guidance: str = ""
    wording: int = 1
    since: int = 1
    """The first wording whose judgments count: that of the last substantive change."""


class Vote(NamedTuple):
    """What a lead sees of a judgment."""

    id: str
    assessor: str
    answer: str
    basis: str
    criterion: int
    note: str


class Item(NamedTuple):
    """A page to judge, for itself and its certain copies."""

    doc: str
    url: str
    copies: tuple[str, ...] = ()
    votes: tuple[Vote, ...] = ()
    """Only in a lead's work."""

    @property
    def site(self) -> str:
        return site_of(self.doc, self.url)


@dataclass(eq=False)
class Sheet:
    topic: Topic
    items: list[Item]
    target: str = ""
    aliases: dict[str, str] = field(default_factory=dict)
    """The item for each other id under which its owner may have judged it."""
    lapsed: list[str] = field(default_factory=list)
    """The owner's key resources from which nothing derives any more."""


@dataclass
class Work:
    assessor: str
    role: Role
    sheets: list[Sheet]
    withdrawn: list[str] = field(default_factory=list)
    """Only in a lead's work: the people whose rulings do not count."""

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(sheet.topic.task for sheet in self.sheets))

    def pages(self, task: str) -> list[tuple[str, str]]:
        """Each (topic, document), copies included."""
        sheets = [sheet for sheet in self.sheets if sheet.topic.task == task]
        return [
            (s.topic.id, doc)
            for s in sheets
            for item in s.items
            for doc in (item.doc, *item.copies)
        ]

    def to_json(self) -> str:
        sheets = [vars(sheet) for sheet in self.sheets]
        return json.dumps(vars(self) | {"sheets": sheets})

    @classmethod
    def from_json(cls, text: str) -> "Work":
        """Raises ValueError, LookupError or TypeError for anything that we did not write."""
        fields = json.loads(text)
        sheets = [Sheet(**sheet) for sheet in fields["sheets"]]
        for sheet in sheets:
            sheet.topic = Topic(*sheet.topic)
            sheet.items = [
                Item(doc, url, tuple(copies), tuple(Vote(*vote) for vote in votes))
                for doc, url, copies, votes in sheet.items
            ]
            if not _is_sound(sheet):
                raise ValueError(sheet.topic)
        return cls(str(fields["assessor"]), Role(fields["role"]), sheets, [*fields["withdrawn"]])


def _is_sound(sheet: Sheet) -> bool:
    texts = [sheet.target, *sheet.lapsed, *dict(sheet.aliases).values()]
    texts += (text for item in sheet.items for text in (item.doc, item.url, *item.copies))
    records: list[Topic | Vote] = [sheet.topic, *(v for item in sheet.items for v in item.votes)]
    return (
        sheet.topic.task in TASKS
        and all(isinstance(text, str) for text in texts)
        and all(all(map(isinstance, r, type(r).__annotations__.values())) for r in records)
    )


def site_of(doc: str, url: str) -> str:
    """A document with no URL is a site of its own."""
    return urls.site(url) if url else doc


def lot(*facts: str) -> bytes:
    """A random place in an order, seeded only by the facts given."""
    return hashlib.blake2b("\n".join(facts).encode(), digest_size=8).digest()


def in_judging_order(items: Iterable[Item], topic: Topic, assessor: str) -> list[Item]:
    """Sites at random, but a host before its subdomains, and a folder before what it holds."""

    @cache
    def site_place(site: str, is_host: bool) -> list[bytes]:
        labels = site.split(".")
        shortest = urls.domain(site).count(".") + 1
        hosts = (
            [".".join(labels[-n:]) for n in range(shortest, len(labels) + 1)] if is_host else [site]
        )
        return [lot(topic.task, topic.id, assessor, host) for host in hosts]

    def place(item: Item) -> tuple[list[bytes], list[str], str, str]:
        path, mark, query = urls.family(urls.key(item.url)).partition("?")
        *folders, file = path.split("/")
        return site_place(item.site, bool(item.url)), folders, file + mark + query, item.doc

    return sorted(items, key=place)
