import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from assessor import Campaign
from assessor.store.hand_in import HandIn, read_hand_in, write_hand_in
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
    with Campaign(shutil.copyfile(original, copy)) as campaign:
        for batch in batches:
            assert campaign.judgments.merge(batch).refusals == []
        (state,) = campaign.judgments.states()
        return campaign.qrels.make(draft=True).data, state.disputed, state.open_pairs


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
        (lambda p: edit(p, "UPDATE events SET answer = 0"), "damaged"),
        (lambda p: edit(p, "DROP TABLE events"), "damaged"),
        (lambda p: p.unlink() or write_hand_in(HandIn("other", "ann", []), p), "another"),
    ],
)
def test_a_bad_file_is_refused_and_does_not_stop_a_good_one(org, pack, spoil, message):
    good, bad = org.folder / "good.handin", org.folder / "bad.handin"
    pack.hand_in(good)
    say(pack.desk(), {B: "yes"})
    pack.hand_in(bad)
    spoil(bad)
    refusal = org("merge", bad, good, status=1).stderr
    assert "bad.handin" in refusal and message in refusal
    assert org.draft() == {A: 1}


def forged(org, pack, name="ann", **fields):
    (event,) = read_hand_in(pack.path, org.campaign.id).events
    events = [replace(event, **{"assessor": name, "id": "0" * 24} | fields)]
    write_hand_in(HandIn(org.campaign.id, name, events), org.folder / "forged.handin")
    return org.folder / "forged.handin"


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "\x1b[2J"},
        {"name": " "},
        {"doc": B, "answer": 3},
        {"doc": B, "task": "unheard-of"},
    ],
)
def test_a_hand_in_with_unsound_fields_is_refused_alone(org, pack, fields):
    assert "forged.handin" in org("merge", forged(org, pack, **fields), pack.path, status=1).stderr
    assert org.draft() == {A: 1}


def test_two_events_with_one_id_and_different_contents_are_damage(org, pack):
    org("merge", pack.path)
    (event,) = read_hand_in(pack.path, org.campaign.id).events
    assert "damaged" in org("merge", forged(org, pack, id=event.id, doc=B), status=1).stderr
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
    say(pack.desk(), {B: "no"})
    assert len(read_hand_in(pack.hand_in(path), org.campaign.id).events) == 2
    for precious in (path, pack.path, stale, org.campaign.path, org.folder / "only.txt"):
        before = precious.read_bytes()
        org.assessor("hand-in", stale, "-o", precious, status=1)
        assert precious.read_bytes() == before


def restore(org):
    org.campaign.close()
    return org("backups", "--restore", "1", "--keep-judgments").stdout


def test_imported_judgments_keep_their_pages_through_a_restore(org):
    org.collection([A, B])
    org.pooled([A, B])
    org.campaign.backups.make()
    org.votes("ann", {"http://A.test": 1, B: 0})
    restore(org)
    assert org.qrels() == {A: 1, B: 0}


def test_answers_wait_for_the_target_that_a_restore_took_back(org):
    org.topics("1", task="nav")
    org.targets({"1": A})
    org.campaign.backups.make()
    change = "import targets", org.write("other.txt", [f"1 {C}"]), "--replace"
    org(*change)
    org.votes("ann", {B: 1}, task="nav")
    assert "Make that change again" in restore(org)
    assert org.draft() == {A: 1}
    org(*change)
    org("merge", *org.folder.glob("*.backups/*restore.campaign"))
    assert org.draft() == {B: 1, C: 1}
