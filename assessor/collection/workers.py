"""Work on a collection's pages in other processes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from assessor.support.processes import Report, cores, run_in_processes
from assessor.support.progress import Progress

if TYPE_CHECKING:
    from assessor.collection.index import Collection

T = TypeVar("T")

_WORTH_PROCESSES = 500
"""So many real pages take about as long to read as the processes take to start."""
_JOBS_PER_CORE = 4


class PageOrigin(NamedTuple):
    """This tells another process where to read a collection, and what has been gathered from it."""

    index_path: Path
    language: str
    spool: Path | None

    @classmethod
    def of(cls, collection: "Collection") -> Self:
        spool = collection.spool
        return cls(collection.path, collection.language, spool.path if spool else None)

    @contextmanager
    def opened(self) -> Iterator["Collection"]:
        from assessor.collection.index import Collection

        with (
            closing(Collection(self.index_path, self.language)) as collection,
            collection.reading_many(self.spool),
        ):
            yield collection


def map_pages(
    collection: "Collection",
    work: Callable[["Collection", Sequence[str]], T],
    groups: Sequence[Sequence[str]],
    stage: str,
    progress: Progress,
) -> list[T]:
    """Return what `work` makes of each group of documents. All are gathered in one pass first."""
    if not groups:
        return []
    step = len(groups) // (cores() * _JOBS_PER_CORE) + 1
    shares = [groups[start : start + step] for start in range(0, len(groups), step)]
    with collection.reading_many():
        collection.gather(chain.from_iterable(groups), progress)
        jobs = [partial(_work_through, PageOrigin.of(collection), work, each) for each in shares]
        sizes = [sum(map(len, share)) for share in shares]
        outcomes = run_in_processes(jobs, sizes, _WORTH_PROCESSES, stage, progress)
    return list(chain.from_iterable(outcomes))


def _work_through(
    origin: PageOrigin,
    work: Callable[["Collection", Sequence[str]], T],
    groups: Sequence[Sequence[str]],
    report: Report,
) -> list[T]:
    outcomes, done = [], 0
    with origin.opened() as collection:
        for docs in groups:
            report(done)
            outcomes.append(work(collection, docs))
            done += len(docs)
    return outcomes
