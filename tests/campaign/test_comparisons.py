"""One page earns credit once, under however many URLs and in whatever order they were judged."""

import shutil

import pytest
from msgspec.structs import replace

from tests.builders import A, B, C, D, finish, opened, say

TEXT = "Linux kernels, drivers and distributions are all explained on this rather wordy page. " * 2
OTHER = "Quite another subject fills this one, namely the brewing of green and black tea. " * 2
URLS = [A + "linux/", A + "linux", A + "Linux/", B + "mirror/"]


def precision(org):
    return org.json("score", "--task", "td")["runs"][0]["P@10"]


def pairs(org):
    found = org.json("compare", "--task", "td")["pairs"]
    return [(pair["upper"], pair["lower"], pair["kind"]) for pair in found]


def compare(org, *arguments, status=0):
    return org("compare", "1", *arguments, "--lead", "lead", status=status)


def test_one_page_under_four_urls_earns_one_credit(org):
    org.collection({url: f"{TEXT} {n}" for n, url in enumerate(URLS)})
    org.pooled(URLS)
    for name, url in zip(("ann", "bo", "cy", "di"), URLS, strict=True):
        org.votes(name, {url: 1})
    assert precision(org) == 0.1 and "3 pairs" in org.refusal()
    assert len(pairs(org)) == 3
    while waiting := pairs(org):
        compare(org, *waiting[0][:2], "same")
    assert (org.qrels(), precision(org)) == (dict.fromkeys(URLS, 1), 0.1)
    assert org.campaign.qrels.read() == {"1": {A + "linux": 1}}


def test_look_alikes_that_differ_from_the_first_are_still_compared_with_each_other(org):
    org.collection(dict.fromkeys([A, B, C], TEXT))
    org.pooled([A, B, C])
    org.votes("ann", dict.fromkeys([A, B, C], 1))
    compare(org, A, B, "different")
    compare(org, A, C, "different")
    assert (pairs(org), precision(org)) == ([(B, C, "look-alike")], 0.2)


def test_the_real_near_copy_judged_in_a_later_round_earns_nothing(chinese_web, org):
    first, second = "http://www.ccepcd.com/index.htm", "http://www.ccepcd.com/default.htm"
    org.run("aaa", {"1": [first, second]})
    for depth in (1, 2):
        org("pool", "--task", "td", "--run", "aaa", "--depth", depth)
        finish(org.desk(f"person {depth}"), lambda topic, doc: True)
    assert pairs(org) == [(first, second, "look-alike")]
    scores = org.json("score", "--task", "td")["runs"]
    assert next(run["P@10"] for run in scores if run["run"] == "aaa") == 0.1


@pytest.fixture
def twins(org):
    org.collection({A: TEXT, B: TEXT + " 2004", C: OTHER, C + "tea/": "Only about oolong leaves."})
    org.pooled([A, B, C, C + "tea/", D])
    org.votes("ann", {A: 1, B: 1, C: 0, C + "tea/": 0})
    return org


@pytest.mark.parametrize(
    ("decision", "qrels", "score"),
    [
        ("same", (1, 1), 0.1),
        ("different", (1, 1), 0.2),
        ("first", (1, 0), 0.1),
        ("second", (0, 1), 0.1),
    ],
)
def test_each_decision_settles_a_pair(twins, decision, qrels, score):
    assert pairs(twins) == [(A, B, "look-alike")]
    compare(twins, A, B, decision)
    assert ((twins.qrels()[A], twins.qrels()[B]), precision(twins)) == (qrels, score)


def test_a_decision_can_be_changed_and_falls_with_its_lead(twins):
    compare(twins, A, B, "different")
    compare(twins, B, A, "same")
    assert (precision(twins), list(twins.campaign.comparisons.settled().values())) == (
        0.1,
        ["same"],
    )
    twins("withdraw", "assessor", "lead")
    assert len(pairs(twins)) == 1


def test_only_two_positives_can_be_compared(twins):
    assert "not two relevant" in compare(twins, A, C, "same", status=1).stderr


