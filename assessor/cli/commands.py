"""The command group with every command on it. Importing a module is what registers its own."""

from assessor.cli import (
    assigning,
    editing,
    exporting,
    importing,
    looking,
    packing,
    pooling,
    scoring,
    searching,
    settling,
    starting,
)
from assessor.cli.base import cli

__all__ = [
    "assigning",
    "cli",
    "editing",
    "exporting",
    "importing",
    "looking",
    "packing",
    "pooling",
    "scoring",
    "searching",
    "settling",
    "starting",
]
