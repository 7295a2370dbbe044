"""Tasks in the window: presets, the form, and a task of five grades from start to end."""

import json
from math import log2

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox

from assessor.gui.actions.task_form import TaskForm
from assessor.support.i18n import use_language
from assessor.tasks.files import presets
from tests.gui.user import accept, buttons_in, records, typing

GRADES = ["No", "Hardly", "With changes", "Yes", "Perfectly"]


def five_grades(form):
    form.name.setText("recipes")
    form.title.setText("Recipe search")
    form.question.setText("Could you cook it from this page?")
    for _more in range(3):
        buttons_in(form, "Add a label")[0].click()
    for line, name in zip(form.scale.rows, GRADES, strict=True):
        line.name.setText(name)
    form.threshold.setCurrentIndex(form.threshold.findData(2))
    form.measures.setText("nDCG@10, P(rel=2)@5")


def faults(form):
    return [field for field, fault in form.faults.items() if fault.isVisible() and fault.text()]


@pytest.mark.parametrize(
    ("field", "spoil"),
    [
        ("name", lambda form: form.name.setText("My recipes")),
        ("question", lambda form: form.question.clear()),
        ("labels", lambda form: form.scale.rows[3].grade.setValue(2)),
        ("labels", lambda form: form.scale.rows[1].name.setText("x" * 301)),
        ("reasons", lambda form: form.reasons.setPlainText("\n".join("abcdef"))),
        ("measures", lambda form: form.measures.setText("nDGC@10")),
    ],
)
def test_a_faulty_task_is_refused_at_its_field(user, campaign, field, spoil):
    seen = []

    def fill(form):
        five_grades(form)
        spoil(form)
        form.confirm.click()
        seen.append((form.isVisible(), faults(form)))

    user.open(campaign.path)
    user.go_to("Tasks")
    user.click("New task…", forms=[fill])
    assert (seen, campaign.tasks.all()) == ([(True, [field])], [])


def test_a_change_that_the_campaign_refuses_brings_the_form_back(user, demo):
    def add_a_grade(form):
        form.question.setText("Is it good?")
        buttons_in(form, "Add a label")[0].click()
        form.scale.rows[-1].name.setText("Superb")

    def take_it_back(form):
        assert faults(form) == ["labels"]
        buttons_in(form.scale.rows[-1], "Remove this label")[0].click()

    user.open(demo.path)
    user.go_to("Tasks")
    user.screen.table.view.selectRow(0)
    user.click("Edit…", forms=[add_a_grade, take_it_back])
    stored = demo.tasks.get("td")
    assert (stored.question, stored.grades, stored.sites) == ("Is it good?", [0, 1], True)


def test_a_preset_is_added_and_removed(user, campaign):
    user.open(campaign.path)
    user.go_to("Tasks")
    user.click("Add Graded relevance")
    user.go_to("Topics")
    assert not user.screen.task_switch.isVisible()
    assert not buttons_in(user.window, "Import targets…")
    user.go_to("Tasks")
    user.screen.table.view.selectRow(0)
    user.click("Remove…", forms=[accept])
    assert campaign.tasks.all() == [] and buttons_in(user.window, "Add Graded relevance")


def test_five_grades_are_judged_in_packs_disputed_ruled_on_and_released(user, campaign, tmp_path):
    given = {"ann": {"soup": 4, "stew": 3, "tax": 0}, "bo": {"soup": 3, "stew": 1, "tax": 0}}
    texts = [json.dumps({"id": doc, "contents": f"All about {doc}."}) for doc in given["ann"]]
    (tmp_path / "texts.jsonl").write_text("\n".join(texts))
    (tmp_path / "topics.tsv").write_text("1\tsomething warm\n")
    (tmp_path / "cook.run").write_text(
        "1 Q0 stew 1 3 cook\n1 Q0 soup 2 2 cook\n1 Q0 tax 3 1 cook\n"
    )
    user.open(campaign.path)
    user.go_to("Tasks")
    user.click("New task…", forms=[five_grades])
    for place, file in (
        ("Collection", "texts.jsonl"),
        ("Topics", "topics.tsv"),
        ("Runs", "cook.run"),
    ):
        user.go_to(place)
        user.drop(tmp_path / file)
    user.go_to("Pools")
    user.click("Build this round")

    def both(form):
        typing("ann\nbo")(form)
        form.findChild(QSpinBox).setValue(100)

    user.go_to("Overview")
    user.click("Assign…", forms=[both])
    user.click("Write packs…", tmp_path)
    for name, grades in given.items():
        user.open(tmp_path / f"{name}.pack")
        for doc in user.pages():
            user.press(str(grades[doc]))
        user.will(tmp_path / f"{name}.handin")
        user.press("Ctrl+S")

    user.open(campaign.path)
    user.drop(tmp_path / "ann.handin", tmp_path / "bo.handin")
    assert "1 page is disputed" in user.text
    user.click("Settle…", forms=[typing("lead")])
    for doc in user.pages():
        assert doc == "stew"
        user.press("2")
    user.click("Back to the campaign")
    user.click("Write a release…", tmp_path / "release")
    (qrels,) = (tmp_path / "release").glob("recipes/qrels.txt")
    assert qrels.read_text().splitlines() == ["1 0 soup 3", "1 0 stew 2", "1 0 tax 0"]
    user.go_to("Results")
    expected = (2 + 3 / log2(3)) / (3 + 2 / log2(3))
    assert records(user.tables["Scores"])[0]["nDCG@10"] == f"{expected:.4f}"


@pytest.mark.parametrize("preset", presets().values(), ids=presets())
def test_a_preset_that_is_edited_in_chinese_keeps_the_texts_that_were_left_alone(user, preset):
    use_language("zh_CN")
    form = TaskForm(user.window, preset)
    assert form.title.text() != preset.title
    form.question.setText("好不好？")
    form.accept()
    assert form.task == replace(preset, question="好不好？")
