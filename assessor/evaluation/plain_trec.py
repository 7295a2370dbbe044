"""Qrels and runs rewritten so that plain trec_eval gives our figures."""

from collections.abc import Callable
from functools import partial

from assessor.campaign.runs import Run
from assessor.campaign.standing import Standing
from assessor.campaign.vocabulary import Vocabulary
from assessor.evaluation.results import TaskResults
from assessor.judging.tasks import NAV, TD
from assessor.judging.verdict import Verdict

OFFICIAL_OPTIONS = {TD: "-c -m P.10 -m map_cut.10", NAV: "-c -m recip_rank -m success.1,5,10"}
Rankings = dict[str, list[str]]


def plain_qrels(standings: list[Standing]) -> list[tuple[str, str, bool]]:
    """One line for each group of copies."""
    return sorted(
        (standing.topic.id, group, verdict is Verdict.YES)
        for standing in standings
        for group, verdict in standing.tally.verdicts.items()
        if verdict in (Verdict.YES, Verdict.NO)
    )


def plain_rankings(results: TaskResults) -> list[tuple[Run, Callable[[], Rankings]]]:
    """For each run a way to get its rankings, so that only one run's are in memory at a time."""
    vocabularies = {s.topic.id: Vocabulary(s.campaign, *s.key) for s in results.standings}
    for standing in results.standings:
        vocabulary = vocabularies[standing.topic.id]
        vocabulary.ids = [doc and standing.tally.group(doc) for doc in vocabulary.ids]

    def rankings(run: Run) -> Rankings:
        return {
            topic: _without_repeats(each.ranking(run.id)) for topic, each in vocabularies.items()
        }

    return [(run, partial(rankings, run)) for run in results.runs]


def _without_repeats(groups: list[str]) -> list[str]:
    seen, ids = {""}, []
    for rank, group in enumerate(groups, 1):
        ids.append(f"assessor:earns-nothing:{rank}" if group in seen else group)
        seen.add(group)
    return ids
