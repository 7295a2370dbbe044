"""The assessor-swap test: does disagreement change the ranking of systems?"""

import math
from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from assessor.campaign.runs import Run
from assessor.campaign.topic_state import SECOND_LOOKS, Reason
from assessor.evaluation.results import TaskResults, TopicItems
from assessor.judging.verdict import CONFLICT
from assessor.stats.comparison import kendall_tau, ranks
from assessor.stats.measures import Measure
from assessor.support.i18n import Note, note, plural_note
from assessor.tasks.task import Grade

NEEDED_PERCENT = 75
"""A page with one opinion keeps it under every swap, which makes the ranking look stable."""


class Opinion(StrEnum):
    FIRST = "first"
    SECOND = "second"
    HIGHER = "union"
    LOWER = "intersection"


_CHOICES: dict[Opinion, Callable[[list[Grade]], Grade]] = {
    Opinion.FIRST: lambda grades: grades[0],
    Opinion.SECOND: lambda grades: grades[-1],
    Opinion.HIGHER: max,
    Opinion.LOWER: min,
}


class Swap(NamedTuple):
    opinion: Opinion
    relevant: int
    tau: float | None
    """This compares the ranking with that under the first opinion."""
    largest_fall: int
    fallen: Run | None
    means: dict[str, float]


class SwapTest(NamedTuple):
    measure: str
    positives: int
    """So many pages are relevant in the first or the second opinion."""
    doubled: int
    """So many of those have two opinions."""
    swaps: list[Swap]
    withheld: Note | None = None


def swap_test(results: TaskResults, measure: Measure) -> SwapTest:
    """Rescore the runs under each choice between two opinions. Rulings play no part."""
    results, task = results.with_target_copies_apart(measure), results.task
    opinions = {
        numbers[item]: grades[:2]
        for topic, numbers in zip(results.topics, results.numbers, strict=True)
        for item, grades in _opinions_in_order(topic).items()
    }
    positives = [grades for grades in opinions.values() if task.is_relevant(max(grades))]
    doubled = sum(len(grades) > 1 for grades in positives)
    if withheld := _why_withheld(len(positives), doubled):
        return SwapTest(str(measure), len(positives), doubled, [], withheld)
    means, swaps, labels = {}, [], [run.label for run in results.runs]
    for opinion, choose in _CHOICES.items():
        grades = results.arrays.grades.copy()
        grades[list(opinions)] = list(map(choose, opinions.values()))
        means[opinion] = results.means(measure, grades)
        falls = ranks(means[opinion]) - ranks(means[Opinion.FIRST])
        swaps.append(
            Swap(
                opinion,
                relevant=int((grades >= task.relevant_from).sum()),
                tau=kendall_tau(means[Opinion.FIRST], means[opinion]),
                largest_fall=max(0, int(falls.max())),
                fallen=results.runs[int(falls.argmax())] if falls.max() > 0 else None,
                means=dict(zip(labels, means[opinion].tolist(), strict=True)),
            )
        )
    return SwapTest(str(measure), len(positives), doubled, swaps)


def _why_withheld(positives: int, doubled: int) -> Note | None:
    if not positives:
        return note("Nobody has found a page relevant yet.")
    missing = math.ceil(positives * NEEDED_PERCENT / 100) - doubled
    if missing <= 0:
        return None
    return plural_note(
        "Withheld: two opinions are needed on {percent}% of the positives, and {doubled} of"
        " {positives} have them. Have {count} more positive judged again, by a second look.",
        "Withheld: two opinions are needed on {percent}% of the positives, and {doubled} of"
        " {positives} have them. Have {count} more positives judged again, by second looks.",
        missing,
        percent=NEEDED_PERCENT,
        doubled=f"{doubled:,}",
        positives=f"{positives:,}",
    )


def _opinions_in_order(topic: TopicItems) -> dict[str, list[Grade]]:
    """Put first the grade of whoever had the page as its owner, and last any second look."""
    tally = topic.state.tally
    targets = set(map(topic.item, tally.targets))
    ranked = defaultdict(list)
    for name, grades in tally.opinions.items():
        reasons = topic.state.all_assigned.get(name, {})
        owned_nothing = Reason.OWNER not in reasons.values()
        # Of one person's grades in a group, that on the page which names it is written last.
        for_item = {topic.item(page): page for page in sorted(grades.keys() & topic.joined.keys())}
        for_item |= {page: page for page in grades if page not in topic.joined}
        for item, page in for_item.items():
            if grades[page] != CONFLICT and item in topic.grades and item not in targets:
                reason = reasons.get(page)
                order = (reason != Reason.OWNER, reason in SECOND_LOOKS, owned_nothing, name)
                ranked[item].append((order, grades[page]))
    return {item: [grade for _order, grade in sorted(said)] for item, said in ranked.items()}
