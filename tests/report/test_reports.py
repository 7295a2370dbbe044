import csv

import pytest
from lxml import html

from assessor import Campaign
from assessor.report import lead_tables
from assessor.report.analysis import Analysis
from assessor.report.score_tables import ranking_table
from assessor.report.sections import AUDITS, RESULTS, qrels
from assessor.report.table import Finding, show
from assessor.report.text import to_text
from assessor.support.i18n import use_language
from tests.builders import A, B, C, D, say


@pytest.fixture
def disputed(org):
    """Of two topics, one is judged but for a dispute. The run `late` is left out of the pool."""
    org.topics("1", "2")
    org.run("x", {"1": [A, B]}, "--team", "one")
    org.run("y", {"1": [B, C]}, "--team", "two")
    org.run("late", {"1": [D, A]}, "--team", "three")
    org("pool", "--run", "x", "--run", "y")
    org.votes("ann", {A: 1, B: 0, C: 0})
    org.votes("bo", {A: 0, B: 0})
    return org


def report(org, *flags):
    org("report", "-o", org.folder / "report.html", *flags)
    return html.parse(org.folder / "report.html").getroot()


def test_every_table_and_chart_says_whether_it_is_a_draft_and_what_it_rests_on(disputed):
    def parts():
        analysis = Analysis(disputed.campaign)
        sections = [*RESULTS.values(), *AUDITS.values(), qrels]
        found = [part for section in sections for part in section(analysis)]
        return [part for part in found if not isinstance(part, Finding)]

    for part in parts():
        assert part.title.endswith("(draft)")
        assert "Draft: the qrels so far hold 2 pages in 1 of 2 topics, from 2 people" in part.note
    disputed("rule", "1", A, "yes", "--lead", "lead")
    for part in parts():
        assert "draft" not in (part.title + part.note).lower()
        assert "Final: the qrels hold 3 pages in 1 of 2 topics, from 3 people" in part.note


@pytest.mark.parametrize("command", [["score"], ["agreement"], ["why", "1", A]])
def test_json_says_whether_it_is_a_draft_and_what_it_rests_on(disputed, command):
    found = disputed.json(*command)
    assert (found["draft"], found["obstacles"]) == (True, ["disputes"])
    assert found["rests_on"] == {"topics": 1, "all_topics": 2, "pages": 2, "people": 2}
    disputed("rule", "1", A, "yes", "--lead", "lead")
    assert disputed.json(*command)["draft"] is False


def test_an_unpooled_run_is_marked_wherever_its_scores_show(disputed):
    scores = disputed.campaign.reports.scores(
        per_topic=True, significance=True, bounds=True, leave_team_out=True
    )
    for table in scores.tables():
        assert "late (unpooled)" in [show(cell) for row in table.rows for cell in row], table.title
    assert [run["run"] for run in scores.as_json()["runs"] if run["unpooled"]] == ["late"]
    assert "late (unpooled)" in report(disputed).xpath("//svg//text/text()")
    disputed("score", "-o", disputed.folder / "scores.csv")
    rows = csv.DictReader((disputed.folder / "scores.csv").read_text("utf-8-sig").splitlines())
    assert {row["Run"]: (row["Run: remark"], row["Qrels"]) for row in rows} == {
        "late": ("unpooled", "draft"),
        "x": ("", "draft"),
        "y": ("", "draft"),
    }


def test_the_report_is_a_draft_throughout_on_the_measure_chosen(disputed):
    page = report(disputed, "--measure", "ndcg@5")
    headings = page.xpath("//title/text() | //h1/text() | //h2/text() | //h3/text()")
    plain = {"Progress", "Before the qrels are final", "Assessors", "Rounds", "Runs", "Topics"}
    plain.add("Topic distillation: pool, runs and topics")
    assert {heading for heading in headings if not heading.endswith("(draft)")} == plain
    assert {"Bounds of nDCG@5 (draft)", "nDCG@5 by topic (draft)"} <= set(headings)
    assert disputed.campaign.qrels.obstacles()[0].remedy in page.xpath("//td/text()")
    assert [heading.text for heading in page.xpath("//h2 | //h3")[:3]] == [
        "Topic distillation: summary (draft)",
        "Topic distillation: results (draft)",
        "Scores (draft)",
    ]
    assert "P@10" not in page.text_content() and "no positive" not in page.text_content()
    disputed("rule", "1", A, "yes", "--lead", "lead")
    assert "draft" not in report(disputed).text_content().lower()


