"""Whatever is said to be written is on disk. These tests fail if any syncing is switched off."""

import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from assessor import Campaign, Pack
from tests.builders import A, B, say

_EXTRA = 3


@pytest.fixture
def judged(org):
    org.collection([A, B])
    org.pooled([A, B])
    org("assign", "ana")
    org.votes("ana", {A: 1})
    return org


def test_every_commit_to_a_campaign_or_a_pack_is_synced(judged, old, monkeypatch):
    commits, connect = {}, sqlite3.connect

    class Watched(sqlite3.Connection):
        def commit(self):
            sql = "SELECT file, synchronous, journal_mode"
            file, *settings = self.execute(
                f"{sql} FROM pragma_database_list, pragma_synchronous, pragma_journal_mode"
            ).fetchone()
            if file.endswith((".campaign", ".pack")):
                commits.setdefault(Path(file).name, set()).add(tuple(settings))
            super().commit()

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
    with Pack(judged.packs()[0]) as pack, Campaign(old / "demo.campaign"):
        say(pack.desk(), {B: "no"})
    with closing(judged.campaign.reopen()) as campaign:
        campaign.judgments.merge([pack.path])
    expected = {(_EXTRA, "delete")}
    assert commits == dict.fromkeys(["test.campaign", "demo.campaign", "ana.pack"], expected)


@pytest.mark.skipif(os.name != "posix", reason="only POSIX syncs folders")
def test_all_that_was_written_outlasts_a_pulled_stick(judged, monkeypatch):
    """This simulated stick keeps a file's bytes, and a folder's names, as they were last synced."""
    kept = {}

    def sync(descriptor):
        status = os.fstat(descriptor)
        if stat.S_ISDIR(status.st_mode):
            kept[status.st_ino] = [entry.name for entry in os.scandir(descriptor)]
        else:
            kept[status.st_ino] = os.pread(descriptor, status.st_size, 0)

    def assert_kept(path):
        assert path.name in kept[path.parent.stat().st_ino]
        if path.is_file():
            assert kept[path.stat().st_ino] == path.read_bytes()
        for inner in path.glob("*"):
            assert_kept(inner)

    monkeypatch.setattr(os, "fsync", sync)
    stick = judged.folder / "stick"
    judged("pack", "-o", stick / "packs")
    assert_kept(stick)
    with Pack(judged.packs()[0]) as pack:
        say(pack.desk(), {B: "no"})
        judged("merge", pack.hand_in(stick))
    assert_kept(judged.folder / "test.backups")
    (stick / "empty").mkdir()
    for command, name in [("export qrels", "qrels"), ("release", "empty"), ("release", "new")]:
        judged(command, "-o", stick / name)
        assert_kept(stick)
