"""Guesses at a run's task and team, for a preview in which the organizer can correct them."""

import re
from collections.abc import Sequence
from pathlib import Path

from assessor.campaign.run_import import Digests, Submission, task_in_path
from assessor.formats.textfile import files_within


def files_by_task(paths: Sequence[Path], tasks: list[str], default: str) -> dict[str, list[Path]]:
    """One folder may hold the runs of both tasks."""
    found: dict[str, list[Path]] = {}
    for file in files_within(paths):
        named = task_in_path(file)
        found.setdefault(named if named and named in tasks else default, []).append(file)
    return found or {default: list(paths)}


def team_as_stored(digests: Digests, run: Submission) -> str:
    """So that a file imported twice meets its earlier self."""
    stored = {
        team: digest
        for (task, team, name), digest in digests.items()
        if (task, name) == (run.task, run.name)
    }
    teams = [team for team, digest in stored.items() if digest == run.digest] or list(stored)
    return teams[0] if len(teams) == 1 else ""


def team_from_folder(run: Submission) -> str:
    return run.path.parent.name


def team_from_name(run: Submission) -> str:
    return re.split(r"[-_.]", run.name)[0]
