"""Tasks as data, and grades from import to qrels."""

import re
from pathlib import Path

import pytest

from tests.builders import A, B, C, opened, say

RECIPES = """
name = "recipes"
title = "Recipe search"
question = "Could you cook what was asked for from this page?"
relevant_from = 2
measures = ["nDCG@10", "P(rel=2)@5"]
labels = [
  {grade = 0, name = "No"}, {grade = 1, name = "Hardly"}, {grade = 2, name = "With changes"},
  {grade = 3, name = "Yes"}, {grade = 4, name = "Perfectly"},
]
"""


def define(org, text=RECIPES, *flags, status=0):
    return org("import task", org.write("recipes.toml", [text]), *flags, status=status)


@pytest.fixture
def recipes(org):
    define(org)
    org.topics("1", task="recipes")
    org.run("x", {"1": [A, B, C]}, task="recipes")
    org("pool")
    return org


def test_five_grades_run_from_packs_through_a_dispute_to_a_release(recipes):
    recipes("assign", "ann", "bo", "--overlap", 1)
    answers = ({A: 4, B: 1, C: 0}, {A: 3, B: 2, C: 1})
    for path, given in zip(recipes.packs(), answers, strict=True):
        with opened(path) as pack:
            say(pack.desk(), given)
        recipes("merge", path)
    assert (recipes.draft(), recipes.disputed("recipes")) == ({A: 3, C: 0}, [B])
    recipes("rule", "1", B, "with changes", "--lead", "lead")
    recipes("release", "-o", recipes.folder / "out")
    released = (recipes.folder / "out" / "recipes" / "qrels.txt").read_text()
    assert released == f"1 0 {A} 3\n1 0 {B} 2\n1 0 {C} 0\n"


def test_a_grade_off_the_scale_is_refused_with_its_line(recipes):
    refusal = recipes.votes("ann", {A: 1, B: 5}, task="recipes", status=1).stderr
    assert "line 2" in refusal and "0, 1, 2, 3, 4" in refusal
    recipes.votes("ann", {A: -2, B: 4, C: -1}, task="recipes")
    assert recipes.draft() == {A: 0, B: 4}


def test_grades_in_a_two_label_task_are_said_to_be_reduced(org):
    org.pooled([A, B])
    assert "“graded”" in org.votes("ann", {A: 3, B: 0}).stderr
    assert "reduced" not in org.votes("bo", {A: 1, B: 0}).stderr


def test_naming_a_preset_adds_it_only_once_it_has_topics(org):
    org("import topics", org.folder / "missing.txt", "--task", "graded", status=1)
    assert org.campaign.tasks.all() == []
    org.topics("1", task="GRADED")
    assert [task.name for task in org.campaign.tasks.all()] == ["graded"]
    assert "graded" in org.topics("1", task="gradde", status=1).stderr


def test_a_task_changes_only_when_asked_and_never_its_scale_once_judged(recipes):
    define(recipes)
    reworded = RECIPES.replace("Hardly", "Barely")
    assert "--replace" in define(recipes, reworded, status=1).stderr
    recipes.votes("ann", {A: 4}, task="recipes")
    define(recipes, reworded, "--replace")
    shorter = RECIPES.replace('{grade = 4, name = "Perfectly"},', "")
    assert "labels:" in define(recipes, shorter, "--replace", status=1).stderr
    assert recipes.campaign.tasks.get().label_name(1) == "Barely"


def test_importing_targets_keeps_a_kind_that_was_set(org):
    org.topics("1", task="nav")
    org.targets({"1": f"{A} home"})
    org.targets({"1": A})
    assert org.campaign.targets.all()["1"].kind == "home"


def test_only_the_demo_and_the_migrations_name_the_sewm_tasks():
    source = Path(__file__).parents[2] / "assessor"
    naming = {
        path.relative_to(source).parts[:2]
        for path in source.rglob("*.py")
        if re.search(r"""["'`](td|nav)["'`]|\b(TD|NAV)\b""", path.read_text("utf-8"))
    }
    html_tags = {("pages", "tree.py")}
    assert naming - html_tags == {("demo.py",), ("store", "migrations")}
