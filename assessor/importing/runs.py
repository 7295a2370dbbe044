"""Checked runs: how each relates to the stored ones, and storing the good ones."""

from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

import msgspec

from assessor.campaign.base import BaseCampaign
from assessor.campaign.rankings import Addition
from assessor.campaign.resolved_ids import Resolver
from assessor.formats.tables.faults import Roles
from assessor.importing.remembering import remember
from assessor.importing.submission import Submission
from assessor.store.records import RunRow
from assessor.support.errors import InputError, RefusedError
from assessor.support.i18n import N_, _, note
from assessor.tasks.task import Task


class Outcome(Enum):
    NEW = N_("new")
    UNCHANGED = N_("unchanged")
    CHANGED = N_("replaces the stored run")
    """It differs from the stored run of its name, so it is stored only to replace that."""
    CLASH = N_("same name as another file")
    """It differs from an earlier file of its name in the same import."""


@dataclass
class RunImport:
    """Checked runs, whose teams and names may still be edited before `store`."""

    campaign: BaseCampaign
    task: Task
    resolver: Resolver
    basis: object
    """This is the `ranked_id_state` when the runs were checked."""
    stored: list[RunRow]
    submissions: list[Submission] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    choices: dict[Path, list[Roles]] = field(default_factory=dict)
    """These are the readings that would fit each file that was refused for its columns."""
    raw_ids: set[bytes] = field(default_factory=set)
    additions: list[tuple[Addition, list[Submission]]] = field(default_factory=list)

    def outcomes(self) -> dict[Submission, Outcome]:
        stored = {(row.team, row.name): row.digest for row in self._with_teams()}
        outcomes, seen = {}, dict[tuple[str, str], str]()
        for each in self.submissions:
            key = (each.team, each.name)
            if each.digest == seen.get(key, stored.get(key)):
                outcomes[each] = Outcome.UNCHANGED
            elif key in seen:
                outcomes[each] = Outcome.CLASH
            else:
                outcomes[each] = Outcome.CHANGED if key in stored else Outcome.NEW
            seen.setdefault(key, each.digest)
        return outcomes

    def joining_teams(self) -> list[Submission]:
        """Return the runs that are stored without a team, and have come again with one."""
        pairs = zip(self.stored, self._with_teams(), strict=True)
        joined = {(new.team, new.name, new.digest) for old, new in pairs if new.team != old.team}
        return [each for each in self.submissions if (each.team, each.name, each.digest) in joined]

    def _with_teams(self) -> list[RunRow]:
        """Return the stored runs. One without a team takes that with which it comes again."""
        taken = {(row.team, row.name) for row in self.stored}
        teams = {
            ("", each.name, each.digest): each.team
            for each in self.submissions
            if (each.team, each.name) not in taken
        }
        return [
            msgspec.structs.replace(row, team=teams.get((row.team, row.name, row.digest), row.team))
            for row in self.stored
        ]

    def store(self, replace: bool = False) -> dict[Submission, Outcome]:
        """Store the new runs, and with `replace` the changed ones. The others join `refusals`."""
        file = self.campaign.file
        with file.transaction():
            if self.basis != ranked_id_state(self.campaign, self.task.name):
                reason = _("The campaign changed after these runs were checked. Import them again.")
                raise RefusedError(reason)
            self.stored = file.runs.select(task=self.task.name)
            for old, new in zip(self.stored, self._with_teams(), strict=True):
                if new.team != old.team:
                    file.runs.update({"id": new.id}, team=new.team)
            outcomes, numbers = self.outcomes(), {}
            for each, outcome in list(outcomes.items()):
                if outcome is Outcome.NEW or (outcome is Outcome.CHANGED and replace):
                    numbers[each] = self._store_run(each)
                elif outcome is not Outcome.UNCHANGED:
                    self.refusals.append(_refusal(each, outcomes.pop(each)))
            if numbers:
                for addition, submissions in self.additions:
                    addition.store(file, [numbers.get(each) for each in submissions])
                self.resolver.store(file)
            remember(self.campaign, (each.path for each in self.submissions), self.raw_ids)
        self._note_withdrawn_or_unofficial(outcomes)
        return outcomes

    def _store_run(self, each: Submission) -> int:
        file, task = self.campaign.file, self.task.name
        notes = msgspec.json.encode(each.notes).decode()
        number = max((row.id for row in file.runs.select()), default=0) + 1
        first = RunRow(number, task, each.team, each.name, "", "", revision=0)
        row = file.runs.get(task=task, team=each.team, name=each.name) or first
        facts = {"digest": each.digest, "notes": notes, "reordered_topics": each.reordered_topics}
        file.runs.put([msgspec.structs.replace(row, revision=row.revision + 1, **facts)])
        file.rankings.delete(task=task, run=row.id)
        return row.id

    def _note_withdrawn_or_unofficial(self, submissions: Collection[Submission]) -> None:
        runs = self.campaign.runs.all(self.task.name, withdrawn=None)
        by_name = {(run.given_team, run.name): run for run in runs}
        for each in submissions:
            run = by_name[each.team, each.name]
            if run.withdrawn:
                each.notes.append(
                    note("This run is withdrawn, and is not scored until it is restored.")
                )
            elif not run.official:
                each.notes.append(
                    note(
                        "The team has {count} runs already, so this one is unofficial.",
                        count=self.task.official_runs,
                    )
                )


def ranked_id_state(campaign: BaseCampaign, task: str) -> object:
    """Return what checked rankings rely on, since their indexes point into the stored ids."""
    return campaign.collection_signature, campaign.file.ranked_id_chunks(task)


def _refusal(each: Submission, outcome: Outcome) -> str:
    reason = (
        _("A different run named “{run}” is stored.")
        if outcome is Outcome.CHANGED
        else _(
            "Another file in this import is also the run “{run}”. Give each its own team or name."
        )
    )
    return str(InputError(each.path, reason.format(run=each.name)))
