import numpy as np
import pytest

from assessor.stats.measures import Gradeless, Results, parse_measure, split_measures
from assessor.support.errors import RefusedError
from tests.oracles import MEASURES, outside_scores

TOPICS, DOCS, DEPTH = 4, 30, 20


def random_results(random):
    """Three runs on topics that run from no relevant page to nearly all. Item 0 is the filler."""
    topics = np.repeat(np.arange(TOPICS), DOCS)
    grades = random.integers(1, 4, len(topics)) * (random.random(len(topics)) < topics / 3.5)
    grades[random.random(len(topics)) < 0.2] = Gradeless.OPEN
    items = np.zeros((3, TOPICS, DEPTH), int)
    for run, topic in np.ndindex(3, TOPICS):
        length = random.integers(1, DEPTH + 1)
        items[run, topic, :length] = 1 + DOCS * topic + random.permutation(DOCS)[:length]
    grades = np.append(Gradeless.NOTHING, grades)
    first, topics = np.ones(items.shape, bool), np.append(0, topics)
    return Results(items, first, grades, grades, topics, lambda items: 1 + items % 7, 3)


@pytest.mark.parametrize("seed", range(3))
def test_every_measure_equals_ir_measures(seed):
    results = random_results(np.random.default_rng(seed))
    qrels = {str(topic): {} for topic in range(TOPICS)}
    for item in np.flatnonzero(results.grades >= 0):
        qrels[str(results.topics[item])][str(item)] = int(results.grades[item])
    for number, rankings in enumerate(results.items):
        run = {
            str(topic): {str(item): -float(rank) for rank, item in enumerate(items) if item}
            for topic, items in enumerate(rankings)
        }
        for name, expected in outside_scores(MEASURES, qrels, run).items():
            ours = parse_measure(name, 3).evaluate(results)[number]
            assert dict(zip(qrels, ours, strict=True)) == pytest.approx(expected, abs=1e-5), name


def test_rbp_without_a_threshold_gains_each_grade():
    results = random_results(np.random.default_rng(0))
    steps = [parse_measure(f"RBP(rel={grade})", 3).evaluate(results) for grade in (1, 2, 3)]
    assert parse_measure("RBP", 3).evaluate(results) == pytest.approx(sum(steps))


@pytest.mark.parametrize("name", [*MEASURES, "RBP", "KeySites@10"])
def test_bounds_hold_whatever_the_open_pages_turn_out_to_be(name):
    random, measure = np.random.default_rng(1), parse_measure(name, 3)
    results = random_results(random)
    is_open = results.grades == Gradeless.OPEN
    low, high = measure.bounds(results, results.grades, np.where(is_open, 3, results.grades))
    for share in np.linspace(0, 1, 25):
        drawn = random.integers(1, 4, len(is_open)) * (random.random(len(is_open)) < share)
        judged = results.regraded(np.where(is_open, drawn, results.grades))
        scores = measure.evaluate(judged)
        assert (low <= scores + 1e-12).all() and (scores <= high + 1e-12).all()
        for bound in measure.bounds(judged, judged.grades, judged.grades):
            assert bound == pytest.approx(scores)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ndcg@10", "nDCG@10"),
        ("MAP", "AP"),
        ("mrr(rel=2)@10", "RR(rel=2)@10"),
        ("P(rel=1)@5", "P@5"),
        ("rbp(p=.5, rel=1)", "RBP(rel=1,p=0.5)"),
    ],
)
def test_a_measure_has_one_name(typed, name):
    assert str(parse_measure(typed, 3)) == name


@pytest.mark.parametrize(
    "typed", ["", "P", "P@0", "Bpref@5", "AP(rel=4)", "nDCG(rel=2)", "RBP(p=1)", "AP(rel=2", "x"]
)
def test_a_faulty_measure_is_refused(typed):
    with pytest.raises(RefusedError):
        parse_measure(typed, 3)


def test_a_typed_list_is_not_split_inside_brackets():
    assert split_measures("AP，RBP(rel=1, p=0.5) P@5,RR") == [
        "AP",
        "RBP(rel=1, p=0.5)",
        "P@5",
        "RR",
    ]
