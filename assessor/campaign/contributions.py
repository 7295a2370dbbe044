"""What each run brought to a topic's pool. A round stores each document once, and a bit a run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from itertools import compress, count

import numpy as np

from assessor.store.records import ContributionsRow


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
            runs, docs = np.array(row.runs.split(), int), row.docs.split()
            packed = np.frombuffer(row.bits, np.uint8).reshape(len(runs), -1)
            counting = [run in active for run in runs.tolist()]
            runs, bits = runs[counting], np.unpackbits(packed[counting], 1, len(docs))
            if renamed:
                docs = list(map(renamed.get, docs, docs))
            self.runs.update(runs.tolist())
            self.docs.update(compress(docs, bits.max(0, initial=0).tolist()))
            self._rounds.append((runs, docs, bits))

    def of_run(self, run: int) -> set[str]:
        return {
            doc
            for runs, docs, bits in self._rounds
            for row in bits[runs == run]
            for doc in compress(docs, row.tolist())
        }

    def bringers(self, wanted: Set[str]) -> dict[str, set[int]]:
        """Return the runs that brought each of some documents."""
        found = defaultdict(set)
        for runs, docs, bits in self._rounds:
            for column in compress(count(), map(wanted.__contains__, docs)):
                found[docs[column]].update(runs[bits[:, column] > 0].tolist())
        return found
