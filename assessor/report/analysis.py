"""One task's figures at one moment, each worked out when it is first asked for."""

from collections.abc import Sequence
from functools import cached_property

from assessor.campaign.base import BaseCampaign
from assessor.campaign.changed_pages import list_changed_pages
from assessor.campaign.coverage import Coverage
from assessor.campaign.obstacles import Obstacle
from assessor.campaign.runs import Run
from assessor.campaign.topic_state import TopicState
from assessor.evaluation.agreement import Agreement, measure_agreement
from assessor.evaluation.assessors import Conduct, conduct
from assessor.evaluation.bounds import Stopping, stopping
from assessor.evaluation.contradictions import Contradiction, contradictions
from assessor.evaluation.evidence import Evidence, weigh_evidence
from assessor.evaluation.left_out import LeaveOut, leave_one_team_out
from assessor.evaluation.reranking import ModelRanking, model_rankings
from assessor.evaluation.results import TaskResults, TopicItems, depth_for, lay_out
from assessor.evaluation.scores import Difference, Scores, differences, score
from assessor.evaluation.swap import SwapTest, swap_test
from assessor.stats.measures import Measure, parse_measure
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track


class Analysis:
    """This reads a snapshot of a campaign. Its audits use the first of the measures."""

    def __init__(
        self,
        campaign: BaseCampaign,
        task: str | None = None,
        progress: Progress = silent,
        measures: Sequence[str] = (),
    ) -> None:
        self.campaign, self.task, self.progress = campaign, campaign.tasks.get(task), progress
        self._typed_measures = measures or self.task.shown_measures

    @cached_property
    def measures(self) -> list[Measure]:
        return [parse_measure(typed, self.task.top_grade) for typed in self._typed_measures]

    @cached_property
    def states(self) -> list[TopicState]:
        return self.campaign.judgments.states(self.task.name)

    @cached_property
    def titles(self) -> dict[str, str]:
        return {state.topic.id: state.topic.title for state in self.states}

    @cached_property
    def runs(self) -> list[Run]:
        return self.campaign.runs.all(self.task.name)

    @cached_property
    def evidence(self) -> Evidence:
        return weigh_evidence(self.states, self._coverage)

    @property
    def obstacles(self) -> list[Obstacle]:
        return self.evidence.obstacles

    @property
    def is_draft(self) -> bool:
        return self.evidence.is_draft

    @property
    def can_score(self) -> bool:
        return bool(self.runs) and any(state.has_verdict for state in self.states)

    @cached_property
    def results(self) -> TaskResults:
        """These are the rankings for the topics that have a verdict."""
        depth = depth_for(self.measures)
        if not self.runs:
            raise RefusedError(_("The task has no runs to score. Import runs first."))
        topics = [topic for topic in self._topics if topic.state.has_verdict]
        if not topics:
            raise RefusedError(_("No page has a verdict yet."))
        return lay_out(self.task, self.runs, topics, depth, self.progress)

    @cached_property
    def scores(self) -> Scores:
        return score(self.results, self.measures)

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.scores)

    @cached_property
    def stopping(self) -> Stopping:
        return stopping(self.results, self._topics, self.measures[0])

    @cached_property
    def leave_out(self) -> LeaveOut:
        return leave_one_team_out(self.results, self.measures[0])

    @cached_property
    def agreement(self) -> Agreement:
        return measure_agreement(self.task, self.states, self.progress)

    @cached_property
    def conduct(self) -> list[Conduct]:
        return conduct(self.task, self.states, self.campaign.people.timings(self.task.name))

    @cached_property
    def swap(self) -> SwapTest:
        return swap_test(self.results, self.measures[0])

    @cached_property
    def model_rankings(self) -> list[ModelRanking]:
        has_models = any(state.tally.models for state in self.states)
        return (
            model_rankings(self.results, self.measures[0]) if has_models and self.can_score else []
        )

    @cached_property
    def contradictions(self) -> list[Contradiction]:
        changed = list_changed_pages(self.campaign.file, self.states)
        return contradictions(self.states, self.runs, changed)

    @cached_property
    def _coverage(self) -> Coverage:
        return self.campaign.pools.coverage(self.task.name, self.states)

    @cached_property
    def _topics(self) -> list[TopicItems]:
        searched, unpooled = self._coverage.searched_runs, set(self._coverage.unpooled_topics)
        return [
            TopicItems.of(state, set() if state.topic.id in unpooled else searched)
            for state in track(self.states, _("Reading the judgments"), self.progress)
        ]
