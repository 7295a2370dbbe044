import json

from lxml import html

from assessor.demo import DEMO_ASSESSOR, build_demo
from tests.builders import finish


def test_with_no_display_the_demo_reports_and_writes_drafts(assessor, tmp_path, monkeypatch):
    monkeypatch.setattr("assessor.gui.launch.has_display", lambda: False)
    output = assessor("demo", tmp_path).stdout
    assert "Topic distillation" in output and "assessor open" in output
    assert all((tmp_path / f"draft-{task}.qrels").read_text() for task in ("td", "nav"))


def test_the_demo_has_answers_disputes_and_work_left(assessor, demo):
    counts = json.loads(assessor("status", demo.path, "--json").stdout)["tasks"]["td"]
    assert 0 < counts["judged"] < counts["pooled"] and counts["disputed"]


def test_building_again_keeps_the_answers(demo):
    desk = demo.judgments.desk(DEMO_ASSESSOR)
    desk.answer(desk.resume(), 1)
    before = demo.path.read_bytes()
    assert build_demo(demo.path.parent).read_bytes() == before


def test_the_demo_can_be_finished_reported_and_released(assessor, demo, tmp_path):
    finish(demo.judgments.desk(DEMO_ASSESSOR))
    finish(demo.judgments.lead_desk("lead"))
    assessor("release", demo.path, "-o", tmp_path / "release")
    assessor("report", demo.path, "-o", tmp_path / "report.html")
    headings = set(html.parse(tmp_path / "report.html").xpath("//h3/text()"))
    assert {"Rounds", "Scores", "Agreement by pair", "Leave one team out"} <= headings


def test_the_demo_opens_on_a_practice_topic_with_solutions(demo):
    page = demo.judgments.desk(DEMO_ASSESSOR).resume()
    assert page.progress.topic.is_practice and page.item.solution.explanation