def test_a_measure_is_refused_only_if_it_fits_no_task(disputed):
    disputed("report", "-o", disputed.folder / "r.html", "--measure", "AP(rel=2)", status=1)
    disputed.topics("7", task="graded")
    assert "P@10" in report(disputed, "--measure", "AP(rel=2)").xpath("//th/text()")


def test_someone_can_judge_while_a_report_is_written(disputed):
    answers = []
    with Campaign(disputed.campaign.path) as other:
        desk = other.judgments.desk("cy")
        page = disputed.campaign.reports.html(progress=lambda *_: answers.append(say(desk, {A: 1})))
    assert answers and b"1 page is disputed" in page
    assert not disputed.disputed()


def test_a_report_prints_as_the_command_line_does_and_its_json_is_english(disputed):
    reports = disputed.campaign.reports
    assert f"{reports.scores()}\n" == disputed("score").stdout
    assert f"{reports.why('td', '1', A)}\n" == disputed("why", "1", A).stdout
    use_language("zh_CN")
    try:
        found = reports.agreement(audits=True).as_json()
    finally:
        use_language("en")
    assert found["pairs"] == disputed.json("agreement")["pairs"]
    assert ascii(found) == repr(found)


def test_why_gives_yes_or_no_on_two_labels_and_the_grade_on_any_scale(disputed):
    disputed("rule", "1", A, "yes", "--lead", "lead")
    found = disputed.json("why", "1", A)
    assert (found["verdict"], found["grade"], found["ground"]) == ("yes", 1, "A lead ruled on it.")
    said = [(each["assessor"], each["answer"], each["grade"]) for each in found["history"]]
    assert said == [("lead", "yes", 1), ("ann", "yes", 1), ("bo", "no", 0)]
    assert disputed.json("why", "1", D)["verdict"] == "open"
    disputed.topics("7", task="graded")
    disputed.votes("ann", {A: 3}, topic="7", task="graded")
    found = disputed.json("why", "7", A, "--task", "graded")
    assert (found["verdict"], found["grade"]) == ("3", 3)
    assert f"{A}: 3 Perfect" in disputed("why", "7", A, "--task", "graded").stdout


def test_why_tells_of_a_comparison_from_either_page(org):
    org.pooled([A + "linux/", A + "Linux/"])
    org.votes("ann", {A + "linux/": 1, A + "Linux/": 1})
    (pair,) = org.campaign.comparisons.open()
    assert "They look like copies." in to_text([lead_tables.comparisons_table([pair])])
    org.campaign.comparisons.settle(pair, "same", "lead")
    for doc in (pair.upper, pair.lower):
        found = org.json("why", "1", doc)
        assert (found["credited_as"], found["history"][0]["answer"]) == (pair.upper, "same")


def test_a_ranking_shows_each_verdict_and_what_earns_nothing(org):
    org.collection([A, B, C])
    org.topics("1")
    org.run("x", {"1": [A, A, D, B, C]})
    org("pool", "--depth", 4)
    org.votes("ann", {A: 1})
    analysis = Analysis(org.campaign)
    assert [(row[1], row[3]) for row in ranking_table(analysis, analysis.runs[0], "1").rows] == [
        ("Key resource", ""),
        ("Key resource", "a repeat or a copy, which earns nothing"),
        ("not pooled", "not in the collection"),
        ("open", ""),
        ("not pooled", ""),
    ]
