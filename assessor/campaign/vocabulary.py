"""Stored rankings: for each topic a list of distinct ids, and for each run places in that list."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from assessor.campaign.campaign import Campaign
from assessor.campaign.register import Resolver
from assessor.stats.measures import Array

_PLACE = np.dtype("<i4")


class Faults(NamedTuple):
    """Which results of a ranking are affected, or how many."""

    absent: Array
    repeated: Array
    respelled: Array


class Addition(NamedTuple):
    """What some new rankings add to one topic, ready to store."""

    task: str
    topic: str
    start: int
    submitted: str
    resolved: str | None
    rankings: list[tuple[int, int, int, bytes]]
    """The counts of `Faults`, and the places."""

    def store(self, campaign: Campaign, runs: list[int | None]) -> None:
        """`runs` gives each ranking's run, or None to leave it out."""
        if self.submitted:
            campaign.db.execute("INSERT INTO vocabulary VALUES (?, ?, ?, ?, ?)", self[:5])
        campaign.db.conn.executemany(
            "INSERT OR REPLACE INTO rankings VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (self.task, self.topic, run, *row)
                for run, row in zip(runs, self.rankings, strict=True)
                if run
            ],
        )


class Vocabulary:
    def __init__(self, campaign: Campaign, task: str, topic: str) -> None:
        self._campaign, self._key = campaign, (task, topic)

    @cached_property
    def ids(self) -> list[str]:
        """As the collection has them; "" for one that it lacks."""
        return self._lines("coalesce(resolved, submitted)")

    @cached_property
    def submitted(self) -> list[str]:
        return self._lines("submitted")

    @cached_property
    def places(self) -> dict[int, Array]:
        """The ranking of each run that has one."""
        sql = "SELECT run, places FROM rankings WHERE task = ? AND topic = ?"
        return {
            run: np.frombuffer(blob, _PLACE)
            for run, blob in self._campaign.db.execute(sql, self._key)
        }

    def ranking(self, run: int, depth: int | None = None) -> list[str]:
        places = self.places[run][:depth].tolist() if run in self.places else []
        return list(map(self.ids.__getitem__, places))

    def retrieved(self, runs: list[int]) -> set[str]:
        places = [self.places[run] for run in runs if run in self.places]
        found = np.flatnonzero(np.bincount(np.concatenate(places))).tolist() if places else []
        return set(map(self.ids.__getitem__, found)) - {""}

    def add(self, rankings: Iterator[list[str]], resolver: Resolver) -> Addition:
        """Work out what new rankings would add. Nothing is stored yet."""
        start = len(self.submitted)
        numbers = defaultdict(count(start).__next__, zip(self.submitted, count()))
        places = [np.fromiter(map(numbers.__getitem__, ids), _PLACE, len(ids)) for ids in rankings]
        self.submitted = list(numbers)
        new = self.submitted[start:]
        resolved = list(map(resolver.resolve, new)) if resolver.source else new
        self.ids = self.ids + resolved
        rows = []
        for each in places:
            absent, repeated, respelled = (int(mask.sum()) for mask in self.faults(each))
            rows.append((absent, repeated, respelled, each.tobytes()))
        return Addition(
            *self._key,
            start,
            "\n".join(new),
            None if resolved == new else "\n".join(resolved),
            rows,
        )

    def faults(self, places: Array) -> Faults:
        absent, respelled, document = self._facts
        return Faults(absent[places], ~first_occurrences(document[places]), respelled[places])

    def take(self) -> dict[int, list[str]]:
        """Remove this topic's rankings, and give them as they were submitted."""
        rankings = {
            run: [self.submitted[p] for p in places.tolist()] for run, places in self.places.items()
        }
        for table in ("vocabulary", "rankings"):
            self._campaign.db.execute(
                f"DELETE FROM {table} WHERE task = ? AND topic = ?", self._key
            )
        return rankings

    @cached_property
    def _facts(self) -> tuple[Array, Array, Array]:
        """For each place: is it absent, is it spelled otherwise, and which document is it."""
        size = len(self.ids)
        if self.ids == self.submitted:
            return np.zeros(size, bool), np.zeros(size, bool), np.arange(size)
        pairs = list(zip(self.ids, self.submitted, strict=True))
        numbers: dict[str, int] = {}
        return (
            np.array([not found for found in self.ids]),
            np.array([found not in ("", given) for found, given in pairs]),
            np.array([numbers.setdefault(found or given, len(numbers)) for found, given in pairs]),
        )

    def _lines(self, column: str) -> list[str]:
        sql = f"SELECT {column} FROM vocabulary WHERE task = ? AND topic = ? ORDER BY start"
        chunks = [text for (text,) in self._campaign.db.execute(sql, self._key)]
        return "\n".join(chunks).split("\n") if chunks else []


def first_occurrences(values: Array) -> Array:
    """Which of some small natural numbers stand where their value first appears."""
    positions = np.arange(len(values))
    first = np.empty(values.max(initial=0) + 1, positions.dtype)
    first[values[::-1]] = positions[::-1]  # of repeated assignments, the last one stays
    return np.asarray(first[values] == positions)


def restore_rankings(campaign: Campaign, task: str, old: str, new: str, resolver: Resolver) -> None:
    """Resolve a topic's rankings again, and store them under the topic id `new`."""
    rankings = Vocabulary(campaign, task, old).take()
    addition = Vocabulary(campaign, task, new).add(iter(rankings.values()), resolver)
    addition.store(campaign, list(rankings))
