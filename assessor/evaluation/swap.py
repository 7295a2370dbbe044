"""The assessor-swap test: does disagreement change the ranking of systems?"""

import math
from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from assessor.campaign.topic_state import SECOND_LOOKS, Reason
from assessor.evaluation.reranking import NEEDED_PERCENT, Reranking, regrade, rerank
from assessor.evaluation.results import TaskResults, TopicItems
from assessor.stats.measures import Measure
from assessor.support.i18n import Note, note, plural_note
from assessor.tasks.task import Grade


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


class SwapTest(NamedTuple):
    measure: str
    positives: int
    """So many pages are relevant in the first or the second opinion."""
    doubled: int
    """So many of those have two opinions."""
    swaps: dict[Opinion, Reranking]
    """Each is compared with the ranking under the first opinion."""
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
        return SwapTest(str(measure), len(positives), doubled, {}, withheld)
    grades = {
        opinion: regrade(results, {item: choose(both) for item, both in opinions.items()})
        for opinion, choose in _CHOICES.items()
    }
    first = results.means(measure, grades[Opinion.FIRST])
    swaps = {opinion: rerank(results, measure, first, each) for opinion, each in grades.items()}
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
    ranked, regradable = defaultdict(list), topic.grades.keys() - topic.targets
    for name, grades in topic.state.tally.opinions.items():
        reasons = topic.state.all_assigned.get(name, {})
        owned_nothing = Reason.OWNER not in reasons.values()
        for item, page in topic.answered_pages(grades).items():
            if item in regradable:
                reason = reasons.get(page)
                order = (reason != Reason.OWNER, reason in SECOND_LOOKS, owned_nothing, name)
                ranked[item].append((order, grades[page]))
    return {item: [grade for _order, grade in sorted(said)] for item, said in ranked.items()}
