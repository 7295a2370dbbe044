"""The examples in the docs work as they are written."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)


def test_the_python_examples_run(tmp_path, monkeypatch):
    pytest.importorskip("ir_measures")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples("python.md", "python")), {})
    assert Path("tea.qrels").read_text() == "1 0 d1 0\n1 0 d2 3\n1 0 d3 1\n"


def test_every_method_that_the_python_page_lists_exists(campaign):
    table = (DOCS / "python.md").read_text("utf-8").partition("## The parts")[2].partition("## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.*?)(?:, which return.*)? \|$", table, re.M)
    assert len(rows) > 10
    for part, methods in rows:
        for method in re.findall(r"`(\w+)`", methods):
            assert callable(getattr(getattr(campaign, part), method))


def test_the_example_task_imports(campaign, tmp_path):
    (tmp_path / "task.toml").write_text(examples("tasks.md", "toml")[0], "utf-8")
    assert campaign.imports.task(tmp_path / "task.toml").grades == [0, 1, 2]


def test_every_link_leads_to_a_page_and_a_heading():
    for page in [*DOCS.glob("*.md"), DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.M)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, (page.name, name, anchor)
