"""Reading the judgments, and adding to them at a desk, by a ruling or by a merge."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from assessor.campaign.changed_pages import ChangedPage, list_changed_pages
from assessor.campaign.disputes import read_ruling
from assessor.campaign.pairs import Pair
from assessor.campaign.part import Part
from assessor.campaign.resolved_ids import Resolver
from assessor.campaign.sketches import Sketches
from assessor.campaign.topic_state import TaskFacts, TopicState
from assessor.campaign.workloads import Pages, assessor_workload, lead_workload
from assessor.judging.desk import Desk, DeskPage
from assessor.judging.events import Answer, Event, Role
from assessor.judging.workload import Workload
from assessor.pages import urls
from assessor.support.errors import CollectionAwayError, RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

if TYPE_CHECKING:
    from assessor.campaign.merging import MergeReport


class Judgments(Part):
    def states(self, task: str | None = None, *, practice: bool | None = False) -> list[TopicState]:
        """Return where a task's topics stand. `practice=None` includes the practice topics."""
        name = self._task_name(task)
        states = self._campaign.memory.remember(("states", name), lambda: self._read_states(name))
        return [state for state in states if practice in (None, state.topic.is_practice)]

    def _read_states(self, name: str) -> list[TopicState]:
        campaign, people = self._campaign, self._campaign.people.all()
        facts = TaskFacts(
            campaign.tasks.get(name),
            campaign.resolved_ids(),
            withdrawn={person.name for person in people if person.withdrawn},
            departed={person.name for person in people if person.has_left},
            active_runs={run.id for run in campaign.runs.all(name)},
        )
        targets, sketches = campaign.targets.all(name), Sketches(campaign)
        return [
            TopicState(campaign, facts, sketches, topic, targets.get(topic.id))
            for topic in campaign.topics.all(name)
        ]

    def all_states(self, *, practice: bool | None = False) -> list[TopicState]:
        tasks = self._campaign.tasks.in_use()
        return [state for task in tasks for state in self.states(task.name, practice=practice)]

    def state(self, task: str | None, label: str) -> TopicState:
        topic = self._campaign.topics.find(task, label)
        for state in self.states(topic.task, practice=None):
            if state.key == topic.key:
                return state
        raise RefusedError(_("Topic {topic} is withdrawn.").format(topic=topic.id))

    def locate(self, task: str | None, topic: str, page: str) -> tuple[TopicState, str]:
        """Find a topic and one of its retrieved, judged or target pages from what was typed."""
        state, reference = self.state(task, topic), urls.escape_text(page)
        pages = state.tally.targets.union(*state.seen.values())
        known = state.pool.union(*map(state.resolved.copies, pages))
        known |= state.rankings.retrieved(state.rankings.indexes)
        if reference in known:
            return state, reference
        keys = set(urls.readings(reference))
        for doc in sorted(known):
            if urls.key(state.resolved.url(doc)) in keys:
                return state, doc
        with suppress(CollectionAwayError):
            entry = self._campaign.collection and self._campaign.collection.find(reference)
            if entry and (entry.id in known or state.topic.is_practice):
                return state, entry.id
        reason = _("{page} was neither retrieved nor judged for topic {topic}.")
        raise RefusedError(reason.format(page=page, topic=state.topic.id))

    def answers(self, task: str | None = None) -> list[Event]:
        """Return each person's current votes, rulings and notes that count, and models' labels."""
        return [
            event
            for state in self.states(task)
            for event in state.events_on({doc for batch in state.batches for doc in batch.docs})
            if state.counts(event) and event.role != Role.COMPARISON
        ]

    def models(self, task: str | None = None) -> list[str]:
        """Return the names under which a model's labels were imported."""
        return sorted({name for state in self.states(task) for name in state.tally.models})

    def changed_pages(self, task: str | None = None) -> list[ChangedPage]:
        """Return the pages that someone judged with other content than they have now."""
        return list_changed_pages(self._file, self.states(task))

    def desk(self, name: str, progress: Progress = silent) -> Desk:
        """Return an assessor's desk. While nothing is assigned, any name judges the whole pool."""
        name = self._campaign.people.spell_for_desk(name)
        states = self._campaign.assignments.extend(progress) + self.all_states(practice=True)
        whole_pool = not self._file.assigned_people()
        return self._open_desk(assessor_workload(states, name, whole_pool=whole_pool))

    def lead_desk(
        self,
        name: str,
        pages: Pages | None = None,
        task: str | None = None,
        progress: Progress = silent,
    ) -> Desk:
        """Return a desk with all that waits for a ruling, or with just the `pages` asked for."""
        name, practice = self._campaign.people.spell_active(name), None if pages else False
        states = (
            self.states(task, practice=practice) if task else self.all_states(practice=practice)
        )
        reading = track(states, _("Reading the judgments"), progress)
        return self._open_desk(lead_workload(reading, name, pages))

    def rule(
        self,
        task: str | None,
        topic: str,
        page: str,
        answer: Answer | str,
        lead: str,
        reason: str = "",
    ) -> list[Pair]:
        """Rule on a page without looking at it. `answer` is a grade, a label or "unjudgeable".

        Ruling a page relevant also settles its open comparisons as they stand, which are returned.
        """
        state, doc = self.locate(task, topic, page)
        ruling = read_ruling(state.task, answer)
        resolver = Resolver.if_at_hand(self._campaign, [doc])
        self._campaign.comparisons.remember(state)
        with self._file.transaction():
            resolver.store(self._file)
            self.record_ruling(self.state(*state.key), doc, ruling, lead, reason)
            return self._campaign.comparisons.accept(self.state(*state.key), doc, lead, reason)

    def record_ruling(
        self, state: TopicState, doc: str, answer: Answer, lead: str, reason: str
    ) -> None:
        lead = self._campaign.people.enrol(self._campaign.people.spell_active(lead))
        desk = Desk(self._file.events, lead_workload([state], lead, {state.key: [doc]}), None)
        (progress,) = desk.topics
        desk.answer(DeskPage(progress, progress.items[0]), answer, note=reason)

    def merge(self, paths: Sequence[Path | str], progress: Progress = silent) -> "MergeReport":
        """Merge hand-ins, packs, backups or folders of them. The files are only read."""
        from assessor.campaign.merging import merge  # the readers are slow to import

        return merge(self._campaign, list(map(Path, paths)), progress)

    def _open_desk(self, workload: Workload) -> Desk:
        source = self._campaign.collection
        self._campaign.people.enrol(workload.assessor)
        self._campaign.has_desk = True
        return Desk(self._file.desk_log(workload.assessor), workload, source)
