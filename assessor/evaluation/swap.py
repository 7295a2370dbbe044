"""The assessor-swap test: does disagreement change the ranking of systems?"""

from collections import defaultdict
from typing import NamedTuple

from assessor.campaign.assignment import owners
from assessor.campaign.campaign import Campaign
from assessor.evaluation.results import TaskResults, copies_apart
from assessor.judging.events import Answer
from assessor.judging.tasks import TASKS
from assessor.stats.comparison import kendall_tau, ranks
from assessor.stats.measures import Label
from assessor.support.i18n import N_

OPINIONS = {
    "first": N_("First opinion"),
    "second": N_("Second opinion"),
    "union": N_("Yes if either says so"),
    "intersection": N_("Yes if both say so"),
}


class Swap(NamedTuple):
    opinion: str
    relevant: int
    tau: float | None
    """Against the ranking under the first opinion."""
    largest_fall: int
    fallen: str
    means: dict[str, float]


def swap_test(campaign: Campaign, results: TaskResults) -> list[Swap]:
    """Empty where no page has two opinions. Rulings play no part."""
    results = copies_apart(results)
    labels = {name: results.results.labels.copy() for name in OPINIONS}
    owner_of, doubled = owners(campaign), 0
    for standing, numbered in zip(results.standings, results.numbers, strict=True):
        tally, owner = standing.tally, owner_of.get(standing.key)
        targets = tally.groups(tally.targets)
        said = defaultdict(list)
        for name in sorted(tally.opinions, key=lambda name: (name != owner, name)):
            for head, answer in tally.by_group(tally.opinions[name]).items():
                if answer in (Answer.YES, Answer.NO) and head in numbered and head not in targets:
                    said[numbered[head]].append(answer == Answer.YES)
        for item, answers in said.items():
            first, second = answers[0], answers[:2][-1]
            doubled += len(answers) > 1
            for name, yes in zip(
                OPINIONS, (first, second, first or second, first and second), strict=True
            ):
                labels[name][item] = Label.YES if yes else Label.NO
    if not doubled:
        return []
    means = {
        name: results.means(TASKS[results.task].measures[0], each) for name, each in labels.items()
    }
    swaps = []
    for name, scores in means.items():
        falls = ranks(scores) - ranks(means["first"])
        fall = max(0, int(falls.max()))
        swaps.append(
            Swap(
                name,
                int((labels[name] == Label.YES).sum()),
                kendall_tau(means["first"], scores),
                fall,
                results.runs[int(falls.argmax())].label if fall else "",
                {
                    run.label: score
                    for run, score in zip(results.runs, scores.tolist(), strict=True)
                },
            )
        )
    return swaps
