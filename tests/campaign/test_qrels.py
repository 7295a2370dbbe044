import pytest

from tests.builders import A, B, C, D, finish, say, states

TEXT = "A page with enough words on it to be more than an empty one. " * 3


def test_final_qrels_wait_for_open_and_disputed_pages(org):
    org.pooled([A, B, C])
    org.votes("ann", {A: 1, B: 1, D: 1})
    org.votes("bo", {B: 0})
    org.votes("robot", {B: 1, C: 0}, "--model")
    assert "1 pooled page has no verdict" in org.refusal() and "1 page is disputed" in org.refusal()
    assert org.draft() == {A: 1, D: 1}
    counts = org.json("status")["tasks"]["td"]
    assert (counts["pooled"], counts["judged"], counts["disputed"]) == (3, 1, 1)
    org("rule", "1", B, "no", "--lead", "lead")
    org("rule", "1", C, "unjudgeable", "--lead", "lead")
    assert org("export qrels").stdout == f"1 0 {A} 1\n1 0 {B} 0\n1 0 {D} 1\n"


def test_final_qrels_wait_for_assigned_work_until_it_is_cancelled(org):
    org.pooled([A, B])
    org("assign", "ann", "bo", "--overlap", 1)
    finish(org.desk("ann"))
    assert "2 assigned pages are still to be done by bo" in org.refusal()
    org("assign", "--from", "bo")
    assert org.qrels() == {A: 0, B: 0}


def test_final_qrels_wait_for_a_target_that_the_collection_lacks(org):
    org.collection([A])
    org.topics("1", "2", task="nav")
    assert "lacks" in org.targets({"1": A, "2": B}).stderr
    assert "lacks the target of 1 topic: 2" in org.refusal()
    org("withdraw", "topic", "2")
    assert org("export qrels").stdout == f"1 0 {A} 1\n"


@pytest.mark.parametrize("subject", [("run", "late"), ("topic", "2")])
def test_a_withdrawal_is_a_way_out_and_can_be_undone(org, subject):
    org.pooled([A])
    org.votes("ann", {A: 1})
    org.topics("1", "2")
    org.run("late", {"2": [B]})
    org("pool", "--depth", 1)
    refusal = org.refusal()
    org("withdraw", *subject)
    assert org.qrels() == {A: 1}
    org("restore", *subject)
    assert org.refusal() == refusal


def test_withdrawn_votes_stop_counting_until_restored(org):
    org.pooled([A])
    org.votes("ann", {A: 1})
    org.votes("bo", {A: 0})
    org("withdraw", "assessor", "ann")
    assert org.qrels() == {A: 0}
    org("restore", "assessor", "ANN")
    assert org.disputed() == [A]


def test_changing_imported_answers_needs_replace(org):
    org.pooled([A, B])
    org.votes("ann", {A: 2, B: 1}, "--relevant-from", 2)
    org.votes("Ann", {A: 2, B: 1}, status=1)
    assert org.qrels() == {A: 1, B: 0}
    org.votes("Ann", {A: 2, B: 1}, "--replace")
    assert org.qrels() == {A: 1, B: 1}


def test_only_a_substantive_rewording_reopens_votes_and_rulings(org):
    org.pooled([A, B])
    say(org.desk("ann"), {A: "yes"})
    org("rule", "1", B, "no", "--lead", "lead")
    assert "--cosmetic" in org.topics("1", title="Linux", status=1).stderr
    org.topics("1", title="Linux", flags=["--cosmetic"])
    assert org.qrels() == {A: 1, B: 0}
    org.topics("1", title="unix", flags=["--substantive"])
    org.topics("1", title="Unix", flags=["--cosmetic"])
    assert org.draft() == {}
    assert states(org.desk("ann")) == {A: "open", B: "open"}
    (said,) = org.json("why", "1", A)["history"]
    assert said["discounted"] == "before a substantive rewording"


def test_certain_copies_are_judged_once_and_listed_where_pooled_or_retrieved(org):
    twin, deep, unretrieved = A + "index.html", "http://www.a.test/", A + "default.asp"
    same_body, same_family, moved = B, A + "index.php", C
    pages = dict.fromkeys([A, twin, deep, unretrieved, same_body], TEXT) | {same_family: TEXT * 2}
    org.collection(pages, redirects={moved: A})
    org.topics("1")
    org.run("x", {"1": [twin, A, moved, same_body, same_family, deep]})
    org("pool", "--depth", 5)
    assert len(finish(org.desk("ann"), lambda topic, doc: doc == A)) == 3
    assert org.qrels() == {A: 1, twin: 1, moved: 1, deep: 1, same_body: 0, same_family: 0}
    (run,) = org.json("score")["runs"]
    assert (run["P@10"], run["AP@10"]) == (0.1, 1)


def test_a_target_and_its_copies_are_relevant_and_other_results_are_settled(org):
    org.collection({A: TEXT, A + "index.html": TEXT, B: "Something else entirely."})
    org.topics("1", task="nav")
    org.targets({"1": A + "index.html home"})
    org.run("x", {"1": [B, A]}, task="nav")
    assert org.qrels() == {A: 1, A + "index.html": 1}
    scores = org.json("score", "--bounds")
    assert [scores["runs"][0][name] for name in ("RR", "RR(home)", "Judged@10")] == [0.5, 0.5, 1]
    assert scores["bounds"] == [{"run": "x", "score": 0.5, "low": 0.5, "high": 0.5}]


def test_a_collection_imported_last_resolves_runs_pools_and_judgments(org):
    shouted, chinese, twin = "HTTP://A.TEST:80/", B + "%E4%B8%AD.htm", A + "index.html"
    org.pooled([shouted, chinese, twin, D])
    org("assign", "ann")
    (pack,) = org.packs()
    say(org.desk("ann"), {shouted: "yes", chinese: "no"})
    notes = org.collection({A: TEXT, twin: TEXT, B + "中.htm": "other"}).stderr
    assert (
        "lacks 1 result; before, it lacked 0" in notes
        and "2 pooled or judged pages have new ids" in notes
    )
    assert org.desk("ann").resume() is None
    org("merge", pack)
    org.campaign.close_collection()
    org.campaign.index_path.unlink()
    (org.folder / "Tianwang.raw.1").unlink()
    assert org.qrels() == {A: 1, twin: 1, B + "%D6%D0.htm": 0}
    assert org.json("score")["runs"][0]["P@10"] == 0.1
    org("release", "-o", org.folder / "release")


def test_changing_a_target_needs_replace(org):
    org.topics("1", task="nav")
    org.targets({"1": A})
    path = org.write("other.txt", [f"1 {B}"])
    org("import targets", path, status=1)
    old_copy = org.write("copy.qrels", [f"1 0 {A}mirror.htm 1"])
    org("import judgments", old_copy, "--assessor", "ann")
    assert org.qrels() == {A: 1, A + "mirror.htm": 1}
    assert "reopens" in org("import targets", path, "--replace").stderr
    assert org.qrels() == {B: 1}
