"""A fault of the environment gives a plain message, and loses nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from assessor import Campaign, Pack
from assessor.cli.commands import cli
from assessor.formats.archives.tianwang import format_record
from assessor.store.kinds import PACK
from assessor.store.table import Meta
from assessor.support.errors import CancelledError, InputError, ReadOnlyError
from tests.builders import A, B, place, say, states

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def judged(org, monkeypatch):
    monkeypatch.setattr("assessor.support.database._LOCK_WAIT_SECONDS", 0.01)
    org.collection([A, B])
    org.pooled([A, B])
    org("assign", "ann")
    say(org.desk("ann"), {A: "yes"})


@contextmanager
def full_disk(pack):
    with files_limited_to(pack.path.stat().st_size):
        yield "disk full"


@contextmanager
def read_only(pack):
    pack._file._db.execute("PRAGMA query_only = ON")
    yield "read-only"
    pack._file._db.execute("PRAGMA query_only = OFF")


@contextmanager
def held_by_a_reader(pack):
    """The write goes through, and only its commit fails."""
    with reading(pack.path):
        yield "locked"


@contextmanager
def moved_away(pack):
    away = pack.path.rename(pack.path.with_suffix(".away"))
    yield "moved or deleted"
    away.rename(pack.path)


@pytest.mark.parametrize(
    "fault", [full_disk, read_only, held_by_a_reader, pytest.param(moved_away, marks=posix_only)]
)
def test_the_desk_does_not_advance_past_an_answer_that_was_not_stored(org, fault):
    with Pack(org.packs()[0]) as pack:
        desk = pack.desk()
        with fault(pack) as message, pytest.raises(InputError, match=message) as caught:
            desk.answer(place(desk, B), 1, note="long " * 9000)
        assert states(desk) == {A: "yes", B: "open"} and caught.value.path == pack.path
        say(desk, {B: "no"})
        with Pack(pack.path) as again:
            assert states(again.desk()) == {A: "yes", B: "no"}


@contextmanager
def reading(path):
    with closing(sqlite3.connect(path)) as other:
        other.executescript("BEGIN; SELECT * FROM events")
        yield


@contextmanager
def files_limited_to(size):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_leaves_no_half_export_or_import(org):
    org.votes("ann", {B: 0})
    output = org.write("out.txt", ["earlier"])
    big = org.write("big.txt", (f"1 0 {A}{n} 0" for n in range(3000)))
    before = {path: path.read_bytes() for path in org.folder.iterdir()}
    for limit, command, *arguments in (
        (10, "export qrels", "-o", output),
        (10, "release", "-o", org.folder / "release"),
        (9000, "pack", "-o", org.folder),
        (len(before[org.campaign.path]), "import judgments", big, "--assessor", "bo"),
    ):
        with files_limited_to(limit):
            message = org(command, *arguments, status=1).stderr
        assert "full" in message and str(org.folder) in message
        assert {path: path.read_bytes() for path in org.folder.iterdir()} == before, command


def test_a_release_while_another_program_reads_is_all_or_nothing(org):
    org.votes("ann", {B: 0})
    with reading(org.campaign.path):
        assert "locked" in org("release", "-o", org.folder / "release", status=1).stderr
    assert not (org.folder / "release").exists() and not org.campaign.file.releases.select()
    org("release", "-o", org.folder / "release")
    assert len(org.campaign.file.releases.select()) == 1


def test_a_release_fills_the_current_folder(org, monkeypatch):
    org.votes("ann", {B: 0})
    (org.folder / "here").mkdir()
    monkeypatch.chdir(org.folder / "here")
    org("release", "-o", ".")
    assert Path("td", "qrels.txt").read_text() == org("export qrels").stdout


def test_the_desk_stores_answers_all_through_a_report(org):
    desk, moments = org.desk("ann"), []

    def answer(*moment):
        moments.append(moment)
        say(desk, {B: len(moments) % 2})

    with Campaign(org.campaign.path) as other:
        other.reports.html(progress=answer)
        other.status(answer)
    assert len(moments) > 2 and org.campaign.file.events.count() == 1 + len(moments)


def test_a_pack_in_a_read_only_folder_is_read_and_judged_on_a_copy(org, monkeypatch):
    (path,) = org.packs()
    monkeypatch.setattr(os, "access", lambda place, _mode: Path(place) != org.folder.resolve())
    with Pack(path) as pack:
        with pytest.raises(ReadOnlyError, match="Copy the pack"):
            pack.desk()
        assert pack.source.page(A)
        copy = pack.copy_to(org.folder / "mine" / path.name)
    with Pack(copy) as pack:
        assert states(say(pack.desk(), {B: "no"})) == {A: "yes", B: "no"}


def test_a_hand_in_goes_into_a_folder_that_is_new(org):
    org.assessor("hand-in", org.packs()[0], "-o", f"{org.folder}/newdir/")
    assert (org.folder / "newdir" / "ann.handin").is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="needs names in bytes")
def test_a_campaign_works_in_a_folder_with_a_gbk_name(org):
    folder = org.folder / os.fsdecode("评估".encode("gbk"))
    folder.mkdir()
    for name in ("test.campaign", "Tianwang.raw.1"):
        shutil.copy(org.folder / name, folder)
    path = folder / "test.campaign"
    for arguments in (
        ("import", "collection", path, folder / "Tianwang.raw.1", "--replace"),
        ("pack", path, "-o", folder, "--json"),
        ("backups", path, "--make", "--json"),
        ("hand-in", folder / "ann.pack", "-o", folder),
        ("merge", path, folder),
        ("export", "qrels", path, "--draft", "-o", folder / "qrels"),
    ):
        subprocess.run([sys.executable, "-m", "assessor", *arguments], check=True)
    assert (folder / "qrels").read_text() == f"1 0 {A} 1\n"


def test_a_cancelled_collection_import_leaves_a_collection_that_works(org):
    more, reply = org.folder / "Tianwang.raw.2", b"HTTP/1.1 200 OK\r\n\r\n<p>More"
    more.write_bytes(format_record(f"{A}more".encode(), reply, "Mon, 18 Oct 2004 08:00:00 GMT"))
    for moment in count():
        calls = count()

        def cancel(*_progress, moment=moment, calls=calls):
            if next(calls) == moment:
                raise CancelledError

        try:
            org.campaign.imports.collection([more], progress=cancel)
            break
        except CancelledError:
            with Campaign(org.campaign.path) as campaign:
                assert campaign.collection.page(A)
                assert campaign.collection.size == campaign.page_count
    assert moment > 1 and org.campaign.page_count == 3


def test_a_locked_campaign_says_so(org):
    with closing(sqlite3.connect(org.campaign.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in org("status", status=1).stderr


def test_a_read_only_campaign_can_be_read_but_not_changed(org):
    org.campaign.path.chmod(0o444)
    with suppress(PermissionError), org.campaign.path.open("r+b"):
        pytest.skip("root may write anything, also through Wine")
    assert org.draft() == {A: 1}
    assert "read-only" in org.votes("bo", {B: 0}, status=1).stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-100], "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:100] + bytes(len(data) - 100), "damaged"),
        (lambda data: data.replace(b"linux", b"li\xffux"), "damaged"),
        (lambda data: data.replace(b"create_tables", b"create_tablet"), "damaged"),
        (lambda data: data[:68] + b"else" + data[72:], "not a campaign"),
        (lambda data: b"1 0 doc 1\n", "not a campaign"),
        (lambda data: b"", "not a campaign"),
    ],
)
def test_a_spoilt_or_foreign_file_is_named_as_such_and_left_alone(org, spoil, message):
    path, data = org.folder / "spoilt.campaign", spoil(org.campaign.path.read_bytes())
    path.write_bytes(data)
    assert message in org.assessor("status", path, status=1).stderr
    assert path.read_bytes() == data


def test_a_wiped_block_anywhere_gives_a_message_or_the_right_qrels(org):
    data, path = org.campaign.path.read_bytes(), org.folder / "spoilt.campaign"
    for start in range(0, len(data), 4096):
        path.write_bytes(data[:start] + bytes(4096) + data[start + 4096 :])
        result = CliRunner().invoke(cli, ["export", "qrels", str(path), "--draft"])
        assert "damaged" in result.stderr or result.stdout == f"1 0 {A} 1\n"


@pytest.mark.parametrize(
    ("old", "new"), [('"td"', '"../x"'), (f'"{B}"', "7"), ('"since":1', '"since":"x"')]
)
def test_a_pack_with_unsound_work_is_refused(org, old, new):
    (path,) = org.packs()
    with PACK.open(path) as db:
        meta = Meta(db, path)
        meta.write(work=meta.read()["work"].replace(old, new))
    assert "not a pack" in org.assessor("status", path, status=1).stderr


@pytest.mark.parametrize("command", ["export pool", "score", "status", "report"])
def test_an_export_never_overwrites_a_campaign_a_pack_or_an_input(org, command):
    org.votes("bo", {A: 1})
    org.packs()
    for path in list(org.folder.iterdir()):
        before = path.read_bytes()
        assert "another name" in org(command, "-o", path, status=1).stderr
        assert path.read_bytes() == before


def test_new_never_overwrites(org):
    assert "exists already" in org("new", status=1).stderr
    assert org.draft() == {A: 1}


def test_a_bug_is_logged_and_not_shown_as_a_traceback(org, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda name: org.folder)
    monkeypatch.setattr("assessor.campaign.base.read_status", lambda *arguments: 1 / 0)
    result = CliRunner().invoke(cli, ["status", str(org.campaign.path)])
    assert result.exit_code == 1 and "errors.log" in result.stderr
    assert "Traceback" not in result.output
    assert "Traceback" in (org.folder / "errors.log").read_text()
