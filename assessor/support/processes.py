"""Running independent jobs on all cores, with progress and cancelling.

`multiprocessing` is imported late, since most commands start no process.
"""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from assessor.support.errors import CancelledError
from assessor.support.i18n import current_language, use_language
from assessor.support.progress import Progress

T = TypeVar("T")
Report = Callable[[int], None]
"""Hears how much of a job is done, and raises `CancelledError` to stop it."""

_MAX_WORKERS = 8  # more would only make one disk seek
_done: Any = None
_stop: Any = None


def cores() -> int:
    return min(os.cpu_count() or 1, _MAX_WORKERS)


def run_in_processes(
    jobs: Sequence[Callable[[Report], T]],
    sizes: Sequence[int],
    worth_it_from: int,
    stage: str,
    progress: Progress,
) -> list[T]:
    """Run picklable jobs. Starting processes pays only from some total size."""
    if min(len(jobs), cores()) < 2 or sum(sizes) < worth_it_from:
        total, results = sum(sizes), []

        def report(before: int, done: int) -> None:
            progress(stage, min(before + done, total), total)

        for number, job in enumerate(jobs):
            results.append(job(partial(report, sum(sizes[:number]))))
        return results
    return _run_in_pool(jobs, sizes, stage, progress)


def _run_in_pool(
    jobs: Sequence[Callable[[Report], T]], sizes: Sequence[int], stage: str, progress: Progress
) -> list[T]:
    import multiprocessing
    from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait

    # Forking is unsafe beside Qt's threads, and does not exist on Windows.
    context = multiprocessing.get_context("spawn")
    done, stop = context.RawArray("q", len(jobs)), context.RawValue("b", 0)
    shared = (done, stop, current_language())
    with ProcessPoolExecutor(min(len(jobs), cores()), context, _start_worker, shared) as pool:
        futures = [pool.submit(_run, number, job, sizes[number]) for number, job in enumerate(jobs)]
        pending = set(futures)
        try:
            while pending:
                progress(stage, sum(map(min, done, sizes)), sum(sizes))
                finished, pending = wait(pending, 0.1, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
        finally:
            stop.value = 1
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _start_worker(done: Any, stop: Any, language: str) -> None:
    global _done, _stop
    _done, _stop = done, stop
    use_language(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl+C, and tells us
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(number: int, job: Callable[[Report], T], size: int) -> T:
    def report(done: int) -> None:
        if _stop.value:
            raise CancelledError
        _done[number] = done

    result = job(report)
    _done[number] = size
    return result
