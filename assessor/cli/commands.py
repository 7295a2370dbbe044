"""The command group with every command on it. Importing a module is what registers its own."""

from assessor.cli import exporting, importing, looking, organizing, scoring, settling, starting
from assessor.cli.base import cli

__all__ = [
    "cli",
    "exporting",
    "importing",
    "looking",
    "organizing",
    "scoring",
    "settling",
    "starting",
]
