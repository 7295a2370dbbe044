"""The command line. Each command imports its layers late, so that none pays for the others."""

import gc
import multiprocessing
import sys


def tune_garbage_collection() -> None:
    """Millions of small acyclic objects would otherwise set off a collection every few hundred."""
    gc.set_threshold(200_000, 20, 50)


def main() -> None:
    multiprocessing.freeze_support()
    from assessor.cli.commands import cli
    from assessor.support.i18n import terminal_language, use_language

    tune_garbage_collection()
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):  # a windowed program has none
            reconfigure(encoding="utf-8", errors="backslashreplace")
    use_language(terminal_language())
    cli(prog_name="assessor")
