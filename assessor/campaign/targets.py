"""The page that each topic names, in a task with targets."""

from typing import NamedTuple

from assessor.campaign.part import Part
from assessor.campaign.resolved_ids import Resolver
from assessor.store.records import TargetRow


class Target(NamedTuple):
    docs: list[str]
    """There are several where the page is known under several URLs."""
    kind: str = ""


class Targets(Part):
    def all(self, task: str | None = None) -> dict[str, Target]:
        """Return the target of each topic that has one."""
        rows = self._file.targets.select("topic, doc", task=self._task_name(task))
        targets: dict[str, Target] = {}
        if rows:
            resolved = self._campaign.resolved_ids()
            for row in rows:
                targets.setdefault(row.topic, Target([], row.kind)).docs.append(
                    resolved.id(row.doc)
                )
        return targets

    def set(self, task: str | None, topic: str, target: Target) -> None:
        self.set_many(task, {topic: target})

    def set_many(self, task: str | None, targets: dict[str, Target]) -> None:
        """Another page as its target reopens a topic, whose yeses were copies of the old one."""
        name = self._campaign.tasks.with_targets(task).name
        resolver = Resolver(self._campaign.collection)
        resolver.keep({doc for target in targets.values() for doc in target.docs})
        with self._file.transaction():
            resolver.store(self._file)
            resolved, before = self._campaign.resolved_ids(), self.all(name)
            for label, target in targets.items():
                topic = self._campaign.topics.find(name, label).id
                self._file.targets.delete(task=name, topic=topic)
                self._file.targets.add(TargetRow(name, topic, d, target.kind) for d in target.docs)
                old = {resolved.canonical(doc) for doc in before.get(topic, Target([])).docs}
                if old and old.isdisjoint(map(resolved.canonical, target.docs)):
                    self._campaign.topics.reopen(name, topic)
