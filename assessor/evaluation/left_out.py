"""Leave one team out: would a system that was not pooled be scored fairly?"""

from collections import defaultdict
from typing import NamedTuple

from assessor.campaign.runs import Run
from assessor.evaluation.reranking import regrade
from assessor.evaluation.results import TaskResults
from assessor.stats.comparison import kendall_tau, ranks
from assessor.stats.measures import Gradeless, Measure
from assessor.support.i18n import Note, abbreviate, note


class LeftOut(NamedTuple):
    run: Run
    unique: int
    """So many positives were pooled by its team alone."""
    score: float
    score_without: float
    rank: int
    rank_without: int
    tau: float | None


class LeaveOut(NamedTuple):
    measure: str
    runs: list[LeftOut]
    withheld: Note | None = None


def leave_one_team_out(results: TaskResults, measure: Measure) -> LeaveOut:
    """Give each run the score that it would have if its team had not been pooled."""
    if withheld := _why_withheld(results):
        return LeaveOut(str(measure), [], withheld)
    results = results.with_target_copies_apart(measure)
    unique = _unique_positives(results, measure)
    before, rows = results.means(measure), []
    for team in dict.fromkeys(run.team for run in results.runs):
        grades = regrade(results, dict.fromkeys(unique[team], Gradeless.OPEN))
        after = results.means(measure, grades) if unique[team] else before
        tau, old, new = kendall_tau(before, after), ranks(before).tolist(), ranks(after).tolist()
        rows += [
            LeftOut(run, len(unique[team]), float(before[i]), float(after[i]), old[i], new[i], tau)
            for i, run in enumerate(results.runs)
            if run.team == team
        ]
    return LeaveOut(str(measure), sorted(rows, key=lambda row: row.rank))


def _why_withheld(results: TaskResults) -> Note | None:
    pooled = {run for topic in results.topics for run in topic.state.contributions.runs}
    if not pooled and not any(topic.searched_runs for topic in results.topics):
        return note("Nothing is pooled yet.")
    teamless = [run.name for run in results.runs if not run.given_team]
    if len(teamless) > 1:
        return note(
            "Teams are needed, since one team's runs find the same pages and would cover for each"
            " other. Import these runs again with their teams: {runs}.",
            runs=abbreviate(teamless),
        )
    if len({run.team for run in results.runs}) < 2:
        return note("It takes the runs of two teams or more to leave one out.")
    return None


def _unique_positives(results: TaskResults, measure: Measure) -> dict[str, list[int]]:
    """Targets and nominated pages owe nothing to any team."""
    team_of = {run.id: run.team for run in results.runs}
    unique = defaultdict(list)
    for topic, numbers in zip(results.topics, results.numbers, strict=True):
        state, lowest = topic.state, measure.lowest_grade
        positives = {item for item, grade in topic.grades.items() if grade >= lowest}
        positives -= topic.targets.union(map(topic.item, state.nominated))
        item_of = {
            doc: topic.item(page)
            for page in topic.pages(positives)
            for doc in state.resolved.copies(page)
        }
        teams: dict[str, set[str]] = defaultdict(set)
        for doc, runs in state.contributions.bringers(item_of.keys()).items():
            teams[item_of[doc]].update(map(team_of.__getitem__, runs))
        for item, found in teams.items():
            if len(found) == 1:
                unique[found.pop()].append(numbers[item])
    return unique