def test_a_positive_beneath_another_waits_for_the_lead(twins):
    twins.votes("ann", {B: 0, C: 1, C + "tea/": 1}, "--replace")
    assert pairs(twins) == [(C, C + "tea/", "nested")]
    assert "1 pair" in twins.refusal()
    assert "beneath" in twins("rule", "1", C + "tea/", "yes", "--lead", "lead").stderr
    assert (sum(twins.qrels().values()), precision(twins)) == (3, 0.3)


def test_a_page_that_only_forwards_to_a_positive_is_its_look_alike(org):
    org.collection({A: TEXT, B: f'<meta http-equiv="refresh" content="0;url={A}">'})
    org.pooled([A, B])
    org.votes("ann", {A: 1, B: 1})
    assert pairs(org) == [(A, B, "look-alike")]


def test_look_alikes_are_remembered_while_the_collection_is_away(twins):
    (twins.folder / "Tianwang.raw.1").unlink()
    assert pairs(twins) == [(A, B, "look-alike")]


@pytest.fixture
def away(org):
    """Merge two positives while the collection is away. Return where it lies."""
    org.collection({A: TEXT, B: TEXT})
    org.pooled([A, B])
    org("assign", "ann")
    (path,) = org.packs()
    with opened(path) as pack:
        say(pack.desk(), {A: "yes", B: "yes"})
    away = shutil.move(org.folder / "Tianwang.raw.1", org.folder / "away.raw")
    org("merge", path)
    return away


def test_a_kept_snapshot_notices_that_the_collection_is_back(org, away):
    snapshot = org.campaign.latest_snapshot()
    assert [each.kind for each in snapshot.qrels.obstacles("td")] == ["uncompared"]
    shutil.move(away, org.folder / "Tianwang.raw.1")
    assert [each.kind for each in snapshot.qrels.obstacles("td")] == ["open-pairs"]


def test_positives_merged_while_the_collection_is_away_wait_for_it(org, away):
    assert "collection is away" in org.refusal()
    org("import collection", away)
    assert pairs(org) == [(A, B, "look-alike")]


def test_the_lead_is_told_of_a_page_that_changed_after_it_was_judged(org):
    org.collection({A: TEXT, B: OTHER})
    org.pooled([A, B])
    desk = org.desk("ann")
    while page := desk.resume():
        desk.answer(page, 0, desk.source.page(page.item.doc).digest)
    assert f"changed since it was judged: {A}" in org.collection({A: OTHER + "!", B: OTHER}).stderr
    assert org.campaign.judgments.changed_pages() == [("1", A)]


def test_look_alikes_below_the_threshold_share_one_gain_too(org):
    graded = org.campaign.tasks.get("graded")
    org.campaign.tasks.add(replace(graded, name="sites", sites=True))
    org.collection({A: TEXT, B: TEXT, C: OTHER, C + "tea/": "Only about oolong leaves."})
    org.topics("1", task="sites")
    org.run("only", {"1": [A, B, C, C + "tea/"]}, task="sites")
    org("pool")
    org.votes("ann", {A: 1, B: 1, C: 3, C + "tea/": 1}, task="sites")
    assert [pair[2:] for pair in org.campaign.comparisons.open()] == [(A, B, "look-alike")]
    compare(org, A, B, "same")
    assert org.campaign.qrels.read() == {"1": {A: 1, C: 3, C + "tea/": 1}}
    assert org.json("status")["tasks"]["sites"]["relevant"] == 1


def test_rulings_that_confirm_copies_leave_a_graded_target_its_grade(org):
    org.campaign.tasks.add(replace(org.campaign.tasks.get("graded"), name="known", targets=True))
    org.topics("1", task="known")
    org.targets({"1": A})
    org.run("only", {"1": [B, C]}, task="known")
    org("pool", "--depth", 2)
    org("rule", "1", B, 2, "--lead", "lead")
    assert org.draft() == {A: 3, B: 3}
    org("rule", "1", C, 3, "--lead", "lead")
    assert org.qrels() == {A: 3, B: 3, C: 3}
