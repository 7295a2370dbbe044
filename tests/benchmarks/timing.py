"""Wall time, CPU time and peak memory of whole processes. Memory is read from Linux's /proc."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import ContextVar, copy_context
from pathlib import Path
from typing import NamedTuple

ASSESSOR = [sys.executable, "-m", "assessor"]
_TURNS = 3
_SAMPLE_SECONDS = 0.02
_is_watching_memory = ContextVar("is_watching_memory", default=True)


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: bytes

    def __str__(self):
        return f"{self.seconds:.2f} s, CPU {self.cpu_seconds:.2f} s, {self.megabytes:.0f} MB"

    @property
    def json(self):
        return json.loads(self.output)


def measure(*commands):
    """Run commands one after another. The output is the last one's."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    started, cpu, peak = time.perf_counter(), _children_cpu_seconds(), 0
    for command in commands:
        words, pipe = list(map(str, command)), subprocess.PIPE
        process = subprocess.Popen(words, stdout=pipe, stderr=pipe, env=environment)
        with ThreadPoolExecutor(1) as waiter:
            finished = waiter.submit(process.communicate)
            while _is_watching_memory.get() and not wait([finished], _SAMPLE_SECONDS).done:
                peak = max(peak, _peak_kilobytes(process.pid))
        output, errors = finished.result()
        if process.returncode:
            raise RuntimeError(f"{' '.join(words[:8])} failed:\n{errors.decode(errors='replace')}")
    return Timing(time.perf_counter() - started, _children_cpu_seconds() - cpu, peak / 1024, output)


def _children_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def _peak_kilobytes(pid):
    """Summed over a live process tree. `ru_maxrss` would give only its largest member."""
    total, process = 0, Path(f"/proc/{pid}")
    with suppress(OSError):  # it may end at any moment
        total += sum(map(int, re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())))
        for children in process.glob("task/*/children"):
            total += sum(map(_peak_kilobytes, children.read_text().split()))
    return total


def assessor(*arguments):
    return measure([*ASSESSOR, *arguments])


def race(*rivals):
    """Each rival's best `Timing`. They take turns, so that all meet the same load.

    Memory is that of the warm-up, since watching it takes from the cores of whoever uses them all.
    """

    def timed_turns():
        _is_watching_memory.set(False)
        return [[rival() for rival in rivals] for _ in range(_TURNS)]

    warm_ups = [rival() for rival in rivals]
    return [
        min(timings)._replace(megabytes=warm_up.megabytes)
        for warm_up, *timings in zip(warm_ups, *copy_context().run(timed_turns), strict=True)
    ]


def compared(work, ours, peer="none", theirs=None, goal=None):
    """A row of the table of ratios."""
    ratio = theirs and theirs.seconds / ours.seconds
    return {
        "Work": work,
        "Assessor": ours,
        "Peer": peer,
        "Peer's best": theirs or "",
        "Ratio": f"{ratio:.1f}x" if theirs else "",
        "Of CPU time": f"{theirs.cpu_seconds / ours.cpu_seconds:.1f}x" if theirs else "",
        "Goal": f"{goal}x, {'met' if ratio >= goal else 'short'}" if goal else "",
    }
