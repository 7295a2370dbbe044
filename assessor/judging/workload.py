"""One person's work, with nothing in it that tells of runs, ranks or rounds."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache

from msgspec import Struct

from assessor.judging.events import Answer, Basis, Role
from assessor.pages import urls
from assessor.tasks.task import Grade, Task

_OrderKey = tuple[list[bytes], list[str], str, str]


class Topic(Struct, frozen=True):
    task: str
    id: str
    title: str
    description: str = ""
    narrative: str = ""
    guidance: str = ""
    wording: int = 1
    since: int = 1
    """Judgments count from this wording on: that of the last substantive change."""
    is_practice: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.task, self.id


class Vote(Struct, frozen=True):
    """What a lead sees of a judgment, or of a model's label."""

    id: str
    assessor: str
    answer: Answer
    basis: Basis
    reason: int = 0
    note: str = ""
    is_model: bool = False


class Solution(Struct, frozen=True):
    """The lead's ruling on a practice page, which is shown once the page is answered."""

    grade: Grade
    explanation: str


class Item(Struct, frozen=True, omit_defaults=True):
    """A page to judge, for itself and its certain copies."""

    doc: str
    url: str
    copies: tuple[str, ...] = ()
    votes: tuple[Vote, ...] = ()
    """Only a lead's work has these."""
    solution: Solution | None = None

    @property
    def site(self) -> str:
        return site_of(self.doc, self.url)


class TopicWork(Struct, eq=False):
    topic: Topic
    items: list[Item]
    target: str = ""
    aliases: dict[str, str] = {}
    """This gives the item for each other id under which its owner may have judged it."""
    lapsed: list[str] = []
    """These are the owner's key resources from which nothing derives any more."""


class Workload(Struct):
    assessor: str
    role: Role
    tasks: list[Task]
    topics: list[TopicWork]
    withdrawn: list[str] = []
    """In a lead's work, these are the people whose rulings do not count."""

    def __post_init__(self) -> None:
        if not {work.topic.task for work in self.topics} <= {task.name for task in self.tasks}:
            raise ValueError("A topic's task is missing.")

    def task(self, name: str) -> Task:
        return next(task for task in self.tasks if task.name == name)

    def pages(self, task: str) -> list[tuple[str, str]]:
        """Return each (topic, document) of a task, copies included."""
        return [
            (work.topic.id, doc)
            for work in self.topics
            if work.topic.task == task
            for item in work.items
            for doc in (item.doc, *item.copies)
        ]


def site_of(doc: str, url: str) -> str:
    """A document with no URL is a site of its own."""
    return urls.site(url) if url else doc


def stable_hash(*facts: str) -> bytes:
    """Return a key for a random order that depends on nothing but the facts given."""
    return hashlib.blake2b("\n".join(facts).encode(), digest_size=8).digest()


def in_judging_order(items: Iterable[Item], topic: Topic, assessor: str) -> list[Item]:
    return sorted(items, key=judging_order(topic, assessor))


def judging_order(topic: Topic, assessor: str) -> Callable[[Item], _OrderKey]:
    """Order sites at random, but a host before its subdomains, and a folder before its pages."""

    @cache
    def site_key(site: str, is_host: bool) -> list[bytes]:
        hosts = [*urls.hosts_above(site), site] if is_host else [site]
        return [stable_hash(topic.task, topic.id, assessor, host) for host in hosts]

    def key(item: Item) -> _OrderKey:
        path, mark, query = urls.family(item.url).partition("?")
        *folders, file = path.split("/")
        return site_key(item.site, bool(item.url)), folders, file + mark + query, item.doc

    return key
