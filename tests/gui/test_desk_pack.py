"""What only a pack's desk does: handing in, carrying over, and noticing a replaced file."""

import shutil

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox

from assessor import Pack
from tests.gui.sites import pool_pages
from tests.gui.user import buttons_in

PAGES = {f"http://www.s{n}.test/": f"第{n}页" for n in range(4)}


@pytest.fixture
def pack(campaign, tmp_path):
    pool_pages(campaign, PAGES)
    campaign.assignments.deal(["ann"])
    return campaign.packs.write(tmp_path / "packs")[0]


def done(user):
    return user.desk.flow.desk.progress()[0]


def test_new_answers_are_counted_until_they_are_handed_in(user, campaign, pack, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    user.open(pack)
    user.press("Return", "0", "1")
    user.click("Hand in 2 new answers…", pack.with_suffix(".handin"))
    assert opened == [pack.parent.as_posix()]
    assert buttons_in(user.window, "Hand in…")
    assert (user.desk.may_close(), user.messages) == (True, [])
    campaign.judgments.merge([pack.with_suffix(".handin")])
    assert len(campaign.qrels.make("td", draft=True).lines) == 2


def test_an_answer_that_is_undone_counts_only_if_it_was_handed_in(pack, tmp_path):
    with Pack(pack) as opened:
        desk, counts = opened.desk(), []
        first, *others = desk.upcoming(None)
        for step in (
            lambda: desk.answer(first, 1),
            lambda: desk.answer_all(others, 0),
            desk.undo,
            lambda: opened.hand_in(tmp_path),
            desk.undo,
            desk.redo,
            lambda: desk.answer(first, 0),
            desk.undo,
            desk.undo,
        ):
            step()
            counts.append(opened.answers_not_handed_in)
    assert counts == [1, 4, 1, 0, 1, 0, 1, 0, 1]
    with Pack(pack) as reopened:
        assert reopened.answers_not_handed_in == 1


@pytest.mark.parametrize(
    ("choice", "closes", "hands_in"),
    [("Hand in…", True, True), ("Hand in another time", True, False), ("Cancel", False, False)],
)
def test_closing_reminds_of_answers_not_handed_in(
    user, pack, monkeypatch, choice, closes, hands_in
):
    def answer(box):
        assert box.text().startswith("1 answer is stored in the pack")
        next(each for each in box.buttons() if each.text().replace("&", "") == choice).click()

    user.open(pack)
    user.press("Return", "0")
    user.will(pack.with_suffix(".handin"))
    with monkeypatch.context() as patch:
        patch.setattr(QMessageBox, "exec", answer)
        assert user.window.close() == closes
    assert pack.with_suffix(".handin").exists() == hands_in


def test_an_older_pack_copied_over_the_open_one_loses_nothing(user, pack, tmp_path):
    older = shutil.copy(pack, tmp_path / "older")
    user.open(pack)
    user.press("Return", "0", "0")
    shutil.copyfile(older, pack)
    user.press("1")
    assert "2 answers were put back" in user.messages[0]
    assert done(user) == 2
    user.press("Return", "0")
    with Pack(pack) as reread:
        assert reread.answers_not_handed_in == 3


def test_answers_are_carried_over_from_an_earlier_pack(user, campaign, pack):
    user.open(pack)
    user.press("Return", "0")
    user.open(campaign.packs.write(pack.parent)[0])
    assert done(user) == 0
    assert f"{pack.name} holds answers of yours" in user.text
    user.press("Ctrl+B")
    assert done(user) == 1


def test_a_lead_sees_the_votes_without_names_and_rules_with_a_reason(user, campaign, tmp_path):
    pool_pages(campaign, PAGES)
    for name, grade in (("ann", 1), ("bob", 0)):
        desk = campaign.judgments.desk(name)
        page = next(each for each in desk.upcoming(None) if each.item.doc == min(PAGES))
        desk.write_note(page, f"<i>{grade}")
        desk.answer(page, grade)
    user.open(campaign.packs.write_for_lead(tmp_path / "packs", "lee"))
    assert {"#1", "#2", "<i>0", "<i>1"} <= set(user.text.split("\n"))
    assert "bob" not in user.text
    user.press("Ctrl+I")
    assert "bob" in user.text
    user.press("Ctrl+N", "4", "2", "Return", "1")
    rulings = user.desk.flow.desk.log.of_work("td", "1", "lee", "ruling")
    assert [(event.answer, event.note) for event in rulings] == [(1, "42")]
