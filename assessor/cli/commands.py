"""The command group with every command on it. Importing a module is what registers its own."""

from assessor.cli import (
    assigning,
    exporting,
    handing_back,
    importing,
    looking,
    organizing,
    scoring,
    searching,
    settling,
    starting,
)
from assessor.cli.base import cli

__all__ = [
    "assigning",
    "cli",
    "exporting",
    "handing_back",
    "importing",
    "looking",
    "organizing",
    "scoring",
    "searching",
    "settling",
    "starting",
]
