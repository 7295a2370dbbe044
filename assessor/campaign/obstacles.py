"""The one list of what keeps a task's qrels from being final."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from assessor.campaign.coverage import Coverage
from assessor.campaign.topic_state import TopicState
from assessor.support.errors import RefusedError
from assessor.support.i18n import N_, _, abbreviate, plural


class ObstacleKind(StrEnum):
    LATE_RUNS = "late-runs"
    LATE_TOPICS = "late-topics"
    LATE_PAGES = "late-pages"
    OUTDATED_POOL = "outdated-pool"
    UNPOOLED_TOPICS = "unpooled-topics"
    ABSENT_TARGETS = "absent-targets"
    OPEN_PAGES = "open-pages"
    UNDONE_WORK = "undone-work"
    DISPUTES = "disputes"
    OPEN_PAIRS = "open-pairs"
    UNCOMPARED = "uncompared"
    NO_VERDICTS = "no-verdicts"


_REMEDIES = {
    ObstacleKind.LATE_RUNS: N_("Add a round that takes such a run, or one that leaves it out."),
    ObstacleKind.LATE_TOPICS: N_("Add a round to the pool, or withdraw the topic."),
    ObstacleKind.LATE_PAGES: N_("Add a round to the pool."),
    ObstacleKind.OUTDATED_POOL: N_("Add a round to the pool."),
    ObstacleKind.UNPOOLED_TOPICS: N_("Add a round to the pool, or withdraw the topic."),
    ObstacleKind.ABSENT_TARGETS: N_("Change the target, or withdraw the topic."),
    ObstacleKind.OPEN_PAGES: N_("Have each judged, or rule on it."),
    ObstacleKind.UNDONE_WORK: N_("Merge the hand-ins, or move or cancel the work."),
    ObstacleKind.DISPUTES: N_("Send the ties to a third person, or rule on them."),
    ObstacleKind.OPEN_PAIRS: N_("Compare the two pages of each pair."),
    ObstacleKind.UNCOMPARED: N_("Plug in the collection's disk, or import it from its new place."),
    ObstacleKind.NO_VERDICTS: N_("Pool the runs and have them judged, or import judgments."),
}


class Obstacle(NamedTuple):
    kind: ObstacleKind
    text: str

    @property
    def remedy(self) -> str:
        return _(_REMEDIES[self.kind])

    def as_json(self) -> dict[str, str]:
        return {"kind": self.kind, "text": self.text, "remedy": self.remedy}


class NotFinalError(RefusedError):
    """Something is left that could change a score."""

    def __init__(self, task: str, obstacles: list[Obstacle]) -> None:
        super().__init__(task, obstacles)
        self.task, self.obstacles = task, obstacles

    def __str__(self) -> str:
        heading = _("The qrels of “{task}” are not final.").format(task=self.task)
        return "\n".join([heading, *(f"{each.text} {each.remedy}" for each in self.obstacles)])


def find_obstacles(states: list[TopicState], coverage: Coverage) -> list[Obstacle]:
    """Return the obstacles in the order in which to clear them. There are none to final qrels."""
    texts = dict([*_in_pool(states, coverage), *_in_judging(states)])
    if not texts and not any(state.has_verdict for state in states):
        texts[ObstacleKind.NO_VERDICTS] = _("No page has a verdict yet.")
    return [Obstacle(kind, text) for kind, text in texts.items()]


def _in_pool(states: list[TopicState], coverage: Coverage) -> Iterator[tuple[ObstacleKind, str]]:
    if runs := sorted(run.label for run in coverage.late_runs):
        text = plural(
            "{count} run came or changed after the last round: {names}.",
            "{count} runs came or changed after the last round: {names}.",
            len(runs),
            names=abbreviate(runs),
        )
        yield ObstacleKind.LATE_RUNS, text
    if topics := [s.topic.id for s in states if s.topic.id in coverage.late_topics]:
        text = plural(
            "{count} topic or its target came or changed after the last round: {names}.",
            "{count} topics or their targets came or changed after the last round: {names}.",
            len(topics),
            names=abbreviate(topics),
        )
        yield ObstacleKind.LATE_TOPICS, text
    if coverage.has_late_pages:
        text = _("The collection changed after the last round, and has more to pool.")
        yield ObstacleKind.LATE_PAGES, text
    if coverage.is_outdated:
        text = _("An earlier version of Assessor made the pool, and a round would now add to it.")
        yield ObstacleKind.OUTDATED_POOL, text
    if topics := coverage.unpooled_topics:
        text = plural(
            "Runs answer {count} topic that has no pool: {names}.",
            "Runs answer {count} topics that have no pool: {names}.",
            len(topics),
            names=abbreviate(topics),
        )
        yield ObstacleKind.UNPOOLED_TOPICS, text
    if topics := [s.topic.id for s in states if s.target and s.resolved.absent & {*s.target.docs}]:
        text = plural(
            "The collection lacks the target of {count} topic: {names}.",
            "The collection lacks the targets of {count} topics: {names}.",
            len(topics),
            names=abbreviate(topics),
        )
        yield ObstacleKind.ABSENT_TARGETS, text


def _in_judging(states: list[TopicState]) -> Iterator[tuple[ObstacleKind, str]]:
    if pages := +Counter({state.topic.id: len(state.open) for state in states}):
        text = plural(
            "{count} pooled page has no verdict, in {topics}.",
            "{count} pooled pages have no verdict, in {topics}.",
            pages.total(),
            topics=_topics(list(pages)),
        )
        yield ObstacleKind.OPEN_PAGES, text
    undone: Counter[str] = Counter()
    for state in states:
        undone += Counter({name: len(state.undone(name)) for name in state.assigned})
    if undone:
        text = plural(
            "{count} assigned page is still to be done by {names}.",
            "{count} assigned pages are still to be done by {names}.",
            undone.total(),
            names=abbreviate(sorted(undone)),
        )
        yield ObstacleKind.UNDONE_WORK, text
    if pages := +Counter({state.topic.id: len(state.disputed) for state in states}):
        text = plural(
            "{count} page is disputed, in {topics}.",
            "{count} pages are disputed, in {topics}.",
            pages.total(),
            topics=_topics(list(pages)),
        )
        yield ObstacleKind.DISPUTES, text
    if pairs := +Counter({state.topic.id: len(state.open_pairs) for state in states}):
        text = plural(
            "{count} pair of relevant pages looks alike or is nested, in {topics}.",
            "{count} pairs of relevant pages look alike or are nested, in {topics}.",
            pairs.total(),
            topics=_topics(list(pairs)),
        )
        yield ObstacleKind.OPEN_PAIRS, text
    if topics := [state.topic.id for state in states if state.pairs.is_uncompared]:
        text = _("The collection is away, so the relevant pages of {topics} are not yet compared.")
        yield ObstacleKind.UNCOMPARED, text.format(topics=_topics(topics))


def _topics(ids: list[str]) -> str:
    return plural("topic {names}", "topics {names}", len(ids), names=abbreviate(ids))
