"""Unzipping pages into the spool, in one pass through the files that are gzipped as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from assessor.collection.index import Collection
from assessor.collection.source import Entry
from assessor.collection.spool import Expected, Spool
from assessor.collection.workers import PageOrigin
from assessor.pages.page import Page
from assessor.support.errors import UnreadablePageError
from assessor.support.i18n import _
from assessor.support.processes import Report, cores, run_in_processes
from assessor.support.progress import Progress

_WORTH_PROCESSES = 10_000
"""Files of so many real pages take about as long to unzip as the processes take to start."""


def gather(
    collection: Collection, spool: Spool, references: Iterable[str], progress: Progress
) -> None:
    """Add the pages that the spool lacks, and any in the same files that it expects."""
    wanted: dict[int, set[Entry]] = defaultdict(set)
    for entry in (entry for each in references for entry in collection.destination(each)):
        if collection.archives[entry.archive].archive.zipped_whole and entry not in spool:
            wanted[entry.archive].add(entry)
    numbers, count = sorted(wanted), min(cores(), len(wanted))
    jobs, sizes = [], []
    for share in (numbers[start::count] for start in range(count)):
        entries = {entry for number in share for entry in wanted[number]}
        sizes.append(sum(collection.archives[number].pages for number in share))
        jobs.append(partial(_unzip, PageOrigin.of(collection), entries, spool.expected, sizes[-1]))
    run_in_processes(jobs, sizes, _WORTH_PROCESSES, _("Reading the pages"), progress)


def _unzip(
    origin: PageOrigin, wanted: set[Entry], expected: Expected | None, size: int, report: Report
) -> None:
    """`size` counts all pages of the files."""

    def pages(entries: Iterable[Entry], total: int) -> Iterator[tuple[Entry, Page]]:
        for done, entry in enumerate(entries):
            report(size * done // total)
            if entry in wanted or (expected and expected.admits(entry)):
                with suppress(UnreadablePageError):  # whoever asks for the page will hear of it
                    yield entry, collection.read_record(entry)

    with origin.opened() as collection:
        assert collection.spool, "the origin names the parent's spool"
        if expected:
            found = pages(collection.entries_in({entry.archive for entry in wanted}), size)
        else:
            found = pages(sorted(wanted, key=lambda entry: entry.place), len(wanted))
        collection.spool.add(found)
