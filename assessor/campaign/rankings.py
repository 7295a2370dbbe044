"""Stored rankings: for each topic a list of distinct ids, and for each run indexes into it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from assessor.campaign.resolved_ids import Resolver
from assessor.stats.measures import Array
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import RankedIdsRow, RankingRow

_INDEX = np.dtype("<i4")


class Faults(NamedTuple):
    """These masks tell which results of a ranking are affected."""

    absent: Array
    repeated: Array
    respelled: Array


class Addition(NamedTuple):
    """What some new rankings add to one topic, ready to store."""

    ids: RankedIdsRow
    rankings: list[RankingRow]
    """Their runs are not known yet."""

    def store(self, file: CampaignFile, runs: Sequence[int | None]) -> None:
        """`runs` gives each ranking's run, or None to leave it out."""
        if self.ids.submitted:
            file.ranked_ids.add([self.ids])
        pairs = zip(runs, self.rankings, strict=True)
        file.rankings.put(replace(ranking, run=run) for run, ranking in pairs if run)


class TopicRankings:
    def __init__(self, file: CampaignFile, task: str, topic: str) -> None:
        self._file, self._task, self._topic = file, task, topic

    @classmethod
    def blank(cls, file: CampaignFile, task: str, topic: str) -> "TopicRankings":
        """Return rankings that ignore what is stored, for an addition that will replace it."""
        rankings = cls(file, task, topic)
        rankings.ids, rankings.submitted = [], []
        return rankings

    @cached_property
    def ids(self) -> list[str]:
        """These are the ids as the collection has them, with "" for one that it lacks."""
        return self._file.ranked_id_lines(self._task, self._topic, resolved=True)

    @cached_property
    def submitted(self) -> list[str]:
        return self._file.ranked_id_lines(self._task, self._topic, resolved=False)

    @cached_property
    def indexes(self) -> dict[int, Array]:
        """This has the ranking of each run that answers the topic."""
        stored = self._file.ranking_indexes(self._task, self._topic)
        return {run: np.frombuffer(blob, _INDEX) for run, blob in stored.items()}

    def ranking(self, run: int, depth: int | None = None) -> list[str]:
        indexes = self.indexes[run][:depth].tolist() if run in self.indexes else []
        return list(map(self.ids.__getitem__, indexes))

    def as_submitted(self, run: int) -> list[str]:
        return list(map(self.submitted.__getitem__, self.indexes[run].tolist()))

    def retrieved(self, runs: Iterable[int], depth: int | None = None) -> set[str]:
        indexes = [self.indexes[run][:depth] for run in runs if run in self.indexes]
        found = np.flatnonzero(np.bincount(np.concatenate(indexes))).tolist() if indexes else []
        return set(map(self.ids.__getitem__, found)) - {""}

    def add(self, rankings: Iterable[list[str]], resolver: Resolver) -> Addition:
        """Work out what new rankings would add. Nothing is stored yet."""
        start = len(self.submitted)
        numbers = defaultdict(count(start).__next__, zip(self.submitted, count()))
        indexes = [np.fromiter(map(numbers.__getitem__, ids), _INDEX, len(ids)) for ids in rankings]
        self.submitted = list(numbers)
        new = self.submitted[start:]
        resolved = list(map(resolver.resolve, new)) if resolver.source else new
        self.ids = self.ids + resolved
        rows = []
        for each in indexes:
            absent, repeated, respelled = (int(mask.sum()) for mask in self.faults(each))
            rows.append(
                RankingRow(self._task, self._topic, 0, absent, repeated, respelled, each.tobytes())
            )
        respellings = None if resolved == new else "\n".join(resolved)
        return Addition(
            RankedIdsRow(self._task, self._topic, start, "\n".join(new), respellings), rows
        )

    def faults(self, indexes: Array) -> Faults:
        absent, respelled, document = self._facts
        return Faults(absent[indexes], ~first_occurrences(document[indexes]), respelled[indexes])

    def delete(self) -> None:
        for table in (self._file.ranked_ids, self._file.rankings):
            table.delete(task=self._task, topic=self._topic)

    @cached_property
    def _facts(self) -> tuple[Array, Array, Array]:
        """For each id, these say whether it is absent or respelled, and which document it is."""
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


def first_occurrences(values: Array) -> Array:
    """Tell which of some small natural numbers stand where their value first appears."""
    positions = np.arange(len(values))
    first = np.empty(values.max(initial=0) + 1, positions.dtype)
    first[values[::-1]] = positions[::-1]  # of repeated assignments, the last one stays
    return np.asarray(first[values] == positions)
