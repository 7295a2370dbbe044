"""The command line. Each command imports its layers late, so that none pays for the others."""

import atexit
import gc
import os
import sys


def main() -> None:
    if getattr(sys, "frozen", False):  # the portable folder starts its workers through here
        import multiprocessing

        multiprocessing.freeze_support()
    # Our matrices are small, and idle BLAS threads spin on the cores that we need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from assessor.cli.commands import cli
    from assessor.support.i18n import terminal_language, use_language
    from assessor.support.wildcards import command_arguments

    # Millions of small acyclic objects would otherwise set off a collection every few hundred.
    gc.set_threshold(200_000, 20, 50)
    atexit.register(gc.freeze)  # a last collection of millions of objects only delays the exit
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):  # a windowed program has none
            reconfigure(encoding="utf-8", errors="backslashreplace")
    if (language := terminal_language()) != "en":
        from assessor.cli.language import translate_commands

        use_language(language)
        translate_commands(cli)
    cli(command_arguments(), prog_name="assessor")
