"""How far the ranking of runs would differ under other grades, such as a model's labels."""

from typing import NamedTuple

from assessor.campaign.runs import Run
from assessor.evaluation.results import TaskResults
from assessor.stats.comparison import kendall_tau, ranks
from assessor.stats.measures import Measure
from assessor.support.arrays import Array

NEEDED_PERCENT = 75
"""A page that lacks the other grade keeps its own, which makes the ranking look stable."""


class Reranking(NamedTuple):
    relevant: int
    tau: float | None
    largest_fall: int
    fallen: Run | None
    means: dict[str, float]


class ModelRanking(NamedTuple):
    model: str
    pages: int
    """So many pages have a grade from people."""
    labelled: int
    """So many of those have a label from the model."""
    reranking: Reranking | None
    """This is withheld while the model has labelled too few of the pages."""


def regrade(results: TaskResults, changes: dict[int, int]) -> Array:
    """Return the verdicts with some items' grades changed."""
    grades = results.arrays.grades.copy()
    grades[list(changes)] = list(changes.values())
    return grades


def rerank(results: TaskResults, measure: Measure, before: Array, grades: Array) -> Reranking:
    """Compare the runs' means `before` with those under other grades."""
    after = results.means(measure, grades)
    falls = ranks(after) - ranks(before)
    return Reranking(
        relevant=int((grades >= results.task.relevant_from).sum()),
        tau=kendall_tau(before, after),
        largest_fall=max(0, int(falls.max())),
        fallen=results.runs[int(falls.argmax())] if falls.max() > 0 else None,
        means=dict(zip((run.label for run in results.runs), after.tolist(), strict=True)),
    )


def model_rankings(results: TaskResults, measure: Measure) -> list[ModelRanking]:
    """Put each model's labels in place of the verdicts, on the pages that have both."""
    results = results.with_target_copies_apart(measure)
    pages, labels = 0, dict[str, dict[int, int]]()
    for topic, numbers in zip(results.topics, results.numbers, strict=True):
        judged = {item for item, grade in topic.grades.items() if grade >= 0} - topic.targets
        pages += len(judged)
        for model, grades in topic.state.tally.models.items():
            labels.setdefault(model, {}).update(
                (numbers[item], grades[page])
                for item, page in topic.answered_pages(grades).items()
                if item in judged
            )
    before, found = results.means(measure), []
    for model, changes in sorted(labels.items()):
        is_enough = changes and 100 * len(changes) >= NEEDED_PERCENT * pages
        reranking = (
            rerank(results, measure, before, regrade(results, changes)) if is_enough else None
        )
        found.append(ModelRanking(model, pages, len(changes), reranking))
    return found
