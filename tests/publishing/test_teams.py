import csv
import re

import numpy as np
import pytest

from assessor.report.charts import topics_charts
from assessor.support.i18n import use_language
from tests.builders import A, B, C, D
from tests.publishing.folders import files


@pytest.fixture
def track(org):
    """The run `copycat` has exactly the results of another team's."""
    org.topics("1", "2")
    org.run("red-one", {"1": [A, B], "2": [A, A]}, "--team", "red")
    org.run("red-two", {"1": [C], "2": [B]}, "--team", "red")
    org.run("blue-one", {"1": [A, D], "2": [C]}, "--team", "blue")
    org.run("copycat", {"1": [C], "2": [B]}, "--team", "../green")
    org("pool")
    org.votes("annabel", {A: 1, B: 1, C: 0, D: 0})
    return org


def finish(track):
    track.votes("annabel", {A: 0, B: 1, C: 0}, topic="2")


def test_a_team_gets_its_scores_beside_the_best_and_the_median(track):
    finish(track)
    assert "3 teams" in track("export teams", "-o", track.folder / "teams").stdout
    written = files(track.folder / "teams" / "blue")
    assert sorted(written) == [
        "results.html",
        "td/by-topic/blue-one.csv",
        "td/charts/blue-one.svg",
        "td/findings/blue-one.txt",
        "td/qrels.txt",
        "td/scores.csv",
    ]
    rows = csv.DictReader(written["td/by-topic/blue-one.csv"].decode("utf-8-sig").splitlines())
    assert [[float(row[c]) for c in ("P@10", "Median P@10", "Best P@10")] for row in rows] == [
        [0.1, 0.05, 0.2],
        [0, 0.05, 0.1],
    ]
    assert written["td/qrels.txt"] == track("export qrels").stdout_bytes
    assert b"repeat" in files(track.folder / "teams" / "red")["td/findings/red-one.txt"]


def test_a_folder_names_no_other_team_and_no_assessor_in_any_language(track, monkeypatch):
    finish(track)
    track.campaign.releases.write_teams(track.folder / "en")
    monkeypatch.setattr("assessor.publishing.team_files._WORTH_PROCESSES", 1)
    use_language("zh_CN")
    try:
        track.campaign.releases.write_teams(track.folder / "zh")
    finally:
        use_language("en")
    assert files(track.folder / "zh") == files(track.folder / "en")
    names = {"red": [b"red-one", b"red-two"], "blue": [b"blue-one"], "_._green": [b"copycat"]}
    assert {path.name for path in (track.folder / "en").iterdir()} == names.keys()
    for team in names:
        everything = b"".join(files(track.folder / "en" / team).values())
        for owner, runs in [*names.items(), ("nobody", [b"annabel"])]:
            assert all((run in everything) == (owner == team) for run in runs), (team, owner)


def test_drafts_go_out_only_on_request_and_say_so(track):
    assert "not final" in track("export teams", "-o", track.folder / "teams", status=1).stderr
    assert "draft" in track("export teams", "-o", track.folder / "teams", "--draft").stdout
    for name, data in files(track.folder / "teams" / "blue").items():
        assert "findings" in name or "draft" in name or b"draft" in data, name


def test_a_runs_chart_owes_nothing_to_the_charts_drawn_before_it():
    runs = [("a very long name " * 9, np.array([1.0, 0.5])), ("short", np.array([0.0, 0.25]))]
    marks = {"Median": np.array([0.5, 0.375]), "Best": np.array([1.0, 0.5])}
    first, second = topics_charts("AP", ["1", "2"], runs, marks)
    assert [second] == list(topics_charts("AP", ["1", "2"], runs[1:], marks))
    heights = []
    for svg in (first, second):
        (outline,) = re.findall(r'<path d="([^"]+)"[^>]*clip-path[^>]*opacity: 0.75', svg)
        floor, *levels = map(float, re.findall(r"[ML] \S+ (\S+)", outline))
        heights.append([floor - level for level in levels[::4]])
    assert np.array(heights) / heights[0][0] == pytest.approx(np.array([[1, 0.5], [0, 0.25]]))
