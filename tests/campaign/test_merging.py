import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from assessor.campaign.campaign import Campaign
from assessor.campaign.merging import merge
from assessor.campaign.qrels import make_qrels
from assessor.campaign.standing import read_standings
from assessor.judging.events import Answer
from assessor.judging.handin import HandIn, write_hand_in
from tests.builders import A, B, C, key_resource, opened, say

PAGES = [A, A + "x/", A + "x/1.htm", A + "2.htm", B, B + "1.htm", C]


def judge_at_random(desk, dice):
    for _step in range(dice.randint(1, 5)):
        doc, other = dice.sample(PAGES, 2)
        match dice.choice(["answer", "answer", "answer", "settle", "copy", "undo", "redo"]):
            case "answer":
                say(desk, {doc: dice.choice(["yes", "no", "no", "later", "cannot-view"])})
            case "settle":
                key_resource(desk, doc)
            case "copy":
                key_resource(desk, doc, copies=[other])
            case step:
                getattr(desk, step)()


def outcome(original, copy, batches):
    with closing(Campaign(shutil.copyfile(original, copy))) as campaign:
        for batch in batches:
            assert merge(campaign, batch).refusals == []
        (standing,) = read_standings(campaign, "td")
        return make_qrels(campaign, "td", draft=True).data, standing.disputed


@pytest.mark.parametrize("seed", range(12))
def test_any_order_and_repetition_of_hand_ins_gives_the_same_result(org, monkeypatch, seed):
    dice = random.Random(seed)
    monkeypatch.setattr("assessor.judging.desk.now", lambda: f"{dice.randint(1970, 2099)}-01-01")
    org.pooled(PAGES)
    org("assign", "ann", "bo", "--overlap", 1)
    laptops, hand_ins = org.packs(), []
    for sitting in range(9):
        laptop = dice.choice(laptops)
        if sitting % 3 == 2:
            laptops.append(laptop := shutil.copyfile(laptop, org.folder / f"fork{sitting}.pack"))
        with opened(laptop) as pack:
            judge_at_random(pack.desk(), dice)
            hand_ins.append(org.folder / f"{sitting}.handin")
            pack.hand_in(hand_ins[-1])
    expected = outcome(org.campaign.path, org.folder / "whole.campaign", [laptops])
    assert any(expected)
    for trial in range(3):
        files = hand_ins + dice.choices(hand_ins + laptops, k=4)
        dice.shuffle(files)
        batches = [files[:1], files[1:4], files[4:]]
        assert outcome(org.campaign.path, org.folder / f"{trial}.campaign", batches) == expected


@pytest.fixture
def pack(org):
    org.pooled([A, B])
    org("assign", "ann")
    (path,) = org.packs()
    with opened(path) as judged:
        say(judged.desk(), {A: "yes"})
        yield judged


def test_merging_backs_up_first_and_a_repeat_changes_nothing(org, pack):
    report = org.json("merge", pack.path)
    assert [(each["assessor"], each["new"]) for each in report["merged"]] == [("ann", 1)]
    assert org.assessor("export", "qrels", report["backup"], "--draft").stdout == ""
    before = org.campaign.path.read_bytes()
    assert org.json("merge", pack.path)["merged"][0]["new"] == 0
    assert org.campaign.path.read_bytes() == before


def test_a_pack_used_on_two_laptops_sends_its_conflicts_to_the_lead(org, pack):
    with opened(shutil.copyfile(pack.path, org.folder / "fork.pack")) as fork:
        say(fork.desk(), {A: "no", B: "yes"})
    say(pack.desk(), {B: "no"})
    org("merge", pack.path, fork.path)
    assert (org.draft(), org.disputed()) == ({A: 0}, [B])
    assert org.lead_desk().resume().item.doc == B


def edit(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: p.write_bytes(p.read_bytes()[:-1]), "cut short"),
        (lambda p: p.write_bytes(p.read_bytes()[:5000]), "cut short"),
        (lambda p: p.write_bytes(b""), "not a hand-in"),
        (lambda p: edit(p, "UPDATE events SET answer = 'no'"), "damaged"),
        (lambda p: edit(p, "DROP TABLE events"), "damaged"),
        (lambda p: edit(p, "UPDATE meta SET value = 'x' WHERE key = 'campaign'"), "another"),
        (lambda p: edit(p, "PRAGMA user_version = 2"), "newer"),
    ],
)
def test_a_bad_file_is_refused_whole_and_does_not_stop_a_good_one(org, pack, spoil, message):
    good, bad = org.folder / "good.handin", org.folder / "bad.handin"
    pack.hand_in(good)
    say(pack.desk(), {B: "yes"})
    pack.hand_in(bad)
    spoil(bad)
    refusal = org("merge", bad, good, status=1).stderr
    assert "bad.handin" in refusal and message in refusal
    assert org.draft() == {A: 1}


def forged(org, pack, name="ann", **fields):
    (event,) = pack.log.select()
    events = [event._replace(assessor=name, id="0" * 24, **fields)]
    write_hand_in(HandIn(org.campaign.id, name, events), org.folder / "forged.handin")
    return org.folder / "forged.handin"


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "\x1b[2J"},
        {"name": " "},
        {"doc": f"{B} 1\n1 0 {C}"},
        {"answer": "perhaps"},
        {"seconds": float("inf")},
    ],
)
def test_a_hand_in_with_unsound_fields_is_refused_alone(org, pack, fields):
    assert "forged.handin" in org("merge", forged(org, pack, **fields), pack.path, status=1).stderr
    assert org.draft() == {A: 1}


def test_another_spelling_of_a_name_is_not_a_second_voter(org, pack):
    org("merge", forged(org, pack, "ANN"), pack.path)
    org.votes("bo", {A: 0})
    assert org.disputed() == [A]
    assert [person["name"] for person in org.json("status")["assessors"]] == ["ann", "bo"]


def test_a_hand_in_replaces_only_one_that_it_covers(org, pack):
    path = org.folder / "ann.handin"
    stale = shutil.copyfile(pack.path, org.folder / "stale.pack")
    pack.hand_in(path)
    say(pack.desk(), {B: Answer.NO})
    assert pack.hand_in(path) == 2
    for precious in (path, pack.path, stale, org.campaign.path, org.folder / "only.txt"):
        before = precious.read_bytes()
        org.assessor("hand-in", stale, "-o", precious, status=1)
        assert precious.read_bytes() == before
