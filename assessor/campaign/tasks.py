"""The tasks that a campaign stores."""

import msgspec

from assessor.campaign.part import Part
from assessor.store.records import TaskRow
from assessor.support.errors import RefusedError, TaskError, WhichTaskError, WouldChangeError
from assessor.support.i18n import _
from assessor.tasks.files import presets
from assessor.tasks.task import Task


def only_task(tasks: list[Task]) -> Task:
    if len(tasks) != 1:
        names = ", ".join([task.name for task in tasks] or presets())
        raise WhichTaskError(_("Name the task: {tasks}.").format(tasks=names))
    return tasks[0]


class Tasks(Part):
    def all(self) -> list[Task]:
        rows = self._file.tasks.select("position")
        return [msgspec.json.decode(row.definition, type=Task) for row in rows]

    def in_use(self) -> list[Task]:
        """Return the tasks that have topics."""
        used = {row.task for row in self._file.topics.select()}
        return [task for task in self.all() if task.name in used]

    def get(self, name: str | None = None) -> Task:
        """Return a task of the campaign, or else a preset. With no name, return the only task."""
        if name is None:
            return only_task(self.in_use() or self.all())
        known = presets() | {task.name: task for task in self.all()}
        if name.lower() not in known:
            reason = _("There is no task “{name}”. Choose from: {tasks}.")
            raise RefusedError(reason.format(name=name, tasks=", ".join(known)))
        return known[name.lower()]

    def with_targets(self, name: str | None = None) -> Task:
        """Do as `get` does, among the tasks whose topics have targets."""
        fitting = [task for task in self.in_use() if task.targets]
        if name is None and not fitting:
            raise RefusedError(_("No task with targets has topics yet. Import the topics first."))
        task = self.get(name) if name else only_task(fitting)
        if not task.targets:
            raise RefusedError(_("The task “{task}” has no targets.").format(task=task.name))
        return task

    def add(self, task: Task | str, replace: bool = False) -> Task:
        """Store a task, or a preset by its name. Only `replace` lets a stored task change."""
        if isinstance(task, str):
            task = self.get(task)
        task = Task.from_fields(msgspec.to_builtins(task))
        with self._file.transaction():
            rows = {row.name: row.position for row in self._file.tasks.select()}
            if task.name in rows:
                stored = self.get(task.name)
                if stored == task:
                    return task
                self._check_change(stored, task)
                if not replace:
                    reason = _("The campaign has another task named “{task}”.")
                    raise WouldChangeError(reason.format(task=task.name))
            position = rows.get(task.name, max(rows.values(), default=0) + 1)
            self._file.tasks.put([TaskRow(task.name, position, msgspec.json.encode(task).decode())])
        return task

    def remove(self, name: str) -> None:
        task = self.get(name)
        with self._file.transaction():
            if self._file.topics.select(task=task.name):
                reason = _("The task “{task}” has topics, so it stays. Withdraw them instead.")
                raise RefusedError(reason.format(task=task.name))
            self._file.tasks.delete(name=task.name)

    def _check_change(self, old: Task, new: Task) -> None:
        """Refuse a change that would give stored answers or runs another meaning."""
        if new.results != old.results and self._file.runs.select(task=old.name):
            raise TaskError("results", _("This cannot change once runs are stored."))
        if old.targets and not new.targets and self._file.targets.select(task=old.name):
            raise TaskError("targets", _("This cannot change once targets are stored."))
        is_assigned = any(row.owner for row in self._file.topics.select(task=old.name))
        if is_assigned or self._file.events.topics(old.name):
            is_changed = {
                "labels": new.grades != old.grades,
                "reasons": len(new.reasons) < len(old.reasons),
                "sites": new.sites != old.sites,
                "targets": new.targets != old.targets,
            }
            if field := next((name for name, differs in is_changed.items() if differs), None):
                raise TaskError(field, _("Only the wording can change once judging has begun."))
