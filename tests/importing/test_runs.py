import pytest

from assessor.importing import new_rankings
from assessor.support.errors import RefusedError
from assessor.support.i18n import in_language
from tests.builders import A, B, C, D


@pytest.fixture(autouse=True)
def topics(org):
    org.topics("1", "2")


def stored(org):
    rankings = org.campaign.judgments.state("td", "1").rankings
    return {run.label: rankings.ranking(run.id) for run in org.campaign.runs.all("td")}


def test_a_malformed_run_is_refused_whole_beside_good_ones(org):
    good = [org.write(f"{name}.txt", [f"1 1 2.0 {A}", f"1 2 1.0 {B}"]) for name in ("x", "z")]
    bad = org.write("y.txt", [f"1 1 2.0 {C}", f"1 2 1.0 {D}", f"1 3 high {A}"])
    message = org("import runs", good[0], bad, good[1], status=1).stderr
    assert "y.txt, line 3" in message and "high" in message
    assert stored(org) == {"x": [A, B], "z": [A, B]}
    assert C.encode() not in org.campaign.path.read_bytes()


def test_a_refusal_is_in_the_language_of_the_caller(org):
    bad = org.write("y.txt", [f"1 1 2.0 {C}", f"1 2 1.0 {D}", f"1 3 high {A}"])
    with in_language("zh_CN"):
        (refusal,) = org.campaign.imports.runs(bad, "td").refusals
    assert "high" in refusal and "not a number" not in refusal


FOUR_COLUMNS = [f"1 2 9.0 {A}", f"1 1 1.0 {C}", f"1 1 1.0 {B}", f"1 1 5.0 {D}"]
TREC = [f"1 Q0 {A} 1 1.0 x", f"1 Q0 {A}child 2 1.0 x", f"1 Q0 {B} 3 7.0 x"]


@pytest.mark.parametrize(
    ("lines", "flags", "expected"),
    [
        (FOUR_COLUMNS, [], [D, C, B, A]),
        (FOUR_COLUMNS, ["--order", "score"], [A, D, C, B]),
        (TREC, [], [B, A + "child", A]),
        (TREC, ["--order", "rank"], [A, A + "child", B]),
    ],
)
def test_each_format_has_its_order_and_disagreement_is_reported(org, lines, flags, expected):
    assert "disagree" in org("import runs", org.write("x.txt", lines), *flags).stderr
    assert stored(org) == {"x": expected}
    org("pool", "--depth", 1)
    assert org.pool() == {("1", expected[0])}


def test_repeated_and_absent_results_keep_their_places_and_earn_nothing(org):
    org.collection([A, B, C])
    notes = org.run("x", {"1": [A, A, D, B, C]}).stderr
    assert "lacks 1 result" in notes and "1 result is a repeat" in notes
    assert f"1\t3\t{D}\tnot in the collection" in org("findings", "x").stdout
    org("pool", "--depth", 4)
    assert org.pool() == {("1", A), ("1", B)}
    org.votes("ann", {A: 1, B: 1, D: 1})
    (run,) = org.json("score", "--measure", "P@4", "--measure", "AP")["runs"]
    assert (run["P@4"], run["AP"]) == (0.5, pytest.approx((1 / 1 + 2 / 4) / 3))
    assert "Only plain trec_eval credits it" in org("export qrels").stderr


@pytest.mark.parametrize("waiting_bytes", [0, 100, 10**6])
def test_runs_are_the_same_however_many_are_numbered_at_once(org, monkeypatch, waiting_bytes):
    monkeypatch.setattr(new_rankings, "_WAITING_BYTES", waiting_bytes)
    org.run("earlier", {"1": [B, A]})
    runs = {"a": [C, A, C], "b": [D], "c": [A, B, C, D], "d": [D, B]}
    lines = {
        name: [f"1 Q0 {doc} {n} -{n} {name}" for n, doc in enumerate(runs[name])] for name in runs
    }
    org("import runs", *(org.write(f"{name}.txt", lines[name]) for name in runs), "--task", "td")
    assert stored(org) == runs | {"earlier": [B, A]}
    assert sorted(org.campaign.judgments.state("td", "1").rankings.ids) == sorted([A, B, C, D])


