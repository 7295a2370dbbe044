"""Spreading the scans of many archives over all cores."""

import multiprocessing
import os
import signal
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from pathlib import Path
from typing import Any

from assessor.collection.scanning import scan_to_part
from assessor.formats.archives import Archive
from assessor.support.errors import CancelledError
from assessor.support.i18n import _
from assessor.support.progress import Progress

_WORTH_PROCESSES = 16 * 2**20
_MAX_WORKERS = 8  # more would only make one disk seek

_offsets: Any = None
_stop: Any = None


def scan_all(jobs: list[tuple[Archive, Path]], progress: Progress) -> None:
    """Scan each archive into its part file."""
    sizes = [archive.path.stat().st_size for archive, _part in jobs]
    stage = _("Reading the collection")
    if len(jobs) == 1 or sum(sizes) < _WORTH_PROCESSES:
        done = 0

        def reached(offset: int) -> None:
            progress(stage, min(done + offset, sum(sizes)), sum(sizes))

        for (archive, part), size in zip(jobs, sizes, strict=True):
            scan_to_part(archive, part, reached)
            done += size
        return
    # Forking is unsafe beside Qt's threads, and does not exist on Windows.
    context = multiprocessing.get_context("spawn")
    offsets, stop = context.RawArray("q", len(jobs)), context.RawValue("b", 0)
    count = min(len(jobs), os.cpu_count() or 1, _MAX_WORKERS)
    with ProcessPoolExecutor(count, context, _start_worker, (offsets, stop)) as pool:
        pending = {pool.submit(_scan, number, *job) for number, job in enumerate(jobs)}
        try:
            while pending:
                progress(stage, sum(map(min, offsets, sizes)), sum(sizes))
                finished, pending = wait(pending, 0.1, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
        finally:
            stop.value = 1
            pool.shutdown(cancel_futures=True)


def _start_worker(offsets: Any, stop: Any) -> None:
    global _offsets, _stop
    _offsets, _stop = offsets, stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl+C, and tells us


def _scan(number: int, archive: Archive, part: Path) -> None:
    def reached(offset: int) -> None:
        if _stop.value:
            raise CancelledError
        _offsets[number] = offset

    scan_to_part(archive, part, reached)
    _offsets[number] = archive.path.stat().st_size
