"""Damage is named with its file, and costs only the damaged events."""

import json
from pathlib import Path

import pytest

from assessor import Backups, Campaign, Pack
from assessor.store.checksums import refresh_checksums
from assessor.store.kinds import PACK
from assessor.support.errors import DamagedFileError
from tests.builders import A, B, C, finish, say, states
from tests.store.files import contents, flipped, run_sql


@pytest.fixture
def pack(org):
    """Ana has said yes to A, and no to B and C. Nothing is merged."""
    org.collection([A, B, C])
    org.pooled([A, B, C])
    org("assign", "ana")
    (path,) = org.packs()
    with Pack(path) as opened:
        say(opened.desk(), {A: "yes", B: "no", C: "no"})
    return path


def flip_in(path, text, offset=0):
    """Flip a bit in each place where a text is stored."""
    data = path.read_bytes()
    assert text in data
    path.write_bytes(data.replace(text, flipped(text, offset)))


def spoil_answer(path, doc):
    """Flip a bit in the URL of a page's latest answer, which its event's id follows."""
    with Pack(path) as opened:
        events = [event for event in opened.desk().log.own_events if event.doc == doc]
    flip_in(path, f"{doc}{max(events, key=lambda e: e.action).id}".encode(), len("http://"))


def test_a_flipped_bit_in_an_answer_is_named_and_the_others_are_handed_in(org, pack):
    intact = org.folder / "intact.handin"
    org.assessor("hand-in", pack, "-o", intact)
    spoil_answer(pack, B)
    before = pack.read_bytes()
    said = org.assessor("hand-in", pack, "-o", org.folder, status=1).stderr
    assert f"{pack}: 1 judgment is damaged" in said
    org("merge", org.folder / "ana.handin")
    assert org.draft() == {A: 1, C: 0} and "not final" in org.refusal()
    assert f"{pack}: 1 judgment is damaged" in org("merge", pack, status=1).stderr
    assert org.json("merge", intact)["merged"][0]["new"] == 1
    assert org.qrels() == {A: 1, B: 0, C: 0} and pack.read_bytes() == before


def test_an_answer_that_was_changed_does_not_return_when_the_change_is_lost(org, pack):
    with Pack(pack) as opened:
        say(opened.desk(), {A: "no"})
        intact = opened.hand_in(org.folder)
    spoil_answer(pack, A)
    org("merge", pack, status=1)
    assert org.draft() == {B: 0, C: 0}
    org("merge", intact)
    assert org.qrels() == {A: 0, B: 0, C: 0}


def test_the_desk_asks_again_for_a_damaged_answer_and_keeps_the_damaged_pack(org, pack):
    spoil_answer(pack, B)
    damaged = pack.read_bytes()
    with Pack(pack) as opened:
        desk = opened.desk()
        assert "1 judgment" in opened.damage and desk.source.page(B)
        assert finish(desk) == {("1", B): 0}
    org("merge", pack)
    assert org.qrels() == {A: 1, B: 0, C: 0}
    assert Path(f"{pack}.damaged").read_bytes() == damaged


def test_a_pack_whose_list_of_pages_is_damaged_still_gives_its_answers(org, pack):
    flip_in(pack, b'"title":"linux"', 10)
    with pytest.raises(DamagedFileError, match="carry your answers over"):
        Pack(pack)
    (fresh,) = org.packs()
    with Pack(fresh) as opened:
        assert opened.carry_over(opened.left_behind()) == 3
        assert states(opened.desk()) == {A: "yes", B: "no", C: "no"}
    assert "judgments are sound" in org("merge", pack, status=1).stderr
    assert org.qrels() == {A: 1, B: 0, C: 0}


def test_a_damaged_page_is_never_shown(pack):
    run_sql(pack, "UPDATE blocks SET checksum = checksum + 1")
    with Pack(pack) as opened:
        assert opened.desk().source.readable_page(A) is None


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(path.read_bytes().replace(b"wording IN", b"word\xe9ng IN")),
        lambda path: run_sql(path, "DROP TABLE meta; CREATE VIEW meta AS SELECT abs(1 << 63)"),
    ],
    ids=["bit in the schema", "view"],
)
def test_one_bad_file_among_good_ones_is_refused_alone(org, pack, spoil):
    bad = org.folder / "a.pack"
    bad.write_bytes(pack.read_bytes())
    spoil(bad)
    with Pack(pack) as opened:
        assert opened.left_behind() == {}
    report = json.loads(org("merge", org.folder, "--json", status=1).stdout)
    assert [str(bad) in refusal for refusal in report["refused"]] == [True]
    assert org.qrels() == {A: 1, B: 0, C: 0}


def test_two_events_with_one_id_and_different_contents_are_damage(org, pack):
    org("merge", pack)
    run_sql(pack, "UPDATE events SET answer = 1")
    with Pack(pack) as opened:
        assert "2 judgments" in opened.damage
    with PACK.open(pack) as db, db.atomic():
        refresh_checksums(db)
    assert "2 answers are damaged" in org("merge", pack, status=1).stderr
    assert org.qrels() == {A: 1, B: 0, C: 0}


def test_repair_drops_only_the_damaged_events_and_a_merge_brings_them_back(org, pack):
    org("merge", pack)
    assert "needs no repair" in org("repair", status=1).stderr
    org.campaign.close()
    run_sql(path := org.campaign.path, f"UPDATE events SET answer = 1 WHERE doc = '{B}'")
    damaged = path.read_bytes()
    assert "test.backups" in org("status", status=1).stderr
    assert "1 judgment is damaged" in org("repair").stdout
    assert org.draft() == {A: 1, C: 0} and Backups(path).all()[0].path.read_bytes() == damaged
    org("merge", pack)
    assert org.qrels() == {A: 1, B: 0, C: 0}


def test_repair_refuses_a_campaign_whose_runs_are_damaged(org, pack):
    org.campaign.close()
    run_sql(org.campaign.path, "UPDATE rankings SET indexes = zeroblob(12)")
    before = contents(org.folder)
    assert "More than its judgments" in org("repair", status=1).stderr
    assert contents(org.folder) == before
    with pytest.raises(DamagedFileError):
        Campaign(org.campaign.path)
