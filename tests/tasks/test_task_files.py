"""Tasks are read from TOML, and a faulty one is refused with its field and the reason."""

import json

import msgspec
import pytest

from assessor.support.errors import InputError, RefusedError, TaskError
from assessor.support.i18n import use_language
from assessor.tasks.files import presets, read_task
from assessor.tasks.task import Task

RECIPES = {
    "name": '"recipes"',
    "title": '"食谱"',
    "question": '"Could you cook what was asked for from this page?"',
    "relevant_from": "1",
    "results": "100",
    "measures": '["nDCG@10", "P(rel=2)@5"]',
    "labels": (
        '[{grade = 2, name = "Yes", meaning = "All of it."}, {grade = 0, name = "No"},'
        ' {grade = 1, name = "With changes"}]'
    ),
}


@pytest.fixture
def read(tmp_path):
    def read_changed(encoding="utf-8", **changes):
        lines = [f"{field} = {text}" for field, text in (RECIPES | changes).items() if text]
        path = tmp_path / "task.toml"
        path.write_text("\n".join(lines), encoding)
        return read_task(path)

    return read_changed


def labels(*pairs):
    return "[" + ", ".join(f'{{grade = {grade}, name = "{name}"}}' for grade, name in pairs) + "]"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_task_is_read_with_its_labels_in_order(read, encoding):
    task = read(encoding)
    assert (task.name, task.title, task.results) == ("recipes", "食谱", 100)
    assert (task.grades, task.top_grade, task.is_binary) == ([0, 1, 2], 2, False)
    assert task.measures == ("nDCG@10", "P(rel=2)@5")
    assert list(map(task.is_relevant, [0, 1, 2, "later"])) == [False, True, True, False]


@pytest.mark.parametrize(
    ("changes", "field", "reason"),
    [
        ({"name": None}, "name", "required"),
        ({"name": '"../up"'}, "name", "small letters"),
        ({"name": '"Recipes"'}, "name", "small letters"),
        ({"name": '"recipes\\n"'}, "name", "small letters"),
        ({"title": '" "'}, "title", "empty"),
        ({"title": "7"}, "title", "not allowed"),
        ({"question": f'"{"?" * 301}"'}, "question", "300"),
        ({"mesures": '["AP"]'}, "mesures", "no such field"),
        ({"labels": None}, "labels", "required"),
        ({"labels": "[]"}, "labels", "two labels or more"),
        ({"labels": labels((0, "No"))}, "labels", "two labels or more"),
        ({"labels": labels((0, "No"), (1, "A"), (1, "B"))}, "labels", "a grade of its own"),
        ({"labels": labels((1, "No"), (2, "Yes"))}, "labels", "must be 0"),
        ({"labels": labels((0, "No"), (1, " no"))}, "labels", "same name"),
        ({"labels": labels((0, "No"), (1, ""))}, "labels", "empty"),
        ({"labels": labels((0, "No"), (10, "Yes"))}, "labels[1].grade", "not allowed"),
        ({"labels": labels((-1, "Spam"), (1, "Yes"))}, "labels[0].grade", "not allowed"),
        ({"labels": labels((0, "No"), (1.5, "Yes"))}, "labels[1].grade", "not allowed"),
        ({"labels": labels((0, "No"), ("true", "Yes"))}, "labels[1].grade", "not allowed"),
        ({"labels": "[{grade = 0}]"}, "labels[0].name", "required"),
        ({"labels": '[{grade = 0, name = "No", key = "n"}]'}, "labels[0].key", "no such field"),
        ({"relevant_from": "0"}, "relevant_from", "above 0"),
        ({"relevant_from": "3"}, "relevant_from", "grade of a label"),
        ({"results": "0"}, "results", "not allowed"),
        ({"official_runs": "-1"}, "official_runs", "not allowed"),
        ({"reasons": json.dumps(list("abcdefgh"))}, "reasons", "digit key"),
        ({"measures": "[]"}, "measures", "at least one"),
        ({"measures": '"AP"'}, "measures", "not allowed"),
        ({"measures": '["Goodness@10"]'}, "measures", "Goodness"),
        ({"measures": '["AP(rel=3)"]'}, "measures", "from 1 to 2"),
        ({"sites": "true", "targets": "true"}, "targets", "not both"),
    ],
)
def test_a_faulty_task_is_refused_with_its_file_field_and_reason(read, changes, field, reason):
    with pytest.raises(InputError) as caught:
        read(**changes)
    assert caught.value.path.name == "task.toml"
    assert caught.value.reason.startswith(f"{field}: ") and reason in caught.value.reason


@pytest.mark.parametrize("title", ["unquoted", "[" * 5000], ids=["unquoted", "nested"])
def test_what_is_not_toml_is_refused(read, title):
    with pytest.raises(InputError, match="not TOML"):
        read(title=title)


def test_a_form_learns_which_field_to_mark():
    with pytest.raises(TaskError) as caught:
        Task.from_fields(msgspec.to_builtins(presets()["graded"]) | {"relevant_from": 4})
    assert caught.value.field == "relevant_from"


def test_the_presets_are_the_four_documented():
    found = [
        (t.name, t.grades, t.relevant_from, t.results, t.measures, t.official_runs)
        for t in presets().values()
    ]
    assert found == [
        ("td", [0, 1], 1, 1000, ("P@10", "AP@10"), 5),
        ("nav", [0, 1], 1, 50, ("RR",), 5),
        ("adhoc", [0, 1], 1, 1000, ("AP", "P@10"), 0),
        ("graded", [0, 1, 2, 3], 2, 1000, ("nDCG@10", "AP(rel=2)", "RR(rel=2)"), 0),
    ]
    assert [task.name for task in presets().values() if task.sites] == ["td"]
    assert [task.name for task in presets().values() if task.targets] == ["nav"]
    assert list(presets()["td"].reason_keys) == [7, 8, 9]


def test_a_grade_is_found_by_its_digit_or_its_name():
    binary, graded = presets()["td"], presets()["graded"]
    assert list(map(binary.find_grade, ["yes", "No", " 1", "key resource"])) == [1, 0, 1, 1]
    assert list(map(graded.find_grade, ["3", "related"])) == [3, 1]
    for typed in ("yes", "4", ""):
        with pytest.raises(RefusedError, match=r"0 \(Irrelevant\)"):
            graded.find_grade(typed)


def test_a_label_is_found_by_the_name_that_the_user_is_shown():
    task = presets()["td"]
    use_language("zh_CN")
    try:
        assert task.find_grade("关键资源") == task.find_grade("key resource") == 1
    finally:
        use_language("en")
