"""Wildcards in a command's arguments, which the shells of Windows leave to the program."""

import glob
import os
import sys


def command_arguments() -> list[str]:
    """Return this program's arguments as a Unix shell would have passed them."""
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        return [name for argument in arguments for name in expand(argument)]
    return arguments


def expand(argument: str) -> list[str]:
    """Expand `~`, `*` and `?`. Unlike those, brackets are common in the names of files."""
    argument = os.path.expanduser(argument)  # noqa: PTH111 - an argument need not be a path
    if "*" not in argument and "?" not in argument:
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207
