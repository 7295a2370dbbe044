"""The lead's decisions on positives that look alike, or lie one beneath the other."""

from contextlib import suppress
from enum import StrEnum

from assessor.campaign.pairs import Pair, PairKind, pages_to_compare
from assessor.campaign.part import Part
from assessor.campaign.topic_state import TopicState
from assessor.judging.events import Basis, Event, NoGrade, Role, current_events, new_id, now
from assessor.support.errors import CollectionAwayError, RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track
from assessor.tasks.task import LOWEST_GRADE


class Decision(StrEnum):
    SAME = "same"
    """They are one page, which earns credit once."""
    DIFFERENT = "different"
    """Each stands, and earns its own credit."""
    KEEP_UPPER = "first"
    """The lower page is ruled not relevant."""
    KEEP_LOWER = "second"


class Comparisons(Part):
    def open(self, task: str | None = None) -> list[Pair]:
        """Return the pairs that wait for the lead."""
        with self._campaign.at_one_moment() as campaign:
            return [pair for state in campaign.judgments.states(task) for pair in state.open_pairs]

    def settled(self, task: str | None = None) -> dict[Pair, Decision]:
        """Return the decisions that count, which `settle` can change."""
        with self._campaign.at_one_moment() as campaign:
            return {
                pair: Decision.SAME if is_same else Decision.DIFFERENT
                for state in campaign.judgments.states(task)
                for pair, is_same in sorted(state.pairs.settled.items())
            }

    def pair(self, task: str | None, topic: str, first: str, second: str) -> Pair:
        """Return any two positives as a pair, to settle them or to change a decision."""
        state, upper = self._campaign.judgments.locate(task, topic, first)
        _state, lower = self._campaign.judgments.locate(task, topic, second)
        return Pair(*state.key, upper, lower, PairKind.LOOK_ALIKE)

    def settle(self, pair: Pair, decision: Decision, lead: str, reason: str = "") -> None:
        judgments = self._campaign.judgments
        with self._file.transaction():
            state = judgments.state(pair.task, pair.topic)
            groups = state.tally.groups([pair.upper, pair.lower])
            if len(groups & state.pairs.compared) < 2:
                raise RefusedError(_("These are not two relevant pages of a task with sites."))
            if decision in (Decision.SAME, Decision.DIFFERENT):
                self._record(state, pair, Decision(decision), lead, reason)
            else:
                rejected = pair.lower if decision == Decision.KEEP_UPPER else pair.upper
                judgments.record_ruling(state, rejected, LOWEST_GRADE, lead, reason)

    def accept(self, state: TopicState, doc: str, lead: str, reason: str = "") -> list[Pair]:
        """Settle a positive's open pairs as they are scored: look-alikes as one, others as two."""
        self.remember(state)
        group = state.tally.group(doc)
        pairs = [pair for pair in state.open_pairs if group in (pair.upper, pair.lower)]
        for pair in pairs:
            decision = Decision.SAME if pair.kind is PairKind.LOOK_ALIKE else Decision.DIFFERENT
            self._record(state, pair, decision, lead, reason)
        return pairs

    def prepare(self, progress: Progress = silent) -> None:
        """Compare new positives while the collection is at hand, and store the outcome."""
        if self._campaign.collection_signature is None:
            return
        for task in self._campaign.tasks.in_use():
            states = self._campaign.judgments.states(task.name) if task.sites else []
            if states:
                with suppress(CollectionAwayError):  # the pairs will say so
                    pages = (page for state in states for page in pages_to_compare(state))
                    states[0].sketches.add(pages, progress)
            for state in track(states, _("Comparing the relevant pages"), progress):
                self.remember(state)

    def remember(self, state: TopicState) -> None:
        """Do as `prepare` does, for one topic."""
        if not state.pairs.is_uncompared and state.sketches.unstored:
            self._file.sketches.add(state.sketches.unstored)
            state.sketches.unstored.clear()

    def _record(
        self, state: TopicState, pair: Pair, decision: Decision, lead: str, reason: str
    ) -> None:
        people, groups = self._campaign.people, state.tally.groups([pair.upper, pair.lower])
        earlier = self._file.events.select(task=pair.task, topic=pair.topic, role=Role.COMPARISON)
        replaced = [
            event.id
            for event in current_events(earlier, state.withdrawn)
            if state.tally.groups([event.doc, event.parent]) == groups
        ]
        event = Event(
            task=pair.task,
            topic=pair.topic,
            assessor=people.enrol(people.spell_active(lead)),
            role=Role.COMPARISON,
            wording=state.topic.wording,
            basis=Basis.DIRECT,
            parent=pair.upper,
            answer=NoGrade.SAME_PAGE if decision is Decision.SAME else NoGrade.DIFFERENT_PAGES,
            doc=pair.lower,
            id=new_id(),
            supersedes=" ".join(replaced),
            note=reason,
            at=now(),
        )
        self._file.events.add([event])
