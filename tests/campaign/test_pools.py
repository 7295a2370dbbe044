import json

import pytest

from assessor.campaign import target_copies
from tests.builders import A, B, C, D

TEXT = "A page with enough words on it to be more than an empty one. " * 3


def results(real_data, task):
    for path in (real_data / "chinese-web" / "runs" / task).iterdir():
        for line in path.read_bytes().splitlines():
            topic, rank, _score, url = line.split(maxsplit=3)
            doc = "".join(chr(byte) if 32 < byte < 127 else f"%{byte:02X}" for byte in url)
            yield topic.decode(), int(rank), doc


def test_the_depth_10_pool_equals_an_independent_one(chinese_web, real_data, org):
    expected = {(topic, doc) for topic, rank, doc in results(real_data, "td") if rank <= 10}
    assert org.json("pool", "--task", "td", "--dry-run")["added"] == len(expected)
    assert org.pool() == set()
    org("pool", "--task", "td")
    assert org.pool() == expected


def test_the_navigation_pool_is_small_and_offers_near_copies(chinese_web, real_data, org):
    org("pool", "--task", "nav")
    retrieved = {(topic, doc) for topic, _rank, doc in results(real_data, "nav")}
    assert len(org.pool("nav")) < len({doc for _topic, doc in retrieved}) / 10
    offered = {s.topic.id: s.members for s in chinese_web.judgments.states("nav")}
    assert "http://www.ccepcd.com/default.htm" in offered["3"]
    assert "http://ydqd.vasari.now.cc/index.asp.htm" in offered["6"]


def test_a_target_pools_only_what_several_teams_ranked_first(org):
    org.topics("1", "2", task="nav")
    org.targets({"1": A})
    for name, team, first in (("w", "t1", B), ("x", "t2", B), ("y", "t3", C), ("z", "t3", C)):
        org.run(name, {"1": [first, A, D], "2": [D]}, "--team", team, task="nav")
    org("pool")
    assert org.pool("nav") == {("1", B), ("2", D)}
    org("pool", "--depth", 3)
    assert org.pool("nav") == {("1", A), ("1", B), ("1", C), ("1", D), ("2", D)}
    assert A not in org.desk("ann").topics[0].positions


def test_budgeted_rounds_add_to_the_pool_and_follow_the_verdicts(org):
    org.topics("1")
    for name, site in (("x", A), ("y", B)):
        org.run(name, {"1": [f"{site}{n}" for n in range(9)]})
    org("pool", "--strategy", "rbp", "--budget", 4)
    first = {doc for _topic, doc in org.pool()}
    assert first == {A + "0", A + "1", B + "0", B + "1"}
    org.votes("ann", {doc: doc.startswith(B) for doc in first})
    org("pool", "--strategy", "maxmean", "--budget", 3)
    assert {doc for _topic, doc in org.pool()} == first | {B + "2", B + "3", B + "4"}


def test_two_runs_a_team_are_its_first_official_ones(org):
    org.topics("1")
    for team, name, doc in (("t", "z", A), ("t", "y", B), ("t", "x", C), ("u", "w", D)):
        org.run(name, {"1": [doc]}, "--team", team)
    org("run", "z", "--unofficial")
    org("pool", "--per-team", 2)
    assert org.pool() == {("1", B), ("1", C), ("1", D)}


@pytest.mark.parametrize("hours", [1, 2.5, 4])
def test_the_deepest_round_that_fits_the_hours_is_proposed(chinese_web, hours):
    chinese_web.pools.add("td", size=2)
    proposal = chinese_web.pools.deepest_within("td", hours)
    assert proposal.hours <= hours < chinese_web.pools.propose("td", size=proposal.size + 1).hours


def test_hours_that_do_not_reach_depth_1_are_refused(chinese_web, org):
    assert "Even depth 1" in org("pool", "--task", "td", "--hours", 0.01, status=1).stderr


def test_the_pool_goes_to_a_model_with_its_texts(org):
    org.collection({A: "<title>标题</title>正文", B: f'<iframe src="{C}"></iframe>', C: "framed"})
    org.pooled([A, B])
    first, second = map(json.loads, org("export pool", "--texts").stdout.splitlines())
    assert first.keys() == {"topic", "query", "id", "url", "title", "text"}
    assert (first["query"], first["id"], first["title"]) == ("linux", A, "标题")
    assert "正文" in first["text"] and "framed" in second["text"]


@pytest.fixture
def read_afresh(org, monkeypatch):
    """Give a function that runs a command as a new process would, and returns what it compared."""
    org.collection({A: TEXT, B: TEXT, C: "Nothing like it.", D: TEXT})
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.run("x", {"1": [C, B]}, task="nav")
    read, compare = [], target_copies._compare
    monkeypatch.setattr(
        target_copies, "_compare", lambda *asked: read.extend(asked[1][1:]) or compare(*asked)
    )

    def run(*command):
        target_copies._outcomes.cache_clear()
        read.clear()
        org(*command)
        return sorted(read)

    return run


def test_a_round_does_not_repeat_the_reading_of_its_preview(org, read_afresh):
    assert read_afresh("pool", "--dry-run") == sorted([B, C])
    assert read_afresh("status") == read_afresh("pool") == []
    assert org.pool("nav") == {("1", B)}


def test_pages_are_compared_again_in_another_language(org, read_afresh):
    read_afresh("pool", "--dry-run")
    org("import collection", "--language", "korean")
    assert read_afresh("pool") == sorted([B, C])


@pytest.mark.parametrize("offset", [0, 8180, 8150], ids=["header", "outcomes", "basis"])
def test_damaged_outcomes_are_worked_out_again(org, read_afresh, offset):
    read_afresh("pool", "--dry-run")
    (path,) = org.folder.glob("*.index-compared")
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.write_bytes(data)
    assert read_afresh("pool", "--dry-run") == sorted([B, C])
    read_afresh("pool", "--dry-run")
    assert read_afresh("pool") == []
    assert org.pool("nav") == {("1", B)}


def test_another_round_reads_only_what_no_round_has_compared_with_the_target(org, read_afresh):
    org("pool")
    org.run("y", {"1": [D, B, C]}, task="nav")
    next(org.folder.glob("*.index-compared")).unlink()
    read = read_afresh("pool")
    assert (org.pool("nav"), read) == ({("1", B), ("1", D)}, [B, D])