def test_results_past_the_limit_are_dropped(org):
    assert (
        "3 results past the limit" in org.run("x", {"1": [f"{A}{n}" for n in range(1003)]}).stderr
    )
    assert stored(org)["x"] == [f"{A}{n}" for n in range(1000)]


def test_a_changed_run_needs_replace_and_its_pooled_pages_stay(org):
    org.run("x", {"1": [A]})
    org("pool")
    before = org.campaign.path.read_bytes()
    org.run("x", {"1": [A]})
    assert "--replace" in org.run("x", {"1": [B]}, status=1).stderr
    assert org.campaign.path.read_bytes() == before
    org.run("x", {"1": [B]}, "--replace")
    org("pool")
    assert (stored(org), org.pool()) == ({"x": [B]}, {("1", A), ("1", B)})


def test_teams_may_share_a_run_name_and_a_sixth_run_is_unofficial(org):
    org.run("r0", {"1": [B]}, "--team", "other")
    for n in range(6):
        org.run(f"r{n}", {"1": [A]}, "--team", "big")
    assert [run.name for run in org.campaign.runs.all("td") if not run.official] == ["r5"]
    org("pool", "--run", "r0", status=1)
    org("pool", "--run", "other/r0")
    assert org.pool() == {("1", B)}


def test_runs_checked_before_another_import_are_not_stored_wrongly(org):
    review = org.campaign.imports.runs([org.write("x.txt", [f"1 1 2.0 {A}"])], "td")
    org.run("y", {"1": [B]})
    with pytest.raises(RefusedError, match="again"):
        review.store()
    assert stored(org) == {"y": [B]}


def test_lines_that_came_before_their_topic_join_it(org):
    org.run("x", {"1": [A], "003": [B]})
    org.topics("1", "2", "3")
    org("pool")
    assert org.pool() == {("1", A), ("3", B)}


def test_a_run_imported_again_after_a_late_topic_is_unchanged(org):
    org.run("x", {"TD1": [A], "TD3": [B]})
    org.votes("ann", {B: 1}, topic="1")
    org.topics("1", "2", "3")
    assert "(unchanged)" in org.run("x", {"TD1": [A], "TD3": [B]}).stdout


def test_judgments_that_came_before_their_topic_join_it(org):
    org("import judgments", org.write("q", [f"01 0 {A} 1", f"03 0 {B} 1"]), "--assessor", "ann")
    org.topics("1", "2", "3")
    assert org.qrels(topic="3") == {B: 1}


def test_replacing_with_no_team_finds_the_stored_run(org):
    org.run("x", {"1": [A]}, "--team", "north")
    org.run("x", {"1": [B]}, "--replace")
    assert [(run.team, run.name) for run in org.campaign.runs.all()] == [("north", "x")]
    assert stored(org) == {"x": [B]}


def test_resubmitting_a_withdrawn_run_says_that_it_is_still_withdrawn(org):
    org.run("x", {"1": [A]})
    org("withdraw", "run", "x")
    assert "withdrawn" in org.run("x", {"1": [B]}, "--replace").stderr


def test_an_order_that_trec_eval_would_not_follow_is_said(org):
    org("import runs", org.write("x.txt", [f"1 1 1.0 {A}", f"1 2 1.0 {B}"]))
    org.votes("ann", {A: 1})
    assert "another order than ours for: x" in org("export qrels").stderr
    tied = org.write("y.txt", [f"1 Q0 {A} 1 0 y", f"1 Q0 {B} 2 0 y"])
    assert "All scores are equal" in org("import runs", tied).stderr


def test_the_task_that_was_named_is_believed(org):
    org.topics(*"12345")
    org.topics(*"12345678", task="nav")
    org.run("x", {topic: [A] for topic in "12345"}, task="nav")
    org.targets(dict.fromkeys("12345", A))
    assert [run.name for run in org.campaign.runs.all("nav")] == ["x"]
