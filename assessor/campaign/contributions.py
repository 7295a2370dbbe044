"""What each run brought to a topic's pool. A round stores each document once, and a bit a run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import compress, count

import numpy as np

from assessor.store.records import ContributionsRow
from assessor.support.arrays import Array


def contributions_row(task: str, topic: str, brought: Mapping[int, Set[str]]) -> ContributionsRow:
    """Take the documents of each run that brought any. The round is not known yet."""
    docs = sorted(set[str]().union(*brought.values()))
    column_of, bits = dict(zip(docs, count())), np.zeros((len(brought), len(docs)), bool)
    for row, its_docs in zip(bits, brought.values(), strict=True):
        row[list(map(column_of.__getitem__, its_docs))] = True
    runs = " ".join(map(str, brought))
    return ContributionsRow(task, topic, 0, runs, " ".join(docs), np.packbits(bits, 1).tobytes())


class Contributions:
    """Only the `active` runs count. Documents go by their new ids where they were `renamed`."""

    def __init__(
        self, rows: Iterable[ContributionsRow], active: Set[int], renamed: Mapping[str, str]
    ) -> None:
        self.runs: set[int] = set()
        """These runs brought something."""
        self.docs: set[str] = set()
        self._rounds = []
        for row in rows:
            runs, docs = list(map(int, row.runs.split())), row.docs.split(" ")
            if renamed:
                docs = list(map(renamed.get, docs, docs))
            bits = np.frombuffer(row.bits, np.uint8).reshape(len(runs), -1)
            counting = list(map(active.__contains__, runs))
            runs, bits = list(compress(runs, counting)), bits[counting]
            self.runs.update(runs)
            self.docs.update(_chosen(docs, np.bitwise_or.reduce(bits)))
            self._rounds.append((runs, docs, bits))

    def of_run(self, run: int) -> set[str]:
        return {
            doc
            for runs, docs, bits in self._rounds
            if run in runs
            for doc in _chosen(docs, bits[runs.index(run)])
        }

    def bringers(self, wanted: Set[str]) -> dict[str, set[int]]:
        """Return the runs that brought each of some documents."""
        found: dict[str, set[int]] = defaultdict(set)
        for runs, docs, bits in self._rounds:
            for column in compress(count(), map(wanted.__contains__, docs)):
                has_bit = bits[:, column // 8] & (0x80 >> column % 8)
                found[docs[column]].update(compress(runs, has_bit.tobytes()))
        return found


def _chosen(docs: list[str], bits: Array) -> Iterator[str]:
    return compress(docs, np.unpackbits(bits).tobytes())
