"""Assessor turns search systems' runs into trustworthy qrels. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from assessor.support.version import __version__

if TYPE_CHECKING:
    from assessor.campaign.backups import Backups
    from assessor.campaign.obstacles import NotFinalError
    from assessor.campaign.pack import Pack
    from assessor.interface import Campaign
    from assessor.support.errors import AssessorError, InputError, RefusedError, WouldChangeError
    from assessor.tasks.task import Task

__all__ = [
    "AssessorError",
    "Backups",
    "Campaign",
    "InputError",
    "NotFinalError",
    "Pack",
    "RefusedError",
    "Task",
    "WouldChangeError",
    "__version__",
]

_HOMES = {
    "Backups": "campaign.backups",
    "Campaign": "interface",
    "NotFinalError": "campaign.obstacles",
    "Pack": "campaign.pack",
    "Task": "tasks.task",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """Load a name when it is first used, so that `assessor --help` does not pay for it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"assessor.{_HOMES.get(name, 'support.errors')}"), name)
