"""The stick, as the organizer and the assessor meet it in the window."""

import sys

import pytest
from PySide6.QtWidgets import QCheckBox

from assessor.gui.stick import ProgramField, open_own_pack
from tests.gui.user import accept
from tests.portable_folder import make_portable


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "E").mkdir()
    return tmp_path / "E"


def start(user, stick, *forms):
    """Return the name of the pack that opens."""
    user.window.close_file()
    user.will(forms=forms)
    open_own_pack(user.window, user.window.worker, stick, user.window.open_file)
    user.wait()
    return user.desk and user.desk.session.pack.path.name


def test_one_persons_stick_opens_their_last_pack_unasked(user, demo, stick):
    assert start(user, stick) is None
    demo.assignments.deal(["ana"])
    demo.packs.write(stick)
    demo.packs.write(stick)
    assert start(user, stick) == "ana-2.pack"


def test_a_shared_stick_asks_and_suggests_who_was_here_last(user, demo, stick):
    def choose_the_second(form):
        names = [form.names.item(row).text() for row in range(form.names.count())]
        assert names == ["ana", "张三"]
        form.names.setCurrentRow(1)

    demo.assignments.deal(["ana", "张三"])
    demo.packs.write(stick)
    assert start(user, stick, accept) is None
    assert start(user, stick, choose_the_second) == "张三.pack"
    user.window.close_file()
    assert start(user, stick.rename(stick.with_name("F")), accept) == "张三.pack"


def test_the_organizer_chooses_a_portable_folder_once(user, demo, stick, tmp_path):
    def tick(portable, then):
        def fill(form):
            user.will(portable)
            form.findChild(ProgramField).findChild(QCheckBox).click()
            user.will(then)

        return fill

    demo.assignments.deal(["ana"])
    user.open(demo.path)
    user.go_to("Assessors")
    user.click("Write packs…", forms=[tick(tmp_path, stick)])
    assert "not a portable folder" in user.messages[0]
    assert not (stick / "Start Assessor.exe").exists()
    user.click("Write packs…", forms=[tick(make_portable(tmp_path / "portable"), stick)])
    user.click("Write packs…", forms=[tick("never asked for", tmp_path / "F")])
    assert (stick / "Start Assessor.exe").exists()
    assert (tmp_path / "F" / "Start Assessor.exe").exists()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has a disk image instead")
def test_the_portable_program_offers_itself(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(make_portable(tmp_path) / "assessor.exe"))
    field = ProgramField()
    assert field.folder is None
    field.findChild(QCheckBox).click()
    assert field.folder == tmp_path
