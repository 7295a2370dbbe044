"""Putting the program on a stick with the packs, and finding each person's pack there."""

import os
import shutil
from types import SimpleNamespace

import pytest

from assessor import Pack
from assessor.campaign.stick import newest_packs
from assessor.support import portable as copying
from assessor.support.errors import CancelledError, InputError
from assessor.support.portable import READ_ME
from tests.portable_folder import make_portable


@pytest.fixture
def portable(tmp_path):
    return make_portable(tmp_path / "portable")


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "优盘"


@pytest.fixture
def packs(demo):
    demo.assignments.deal(["ana", "ana-2", "张三"])
    return demo.packs


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def contents_of(folder):
    files = filter(os.path.isfile, folder.rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_the_command_leaves_one_thing_to_start(assessor, demo, packs, portable, stick):
    assessor("pack", demo.path, "--assessor", "ana", "-o", stick, "--program", portable)
    assert names_in(stick) == {"Start Assessor.exe", "_assessor-windows", "ana.pack", READ_ME}
    assert (stick / "Start Assessor.exe").read_text() == "window"
    assert contents_of(stick / "_assessor-windows") == contents_of(portable / "_assessor-windows")
    text = (stick / READ_ME).read_text("utf-8-sig")
    assert text.count("Start Assessor.exe") == 3
    assert all(words in text for words in ("Double-click", "双击", "按兩下"))


def test_one_stick_serves_two_systems_and_fills_another(packs, portable, stick, tmp_path):
    packs.write(stick, program=portable)
    packs.write(stick, program=make_portable(tmp_path / "other", "linux"))
    packs.write(second := tmp_path / "second", ["张三"], program=stick)
    assert names_in(second) == {
        *("Start Assessor.exe", "_assessor-windows", "Start Assessor", "_assessor-linux"),
        *("张三-3.pack", READ_ME),
    }
    assert os.access(second / "Start Assessor", os.X_OK)


def test_a_second_round_writes_only_what_differs(packs, portable, stick, monkeypatch):
    packs.write(stick, program=portable)
    copies, copy = [], shutil.copyfile
    monkeypatch.setattr(shutil, "copyfile", lambda *two: copies.append(two[0].name) or copy(*two))
    packs.write(stick, program=portable)
    packs.write(stick, program=stick)
    assert copies == []
    (stick / "_assessor-windows" / "python.dll").write_text("PYTHON")
    (stick / "_assessor-windows" / "of an older version.dll").touch()
    (stick / "_assessor-windows" / "ana.handin").touch()
    packs.write(stick, program=portable)
    assert copies == ["python.dll", "assessor-window.exe"]
    assert names_in(stick / "_assessor-windows") == {"python.dll", "Qt", "ana.handin"}


def test_half_a_program_cannot_be_started(packs, portable, stick):
    def cancel(stage, done, _total):
        if stage == "Copying the program" and done:
            raise CancelledError

    packs.write(stick, ["ana"], program=portable)
    for file in (portable / "_assessor-windows").rglob("*.dll"):
        file.write_text("newer")
    with pytest.raises(CancelledError):
        packs.write(stick, ["ana"], cancel, portable)
    assert names_in(stick) == {"_assessor-windows", "ana.pack", READ_ME}
    assert packs.write(stick, ["ana"], program=portable) == [stick / "ana-2.pack"]
    assert contents_of(stick / "_assessor-windows") == contents_of(portable / "_assessor-windows")


def test_a_full_stick_is_refused_before_anything_is_written(packs, portable, stick, monkeypatch):
    monkeypatch.setattr(copying.shutil, "disk_usage", lambda _path: SimpleNamespace(free=10))
    with pytest.raises(InputError, match="needs 1 MB here, and only 0 MB"):
        packs.write(stick, program=portable)
    assert not stick.exists()


def test_a_wrong_folder_is_refused(packs, portable, stick):
    with pytest.raises(InputError, match="not a portable folder"):
        packs.write(stick, program=portable.parent)
    with pytest.raises(InputError, match="part of the program"):
        packs.write(portable / "_assessor-windows" / "Qt", program=portable)
    with pytest.raises(InputError, match="part of the program"):
        packs.write(stick, program=make_portable(stick / "_assessor-windows"))


def test_the_whole_stick_can_be_merged(demo, packs, portable, stick):
    with Pack(packs.write(stick, program=portable)[0]) as pack:
        pack.hand_in(stick)
    report = demo.judgments.merge([stick])
    assert (len(report.merged), report.refusals) == (4, [])


def test_each_person_goes_on_with_their_last_pack(packs, stick):
    for _round in range(10):
        packs.write(stick, ["张三"])
    packs.write(stick, ["ana-2"])
    packs.write(stick, ["ana"])
    shutil.copy(stick / "张三-10.pack", stick / "张三-10 - 副本.pack")
    (stick / "._ana.pack").write_text("left by a Mac")
    (stick / "张三.pack").touch()
    assert [(pack.owner, pack.path.name) for pack in newest_packs(stick)] == [
        ("ana", "ana.pack"),
        ("ana-2", "ana-2.pack"),
        ("张三", "张三-10.pack"),
    ]


def test_an_unreadable_pack_is_listed_so_that_no_other_opens_unasked(packs, stick):
    packs.write(stick, ["ana"])
    (stick / "ben.PACK").write_text("cut short")
    assert [pack.owner for pack in newest_packs(stick)] == ["ana", ""]
