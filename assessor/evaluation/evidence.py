"""What a task's figures rest on, and whether they can still change."""

from typing import NamedTuple

from assessor.campaign.coverage import Coverage
from assessor.campaign.obstacles import Obstacle, find_obstacles
from assessor.campaign.topic_state import TopicState
from assessor.judging.events import Role


class Evidence(NamedTuple):
    topics: int
    """These are the topics that have a verdict."""
    all_topics: int
    pages: int
    """These are the pages that have a grade, where a group of copies is one."""
    people: int
    obstacles: list[Obstacle]
    unpooled: set[int]
    """These are the ids of the runs that the pool leaves out."""

    @property
    def is_draft(self) -> bool:
        return bool(self.obstacles)


def weigh_evidence(states: list[TopicState], coverage: Coverage) -> Evidence:
    people: set[str] = set()
    pages = []
    for state in states:
        people.update(state.tally.opinions)
        people.update(
            batch.assessor
            for batch in state.batches
            if batch.role == Role.RULING and state.counts(batch)
        )
        pages.append(state.tally.count_with(state.task.grades) - len(state.credited_as))
    return Evidence(
        topics=sum(map(bool, pages)),
        all_topics=len(states),
        pages=sum(pages),
        people=len(people),
        obstacles=find_obstacles(states, coverage),
        unpooled=coverage.unpooled_runs,
    )
