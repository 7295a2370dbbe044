"""Who judges what."""

from collections.abc import Sequence

from assessor.campaign.dealer import Dealer, TopicKey
from assessor.campaign.part import Part
from assessor.campaign.people import name_key
from assessor.campaign.second_looks import (
    Choice,
    Rechecks,
    against_model,
    deal_looks,
    ties,
    weightiest,
)
from assessor.campaign.topic_state import TopicState
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, plural
from assessor.support.progress import Progress, silent, track

DEFAULT_OVERLAP = 0.1


def assigned_summary(count: int) -> str:
    if count:
        return plural("{count} page was assigned.", "{count} pages were assigned.", count)
    return _("Each page has a verdict or an assessor already. Move work, or deal topics afresh.")


def moved_summary(count: int, giver: str) -> str:
    return plural(
        "{count} open page was taken from {name}.",
        "{count} open pages were taken from {name}.",
        count,
        name=giver,
    )


class Assignments(Part):
    @property
    def overlap(self) -> float:
        """A second person judges this share of the sites."""
        return float(self._file.meta.read().get("overlap", DEFAULT_OVERLAP))

    def owners(self) -> dict[TopicKey, str]:
        people = set(self._campaign.people.names())
        rows = self._file.topics.select("position")
        return {(row.task, row.id): row.owner for row in rows if row.owner and row.owner in people}

    def people(self) -> list[str]:
        """Return those who were given work, and who can be given more."""
        return sorted(self._available().intersection(self._file.assigned_people()))

    def deal(
        self,
        names: Sequence[str],
        overlap: float | None = None,
        afresh: bool = False,
        progress: Progress = silent,
    ) -> int:
        """Deal out the topics that have no owner, or with `afresh` all that nobody has begun.

        Return the number of pages newly assigned. With no `overlap`, the last one given is kept.
        """
        people = self._spell(names)
        if not people:
            raise RefusedError(_("Give a name."))
        overlap = _checked_share(self.overlap if overlap is None else overlap)
        states = [state for state in self._read_states(progress) if state.pages]
        if not states:
            raise RefusedError(_("There is nothing to assign. Build a pool first."))
        taken_back = self._unstarted(states) if afresh else []
        for state in taken_back:
            state.assigned.clear()
        staying, keys = self._available().union(people), {state.key for state in taken_back}
        owners = {k: name for k, name in self.owners().items() if name in staying and k not in keys}
        dealer = Dealer(states, people, owners)
        dealer.choose_owners(state for state in states if state.key not in owners)
        given = dealer.deal(overlap)
        with self._file.transaction():
            for task, topic in keys:
                self._file.assignments.delete(task=task, topic=topic)
                self._file.topics.update({"task": task, "id": topic}, owner=None)
            self._file.meta.write(overlap=str(overlap))
            self._store(dealer, people)
        return given

    def extend(self, progress: Progress = silent) -> list[TopicState]:
        """Give each topic's owner its new and reopened pages. Return the states that result."""
        if not self._file.assigned_people():
            return self._campaign.judgments.all_states()
        states, owners, available = self._read_states(progress), self.owners(), self._available()
        dealer = Dealer(states, self.people(), owners)
        dealer.choose_owners(
            s for s in states if s.key in owners and owners[s.key] not in available
        )
        dealer.deal(self.overlap)
        dealer.store(self._file)
        return states

    def move(
        self,
        giver: str,
        takers: Sequence[str] = (),
        topic: TopicKey | None = None,
        task: str | None = None,
    ) -> int:
        """Hand a person's open work to others, or with no takers cancel it. Return its size.

        Unless one (task, topic) or one of several tasks is named, the person has left.
        """
        giver, people = self._campaign.people.find(giver), self._spell(takers)
        if giver in people:
            raise RefusedError(_("Work cannot be moved to the person who has it."))
        states = self._read_states(silent)
        dealer = Dealer(states, people, self.owners())
        chosen = [state for state in self._of_task(states, task) if topic in (None, state.key)]
        chosen.sort(key=lambda state: -len(state.undone(giver)))
        moved = sum(dealer.move(state, giver) for state in chosen)
        with self._file.transaction():
            self._store(dealer, people)
            if topic is None and len(chosen) == len(states):
                self._file.people.update({"name": giver}, has_left=True)
        return moved

    def give_topic(self, task: str | None, label: str, name: str) -> int:
        """Make someone a topic's owner, with its open pages. Return how many they were given."""
        (name,) = self._spell([name])
        state, owners = self._campaign.judgments.state(task, label), self.owners()
        if state.topic.is_practice or not state.pages:
            raise RefusedError(_("There is nothing to assign. Build a pool first."))
        before = len(state.assigned.get(name, ()))
        dealer = Dealer([state], [name], owners)
        if owners.get(state.key, name) != name:
            dealer.move(state, owners[state.key])
        dealer.set_owner(state, name)
        dealer.people = sorted({name, *self.people()})
        dealer.deal(self.overlap)
        with self._file.transaction():
            self._store(dealer, [name])
        return len(state.assigned.get(name, ())) - before

    def recheck(
        self,
        share: float,
        names: Sequence[str] = (),
        progress: Progress = silent,
        task: str | None = None,
    ) -> Rechecks:
        """Give second looks at a share of the judged pool, by default to those at work already."""
        return self._deal_looks(weightiest(_checked_share(share)), names, task, progress)

    def break_ties(self, names: Sequence[str] = (), task: str | None = None) -> Rechecks:
        """Give each tie to a third person, whose vote then decides it."""
        return self._deal_looks(ties, names, task)

    def recheck_against(
        self, model: str, task: str | None = None, names: Sequence[str] = ()
    ) -> Rechecks:
        """Give second looks where a model's label and the verdict disagree on relevance."""
        return self._deal_looks(against_model(self._campaign.people.find(model)), names, task)

    def _deal_looks(
        self, choose: Choice, names: Sequence[str], task: str | None, progress: Progress = silent
    ) -> Rechecks:
        """With no task, this goes over all of them."""
        states = self._read_states(progress)
        at_work = {name for state in states for name in state.assigned or state.tally.opinions}
        people = self._spell(names) or sorted(at_work & self._available())
        dealer = Dealer(states, people, self.owners())
        rechecks = deal_looks(dealer, *choose(self._of_task(states, task)), people)
        if rechecks.targeted or rechecks.random:
            with self._file.transaction():
                self._store(dealer, people)
        return rechecks

    def _of_task(self, states: list[TopicState], task: str | None) -> list[TopicState]:
        name = task and self._task_name(task)
        return [state for state in states if not name or state.task.name == name]

    def _available(self) -> set[str]:
        people = self._campaign.people.all()
        return {person.name for person in people if not (person.withdrawn or person.has_left)}

    def _spell(self, names: Sequence[str]) -> list[str]:
        spelled = map(self._campaign.people.spell_active, reversed(names))  # the first one stays
        return sorted({name_key(name): name for name in spelled}.values())

    def _read_states(self, progress: Progress) -> list[TopicState]:
        states = self._campaign.judgments.all_states()
        for state in track(states, _("Reading the judgments"), progress):
            state.assigned  # noqa: B018 - reading it here shows the progress
        return states

    def _unstarted(self, states: list[TopicState]) -> list[TopicState]:
        """Return the topics that nobody has judged at a desk, or been sent in a pack."""
        sent = {person.name for person in self._campaign.people.all() if person.packs}
        begun = {
            (task.name, topic)
            for task in self._campaign.tasks.in_use()
            for topic in self._file.events.topics(task.name, at_desk=True)
        }
        return [s for s in states if s.key not in begun and sent.isdisjoint(s.all_assigned)]

    def _store(self, dealer: Dealer, people: list[str]) -> None:
        for name in people:
            self._file.people.update({"name": self._campaign.people.enrol(name)}, has_left=False)
        dealer.store(self._file)


def _checked_share(share: float) -> float:
    if not 0 <= share <= 1:
        raise RefusedError(_("A share lies between 0 and 1."))
    return share
