"""Practice topics, which everyone judges first and which never count."""

from typing import NamedTuple

from assessor.campaign.part import Part
from assessor.campaign.workloads import practice_solutions
from assessor.judging.desk import Desk
from assessor.judging.events import Role
from assessor.judging.workload import Topic
from assessor.support.i18n import _
from assessor.tasks.task import Grade

_DEPTH_WITHOUT_POOL = 10


class PracticeResult(NamedTuple):
    name: str
    topic: str
    pages: int
    answered: int
    correct: int
    """Only the first answer on a page counts, since the solution follows it."""


class Practice(Part):
    def mark(self, task: str | None, label: str, is_practice: bool = True) -> str:
        """Make a topic one to practise on, or an ordinary one again. Return what happened.

        If anyone may have seen its solutions by then, its judgments are reopened.
        """
        with self._file.transaction():
            topic = self._campaign.topics.find(task, label)
            key, exposure = f"practice {topic.task} {topic.id}", self._exposure(topic)
            if is_practice:
                message = _("Topic {topic} is for practice. Rule on the pages to practise on.")
                if not topic.is_practice:
                    self._file.meta.write(**{key: exposure})
            elif topic.is_practice and self._has_shown_solutions(topic, key, exposure):
                message = _(
                    "Topic {topic} counts again. Its solutions were seen, so it is reopened."
                )
                self._campaign.topics.reopen(*topic.key)
            else:
                message = _("Topic {topic} counts again.")
            self._file.topics.update({"task": topic.task, "id": topic.id}, is_practice=is_practice)
        return message.format(topic=topic.id)

    def lead_desk(self, task: str | None, label: str, lead: str) -> Desk:
        """Return a desk for giving the solutions. Only the pages ruled on are practised."""
        state = self._campaign.judgments.state(task, label)
        runs = [run.id for run in self._campaign.runs.all(state.task.name)]
        pages = state.pool or state.rankings.retrieved(runs, _DEPTH_WITHOUT_POOL)
        return self._campaign.judgments.lead_desk(lead, {state.key: [*pages, *state.tally.rulings]})

    def results(self, task: str | None = None) -> list[PracticeResult]:
        """Return how each person did on each practice topic that they began."""
        results = []
        for state in self._campaign.judgments.states(task, practice=True):
            solutions = practice_solutions(state)
            votes = self._file.events.select(
                task=state.task.name, topic=state.topic.id, role=Role.VOTE
            )
            first: dict[str, dict[str, bool]] = {}
            for vote in sorted(filter(state.counts, votes), key=lambda vote: vote.action):
                page = state.tally.canonical(vote.doc)
                if page in solutions and isinstance(vote.answer, Grade):
                    is_correct = vote.answer == solutions[page].grade
                    first.setdefault(vote.assessor, {}).setdefault(page, is_correct)
            results += [
                PracticeResult(name, state.topic.id, len(solutions), len(said), sum(said.values()))
                for name, said in sorted(first.items())
            ]
        return results

    def _has_shown_solutions(self, topic: Topic, key: str, exposure: str) -> bool:
        solutions = practice_solutions(self._campaign.judgments.state(*topic.key))
        return bool(solutions) and exposure != self._file.meta.read().get(key)

    def _exposure(self, topic: Topic) -> str:
        """Return a value that changes once someone answers the topic or is given a pack."""
        votes = self._file.events.select(task=topic.task, topic=topic.id, role=Role.VOTE)
        return f"{len(votes)} {sum(person.packs for person in self._campaign.people.all())}"
