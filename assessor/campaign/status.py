"""How far a campaign, and each person in it, has come."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from assessor.campaign.obstacles import Obstacle
from assessor.campaign.pools import pace_of
from assessor.campaign.topic_state import TopicState
from assessor.campaign.workloads import work_digest
from assessor.judging.topic_progress import TopicProgress
from assessor.support.i18n import _
from assessor.support.progress import Progress, track

if TYPE_CHECKING:
    from assessor.campaign.base import BaseCampaign


@dataclass
class TopicStatus:
    task: str
    topic: str
    title: str
    pooled: int
    judged: int
    """So many pooled documents have a verdict."""
    disputed: int
    relevant: int


@dataclass
class TaskStatus:
    title: str
    topics: int = 0
    runs: int = 0
    pooled: int = 0
    judged: int = 0
    disputed: int = 0
    verdicts: int = 0
    """So many groups of copies have a grade, pooled or not."""
    relevant: int = 0
    for_lead: int = 0
    """So many pages wait for a ruling."""
    pairs: int = 0
    """So many pairs of positives wait to be compared."""
    unassigned: int = 0
    answers_left: int = 0
    """So many answers are still wanted, assigned or not."""
    seconds_per_page: float = 0
    obstacles: list[Obstacle] = field(default_factory=list)
    final: bool = False

    @property
    def hours_left(self) -> float:
        return self.answers_left * self.seconds_per_page / 3600

    @property
    def has_begun(self) -> bool:
        """The task is past its setting up. Targets alone give verdicts, but no scores."""
        return bool(self.pooled or (self.runs and self.verdicts))


@dataclass
class PersonStatus:
    name: str
    packs: int
    handed_in: str | None
    withdrawn: bool
    has_left: bool = False
    pack_outdated: bool | None = None
    """Their work has changed since their last pack. This is None where no pack is on record."""
    topics: int = 0
    assigned: int = 0
    done: int = 0
    answers: int = 0
    """These are all that count, assigned or not."""
    seconds_per_page: float | None = None

    @property
    def needs_pack(self) -> bool:
        """Some of their open work is in no pack. Someone who judges without packs needs none."""
        is_without = self.pack_outdated if self.packs else not self.answers
        return self.done < self.assigned and bool(is_without)


@dataclass
class Share:
    """One person's part in one topic."""

    task: str
    topic: str
    title: str
    name: str
    is_owner: bool
    assigned: int
    done: int


@dataclass
class Status:
    pages: int
    tasks: dict[str, TaskStatus]
    assessors: list[PersonStatus]
    shares: list[Share] = field(default_factory=list)
    topics: list[TopicStatus] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self)
        for name, task in self.tasks.items():
            fields["tasks"][name] |= {
                "open": [obstacle.text for obstacle in task.obstacles],
                "obstacles": [obstacle.as_json() for obstacle in task.obstacles],
            }
        return fields


def read_status(campaign: "BaseCampaign", progress: Progress) -> Status:
    people = {
        row.name: PersonStatus(row.name, row.packs, row.handed_in, row.withdrawn, row.has_left)
        for row in campaign.people.all()
    }
    status = Status(campaign.page_count, {}, list(people.values()))
    owners = campaign.assignments.owners()
    timings = {task.name: campaign.people.timings(task.name) for task in campaign.tasks.in_use()}
    all_states = campaign.judgments.all_states()
    for task in campaign.tasks.in_use():
        states = [state for state in all_states if state.task == task]
        totals = status.tasks[task.name] = TaskStatus(
            task.title, runs=len(campaign.runs.all(task.name))
        )
        for state in track(states, _("Reading the judgments"), progress):
            status.topics.append(_count_topic(state, totals))
            for name, answers in state.tally.opinions.items():
                people[name].answers += len(answers)
            for name, pages in state.assigned.items():
                undone = len(state.undone(name))
                totals.answers_left += undone
                counts = len(pages), len(pages) - undone
                is_owner = owners.get(state.key) == name
                status.shares.append(Share(*state.key, state.topic.title, name, is_owner, *counts))
        totals.obstacles = campaign.qrels.obstacles(task.name, states)
        totals.seconds_per_page = pace_of(timings[task.name])
        totals.final = not totals.obstacles
    for row in campaign.people.all():
        if row.pack_digest:
            people[row.name].pack_outdated = row.pack_digest != work_digest(all_states, row.name)
    for share in status.shares:
        person = people[share.name]
        person.topics += share.is_owner
        person.assigned += share.assigned
        person.done += share.done
    for name, person in people.items():
        seconds = [by_name[name].seconds for by_name in timings.values() if name in by_name]
        person.seconds_per_page = float(np.median(np.concatenate(seconds))) if seconds else None
    return status


def _count_topic(state: TopicState, totals: TaskStatus) -> TopicStatus:
    """Return a topic's counts, and add them to its task's."""
    judged, relevant = state.judged_count, state.relevant_count
    totals.topics += 1
    totals.pooled += len(state.pool)
    totals.judged += judged
    totals.disputed += len(state.disputed)
    totals.verdicts += state.tally.count_with(state.task.grades)
    totals.relevant += relevant
    totals.for_lead += len({*state.disputed, *state.unviewable, *state.contested})
    totals.pairs += len(state.open_pairs)
    unassigned = len(state.unassigned) if state.open else 0
    totals.unassigned += unassigned
    totals.answers_left += unassigned
    counts = len(state.pool), judged, len(state.disputed), relevant
    return TopicStatus(*state.key, state.topic.title, *counts)


def pack_status(name: str, topics: list[TopicProgress], pages: int) -> Status:
    tasks: dict[str, TaskStatus] = {}
    for topic in topics:
        totals = tasks.setdefault(topic.task.name, TaskStatus(topic.task.title))
        graded = [item for item in topic.items if topic.states[item.doc].grade is not None]
        totals.topics += 1
        totals.pooled += sum(1 + len(item.copies) for item in topic.items)
        totals.judged += sum(1 + len(item.copies) for item in graded)
        totals.relevant += len(topic.positives())
    done, assigned = sum(topic.done for topic in topics), sum(len(topic.items) for topic in topics)
    owner = PersonStatus(
        name, 1, None, False, topics=len(topics), assigned=assigned, done=done, answers=done
    )
    return Status(pages, tasks, [owner])
