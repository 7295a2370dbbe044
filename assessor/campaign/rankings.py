"""Stored rankings: for each topic a list of distinct ids, and for each run indexes into it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from assessor.campaign.resolved_ids import Resolver
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import RankedIdsRow, RankingRow
from assessor.support.arrays import Array, first_occurrences
from assessor.support.lines import Lines, Slices

NO_RESULT = -1
INDEX_TYPE = np.dtype("<i4")
_NO_RANKING = np.empty(0, INDEX_TYPE)


class Faults(NamedTuple):
    """These masks tell which results of a ranking are affected."""

    absent: Array
    repeated: Array
    respelled: Array


class Numbering:
    """Some new rankings of a topic, as indexes into its stored ids and then the new ones.

    This reads no file, so any thread may work on it.
    """

    def __init__(self, stored: Lines) -> None:
        self._stored, self.new = stored, Lines.of([])
        self.indexes = _NO_RANKING
        self.counts: list[int] = []
        """The rankings lie one after another in `indexes`, and have so many results each."""

    @property
    def size(self) -> int:
        """This is the number of bytes with which any further rankings are compared."""
        return len(self._stored.data) + len(self.new.data)

    def add(self, rankings: Sequence[Lines]) -> None:
        ids, known = Slices.of(self._stored, self.new, *rankings), len(self._stored) + len(self.new)
        firsts = ids.first_equal()
        is_first = firsts == np.arange(len(ids))
        indexes = (is_first.cumsum(dtype=INDEX_TYPE) - 1).take(firsts[known:])
        self.new += ids[np.flatnonzero(is_first)[known:]].lines()
        self.indexes = np.append(self.indexes, indexes)
        self.counts += map(len, rankings)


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
        rankings.id_lines = rankings.submitted_lines = Lines.of([])
        return rankings

    @cached_property
    def id_lines(self) -> Lines:
        """These are the ids as the collection has them, with "" for one that it lacks."""
        return Lines.of_bytes(self._file.ranked_id_lines(self._task, self._topic, resolved=True))

    @cached_property
    def submitted_lines(self) -> Lines:
        return Lines.of_bytes(self._file.ranked_id_lines(self._task, self._topic, resolved=False))

    @cached_property
    def ids(self) -> list[str]:
        return self.id_lines.texts()

    @cached_property
    def submitted(self) -> list[str]:
        return self.submitted_lines.texts()

    @cached_property
    def indexes(self) -> dict[int, Array]:
        """This has the ranking of each run that answers the topic."""
        stored = self._file.ranking_indexes(self._task, self._topic)
        return {run: np.frombuffer(blob, INDEX_TYPE) for run, blob in stored.items()}

    def ranking(self, run: int, depth: int | None = None) -> list[str]:
        indexes = self.indexes[run][:depth].tolist() if run in self.indexes else []
        return list(map(self.ids.__getitem__, indexes))

    def longest(self, runs: Iterable[int]) -> int:
        return max(map(len, map(self.indexes.get, runs, repeat(_NO_RANKING))), default=0)

    def table(self, runs: Sequence[int], depth: int | None) -> Array:
        """Return a row of indexes for each run, filled up with `NO_RESULT`."""
        rankings = [self.indexes.get(run, _NO_RANKING)[:depth] for run in runs]
        lengths = np.fromiter(map(len, rankings), int, len(runs))
        table = np.full((len(runs), lengths.max()), NO_RESULT)
        table[np.arange(table.shape[1]) < lengths[:, None]] = np.concatenate(rankings)
        return table

    def as_submitted(self, run: int) -> list[str]:
        return list(map(self.submitted.__getitem__, self.indexes[run].tolist()))

    def retrieved(self, runs: Iterable[int], depth: int | None = None) -> set[str]:
        indexes = [self.indexes[run][:depth] for run in runs if run in self.indexes]
        found = np.flatnonzero(np.bincount(np.concatenate(indexes))).tolist() if indexes else []
        return set(map(self.ids.__getitem__, found)) - {""}

    def add(self, rankings: Iterable[list[str]], resolver: Resolver) -> Addition:
        """Work out what new rankings would add. Nothing is stored yet."""
        numbering = Numbering(self.submitted_lines)
        numbering.add(list(map(Lines.of_texts, rankings)))
        return self.add_numbered(numbering, resolver)

    def add_numbered(self, numbering: Numbering, resolver: Resolver) -> Addition:
        new, indexes, counts = numbering.new, numbering.indexes, numbering.counts
        resolved = Lines.of_texts(resolver.resolve_all(new.texts())) if resolver.source else new
        runs = np.repeat(np.arange(len(counts)), counts)
        faults = _faults(self.submitted_lines + new, self.id_lines + resolved, indexes, runs)
        absent, repeated, respelled = (
            np.bincount(runs[mask], minlength=len(counts)).tolist() for mask in faults
        )
        key, stored = (self._task, self._topic), indexes.astype(INDEX_TYPE, copy=False)
        rows = [
            RankingRow(*key, 0, absent[n], repeated[n], respelled[n], stored[start:end].tobytes())
            for n, (start, end) in enumerate(pairwise([0, *accumulate(counts)]))
        ]
        respellings = None if resolved.data == new.data else str(resolved)
        return Addition(RankedIdsRow(*key, len(self.submitted_lines), str(new), respellings), rows)

    def faults(self, run: int) -> Faults:
        indexes = self.indexes[run]
        return _faults(self.submitted_lines, self.id_lines, indexes, np.zeros(len(indexes), int))

    def delete(self) -> None:
        for table in (self._file.ranked_ids, self._file.rankings):
            table.delete(task=self._task, topic=self._topic)


def _faults(submitted: Lines, resolved: Lines, indexes: Array, runs: Array) -> Faults:
    """Take a topic's ids, and for each result its index and a small number for its run."""
    documents = own = np.arange(len(submitted))
    absent = resolved.sizes == 1
    if resolved.data != submitted.data:
        firsts = Slices.of(submitted, resolved).first_equal()[len(submitted) :]
        documents = np.where(absent, own, firsts)
    is_first = first_occurrences(documents.take(indexes) + runs * (documents.max() + 1))
    return Faults(absent.take(indexes), ~is_first, (documents != own).take(indexes))
