import random

import pytest

from assessor.campaign.comparisons import Decision
from assessor.judging.sites import open_beneath
from tests.builders import A, B, C, D, key_resource


def bounds(org, *flags):
    return [(b["low"], b["high"]) for b in org.json("score", "--bounds", *flags)["bounds"]]


def test_bounds_count_each_open_page_once_and_close_with_the_work(org):
    org.topics("1")
    org.run("x", {"1": [A, B]})
    org.run("y", {"1": [B, C, D, D]})
    org("pool")
    org.votes("ann", {A: 1, B: 1})
    found = org.json("score", "--bounds")
    assert bounds(org) == [(0.2, 0.2), (0.1, 0.3)]
    assert (found["could_swap"], found["new_positives"]) == ([["x", "y"]], [2, 0, 0, 0])
    org.votes("ann", {C: 0, D: 0})
    assert bounds(org) == [(0.2, 0.2), (0.1, 0.1)]
    assert "No pair of runs can swap" in org("score", "--bounds").stdout


def test_bounds_run_over_the_topics_that_have_no_verdict_on_the_measure_asked_for(org):
    org.pooled([A, B], topics="12")
    org.votes("ann", {A: 0, B: 1})
    assert bounds(org) == [(0.05, pytest.approx(0.15))]
    assert bounds(org, "--measure", "RR") == [(0.25, 0.75)]


def test_an_unpooled_result_is_uncertain_within_the_cutoff(org):
    org.topics("1")
    org.run("x", {"1": [A, B, C]})
    org("pool", "--depth", 1)
    org.votes("ann", {A: 1})
    assert bounds(org, "--measure", "P@2") == [(0.5, 1)]
    assert "2 of them are in no pool" in org("score", "--bounds").stdout


def test_a_second_opinion_to_come_can_undo_a_yes_and_the_noes_beneath_it(org):
    org.pooled([A, A + "1.htm", A + "2.htm"])
    org("assign", "ann", "bo", "--overlap", 1)
    key_resource(org.desk("ann"), A)
    assert bounds(org) == [(0, 0.3)]


def test_a_yes_is_uncertain_while_a_page_above_it_is_open(org):
    org.pooled([A, A + "sub/", B])
    org.votes("ann", {A + "sub/": 1, B: 1})
    assert bounds(org) == [(0.1, 0.3)]


PAGES = [site + path for site in (A, B, C) for path in ("", "a/", "a/b.htm", "c.htm")]
MEASURES = {
    "td": ["P@3", "AP", "RR", "KeySites@5", "R@5"],
    "nav": ["RR", "Success@2", "AP"],
    "graded": ["nDCG@3", "AP(rel=2)", "ERR@5", "RBP", "Bpref"],
}


def one_step(campaign, dice, grades):
    """Answer, rule or compare once. Return False when nothing is left."""
    desks = [campaign.judgments.desk(name) for name in ("ann", "bo")]
    desks.append(campaign.judgments.lead_desk("lead"))
    waiting = [(desk, page) for desk in desks if (page := desk.resume())]
    pairs = campaign.comparisons.open()
    if pairs and (not waiting or dice.random() < 0.3):
        campaign.comparisons.settle(dice.choice(pairs), dice.choice(list(Decision)), "lead")
    elif waiting:
        desk, page = dice.choice(waiting)
        desk.answer(page, dice.choice(grades), seconds=5)
        if desk is not desks[-1] and (parts := open_beneath(page)) and dice.random() < 0.7:
            desk.settle(page, parts[1:], parts[:1])
    return bool(pairs or waiting)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("task", MEASURES)
def test_the_final_scores_lie_within_every_earlier_bound(org, task, seed):
    dice, campaign = random.Random(seed), org.campaign
    org.topics(*"12", task=task)
    if task == "nav":
        org.targets({"1": A})
    for name in "xyz":
        org.run(name, {topic: dice.sample(PAGES, 5) for topic in "12"}, task=task)
    org("pool", "--depth", 5)
    org("assign", "ann", "bo", "--overlap", 0.4)
    earlier = []
    while one_step(campaign, dice, campaign.tasks.get().grades):
        if any(state.has_verdict for state in campaign.judgments.states()):
            measure = dice.choice(MEASURES[task])
            earlier.append(campaign.reports.scores(task, measure, bounds=True).stopping)
    final = campaign.reports.scores(task, MEASURES[task], bounds=True)
    assert not final.is_draft and len(earlier) > 10
    for found in [*earlier, final.stopping]:
        for run, _score, low, high in found.bounds:
            assert low - 1e-9 <= final[run.label][found.measure] <= high + 1e-9
    assert all(each.low == pytest.approx(each.high) for each in final.stopping.bounds)
