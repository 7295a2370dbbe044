"""Qrels for export, final or as a draft."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from assessor.campaign.obstacles import NotFinalError, Obstacle, find_obstacles
from assessor.campaign.part import Part
from assessor.campaign.topic_state import TopicState
from assessor.support.i18n import _, abbreviate, plural
from assessor.support.progress import Progress, silent, track
from assessor.tasks.task import Grade


class Qrels(NamedTuple):
    lines: list[tuple[str, str, Grade]]
    notes: list[str]
    """These say that the qrels are a draft, and why plain trec_eval would give other scores."""
    obstacles: list[Obstacle]
    raw_ids: dict[str, bytes]
    """With no collection to spell them, ids are written as they were submitted."""

    @property
    def data(self) -> bytes:
        from assessor.formats.qrels import format_qrels  # the readers are slow to import

        return format_qrels(self.lines, self.raw_ids)


class QrelsExport(Part):
    """`states` spares a caller who has read them from a snapshot a second reading."""

    def obstacles(
        self, task: str | None = None, states: list[TopicState] | None = None
    ) -> list[Obstacle]:
        """Return all that could still change a score. The qrels are final when there is nothing."""
        if states is None:
            with self._campaign.at_one_moment() as campaign:
                return campaign.qrels.obstacles(task, campaign.judgments.states(task))
        return find_obstacles(states, self._campaign.pools.coverage(task, states))

    def make(
        self,
        task: str | None = None,
        draft: bool = False,
        states: list[TopicState] | None = None,
        progress: Progress = silent,
    ) -> Qrels:
        """Return a line for each judged URL. Without `draft`, raise `NotFinalError` if need be."""
        if states is None:
            with self._campaign.at_one_moment() as campaign:
                return campaign.qrels.make(task, draft, campaign.judgments.states(task), progress)
        runs = [run.id for run in self._campaign.runs.all(task)]
        lines, with_copies, absent = [], 0, 0
        for state in track(states, _("Reading the judgments"), progress):
            judged = list(state.qrels(runs))
            lines += [(state.topic.id, doc, grade) for doc, grade in judged]
            positives = [doc for doc, grade in judged if grade]
            absent += len(state.resolved.absent.intersection(positives))
            with_copies += sum(n > 1 for n in Counter(map(state.credited, positives)).values())
        obstacles = self._allowed_obstacles(task, draft, states)
        notes = [_("These qrels are a draft."), *(o.text for o in obstacles)] if obstacles else []
        notes += self._against_trec_eval(task, with_copies, absent)
        raw_ids = {} if self._campaign.collection_signature else self._file.raw_ids()
        return Qrels(sorted(lines), notes, obstacles, raw_ids)

    def read(self, task: str | None = None, draft: bool = False) -> dict[str, dict[str, Grade]]:
        """Return the qrels as ir_measures takes them, with one id for each page."""
        with self._campaign.at_one_moment() as campaign:
            states = campaign.judgments.states(task)
            campaign.qrels._allowed_obstacles(task, draft, states)
            return {
                state.topic.id: state.credited_grades() for state in states if state.has_verdict
            }

    def _allowed_obstacles(
        self, task: str | None, draft: bool, states: list[TopicState]
    ) -> list[Obstacle]:
        obstacles = self.obstacles(task, states)
        if obstacles and not draft:
            raise NotFinalError(self._task_name(task), obstacles)
        return obstacles

    def _against_trec_eval(self, task: str | None, with_copies: int, absent: int) -> Iterator[str]:
        """Say why plain trec_eval, on these qrels and the submitted runs, would not agree."""
        if with_copies:
            yield plural(
                "{count} relevant page is listed under several URLs. Plain trec_eval credits each"
                " URL, and so differs from us. A release has files on which they agree.",
                "{count} relevant pages are listed under several URLs. Plain trec_eval credits each"
                " URL, and so differs from us. A release has files on which they agree.",
                with_copies,
            )
        if absent:
            yield plural(
                "The collection lacks {count} relevant page. Only plain trec_eval credits it.",
                "The collection lacks {count} relevant pages. Only plain trec_eval credits them.",
                absent,
            )
        runs, counts = self._campaign.runs.all(task), self._campaign.runs.counts(task)
        if faulty := [r.label for r in runs if counts[r.id].repeated or counts[r.id].respelled]:
            reason = _(
                "Some runs repeat results or spell ids otherwise than these qrels: {runs}. Give"
                " plain trec_eval the runs of a release."
            )
            yield reason.format(runs=abbreviate(faulty))
        if reordered := [run.label for run in runs if run.reordered_topics]:
            reason = _(
                "Plain trec_eval orders by score and breaks ties by id, which gives another order"
                " than ours for: {runs}. Give it the runs of a release."
            )
            yield reason.format(runs=abbreviate(reordered))
