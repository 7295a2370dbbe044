"""A fault of the environment gives a plain message, and loses nothing."""

import os
import sqlite3
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner

from assessor.cli.commands import cli
from assessor.judging.events import Answer
from assessor.support.errors import explain
from tests.builders import A, B, opened, place, say, states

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
    pack.db.execute("PRAGMA max_page_count = 1")
    yield "disk is full"
    pack.db.execute("PRAGMA max_page_count = 100000")


@contextmanager
def read_only(pack):
    pack.db.execute("PRAGMA query_only = ON")
    yield "read-only"
    pack.db.execute("PRAGMA query_only = OFF")


@contextmanager
def held_by_a_reader(pack):
    """The write goes through, and only its commit fails."""
    with closing(sqlite3.connect(pack.path)) as other:
        other.executescript("BEGIN; SELECT * FROM events")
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
    with opened(org.packs()[0]) as pack:
        desk = pack.desk()
        with fault(pack) as message, pytest.raises(sqlite3.Error) as caught:
            desk.answer(place(desk, B), Answer.YES, "", reason="long " * 9000)
        assert states(desk) == {A: "yes", B: "open"}
        assert message in explain(caught.value)
        say(desk, {B: "no"})
        with opened(pack.path) as again:
            assert states(again.desk()) == {A: "yes", B: "no"}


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
        assert "full" in message
        assert {path: path.read_bytes() for path in org.folder.iterdir()} == before


def test_a_locked_campaign_says_so(org):
    with closing(sqlite3.connect(org.campaign.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in org("status", status=1).stderr


@pytest.mark.skipif(os.name == "posix" and os.getuid() == 0, reason="root may write anything")
def test_a_read_only_campaign_can_be_read_but_not_changed(org):
    org.campaign.path.chmod(0o444)
    assert org.draft() == {A: 1}
    assert "read-only" in org.votes("bo", {B: 0}, status=1).stderr


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-100], "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:100] + bytes(len(data) - 100), "damaged"),
        (lambda data: data.replace(b"linux", b"li\xffux"), "damaged"),
        (lambda data: data.replace(b"create_tables", b"future_tables"), "newer Assessor"),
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
    ("old", "new"), [('"td"', '"../x"'), (f'"{B}"', "7"), ("1, 1]", '1, "x"]')]
)
def test_a_pack_with_unsound_work_is_refused(org, old, new):
    (path,) = org.packs()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE meta SET value = replace(value, ?, ?) WHERE key = 'work'", (old, new))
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
    monkeypatch.setattr("assessor.campaign.status.read_status", lambda *arguments: 1 / 0)
    result = CliRunner().invoke(cli, ["status", str(org.campaign.path)])
    assert result.exit_code == 1 and "errors.log" in result.stderr
    assert "Traceback" not in result.output
    assert "Traceback" in (org.folder / "errors.log").read_text()
