import random
import re

import pytest

from assessor.report.analysis import Analysis
from assessor.report.sections import AUDITS, RESULTS
from assessor.report.table import Finding
from tests.builders import A, B, C, place

SITES = [f"http://s{n}.test/" for n in range(60)]


def section(org, name):
    return (RESULTS | AUDITS)[name](Analysis(org.campaign))


def alarms(parts):
    return " ".join(p.text for p in parts if isinstance(p, Finding) and p.needs_attention)


@pytest.mark.parametrize("votes", [{A: 0}, {A: 1, B: 0}])
def test_every_section_opens_with_a_sentence_however_little_there_is(org, votes):
    org.pooled([A, B])
    for name in ("ann", "bo"):
        org.votes(name, votes)
        analysis = Analysis(org.campaign)
        for make in [*RESULTS.values(), *AUDITS.values()]:
            first = make(analysis)[0]
            assert isinstance(first, Finding) and first.text.endswith(".")


def test_someone_who_agrees_by_chance_in_under_a_second_is_named_first(org):
    dice = random.Random(1)
    org.pooled(SITES)
    for name in ("ann", "bo"):
        org.votes(name, {doc: n % 3 == 0 for n, doc in enumerate(SITES)})
    assert not alarms(section(org, "Agreement") + section(org, "By assessor"))
    assert "Agreement is good. α is 1.00 among 2 people" in section(org, "Agreement")[0].text
    desk = org.desk("zed")
    for doc in SITES:
        desk.answer(place(desk, doc), dice.randint(0, 1), seconds=0.6)
    for name in ("Agreement", "By assessor"):
        parts = section(org, name)
        assert parts[0].needs_attention
        assert "zed takes 0.6 s a page" in alarms(parts) and "ann" not in alarms(parts)
        assert "zed agrees with the others little better than chance" in alarms(parts)
    assert [table.rows[0][0] for table in section(org, "By assessor")[-2:]] == ["zed", "zed"]


def test_a_few_shared_pages_neither_reassure_nor_accuse(org):
    org.pooled([A, B, C])
    org.votes("ann", {A: 1, B: 0, C: 0})
    org.votes("bo", {A: 0, B: 1, C: 0})
    assert "Only 3 pages have two votes" in section(org, "Agreement")[0].text
    assert "To compare ann, bo with the others takes" in section(org, "By assessor")[0].text


def test_significance_is_a_matrix(org):
    topics = [str(n) for n in range(1, 13)]
    org.topics(*topics)
    for name, doc in (("good", A), ("poor", B), ("worse", C)):
        org.run(name, dict.fromkeys(topics, (doc,)))
    org("import judgments", org.write("q.txt", (f"{t} 0 {A} 1" for t in topics)), "--assessor", "a")
    finding, matrix = section(org, "Significance")
    assert "2 of the 3 pairs of runs differ significantly" in finding.text
    assert [row[1:] for row in matrix.rows] == [["", "▲", "▲"], ["▼", "", "·"], ["▼", "·", ""]]
    assert matrix.column_tips == {"1": "good", "2": "poor", "3": "worse"}


def test_the_depth_chart_stops_at_the_pools_depth_and_has_only_the_themes_colours(org):
    org.topics("1")
    org.run("x", {"1": SITES})
    org("pool", "--depth", 4)
    org.votes("ann", dict.fromkeys(SITES[:4], 1))
    svg = section(org, "Can we stop?")[-1].draw()
    assert svg.count("fill: #1f5fb8") == 4
    assert set(re.findall("#[0-9a-f]{6}", svg)) == {"#1c2430", "#5d6877", "#dfe3e8", "#1f5fb8"}


def test_a_models_ranking_is_withheld_until_it_has_labelled_most_pages(org):
    org.topics("1")
    org.run("x", {"1": [A, C]})
    org.run("y", {"1": [B, C]})
    org.votes("ann", {A: 1, B: 0, C: 1})
    org.votes("robot", {A: 0, B: 1}, "--model")
    (found,) = org.json("agreement")["model_rankings"]
    assert found == {"model": "robot", "pages": 3, "labelled": 2, "withheld": True}
    org.votes("robot", {C: 0}, "--model")
    (found,) = org.json("agreement")["model_rankings"]
    assert (found["tau"], found["fallen"], found["means"]) == (-1, "x", {"x": 0, "y": 0.1})
    assert "has a τ of -1.000 with ours. x falls furthest, by 1 rank." in org("agreement").stdout
    assert org.campaign.reports.scores()["x"]["P@10"] == 0.2
