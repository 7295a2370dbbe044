"""A backup can be restored whatever has become of the campaign."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from assessor import Backups, Campaign
from tests.builders import A, B
from tests.store.files import contents, run_sql


@pytest.fixture(autouse=True)
def backed_up(org):
    """The backup has the answer on A. That on B came later."""
    org.pooled([A, B])
    org.votes("ana", {A: 1})
    org("backups", "--make")
    org.votes("ana", {B: 0})
    org.campaign.close()


def leave_hot_journal(path):
    """Leave the file and its journal as a kill in the middle of a commit does."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "PRAGMA cache_size = 1; BEGIN; DELETE FROM events;"
            " INSERT INTO inputs VALUES (zeroblob(500000), 0)"
        )
        found = {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
    assert len(found) == 2 and found[path] != path.read_bytes()
    for each, data in found.items():
        each.write_bytes(data)


def test_a_restore_keeps_the_campaign_and_can_be_undone(org):
    assert "1 later answer" in org("backups", "--restore", "1").stdout
    assert org.draft() == {A: 1}
    listed = org.json("backups")["backups"]
    assert [(b["occasion"], b["events"]) for b in listed] == [("restore", 2), ("request", 1)]
    org("backups", "--restore", listed[0]["path"])
    assert org.qrels() == {A: 1, B: 0}


def test_a_restore_can_keep_the_later_answers_of_a_damaged_campaign(org):
    run_sql(org.campaign.path, "UPDATE rankings SET indexes = zeroblob(8)")
    org("backups", "--restore", "1", "--keep-judgments")
    assert org.qrels() == {A: 1, B: 0}


@pytest.mark.parametrize("loss", [os.unlink, lambda path: path.write_bytes(bytes(9000))])
def test_a_lost_campaign_is_restored(org, loss):
    loss(org.campaign.path)
    org("backups", "--restore", "1", "--keep-judgments")
    assert org.draft() == {A: 1}


def test_a_restore_says_which_later_answers_are_lost(org):
    run_sql(org.campaign.path, f"UPDATE events SET answer = 1 WHERE doc = '{B}'")
    assert "1 judgment is damaged" in org("backups", "--restore", "1", "--keep-judgments").stdout
    org.campaign.path.write_bytes(bytes(9000))
    assert "could not be read" in org("backups", "--restore", "2", "--keep-judgments").stdout
    assert org.draft() == {A: 1}


def test_a_damaged_backup_is_refused_and_nothing_changes(org):
    (backup,) = Backups(org.campaign.path).all()
    run_sql(backup.path, "UPDATE events SET answer = 0")
    before = contents(org.folder)
    assert f"{backup.path}: The file is damaged" in org("backups", "--restore", 1, status=1).stderr
    assert contents(org.folder) == before


def test_a_killed_writes_journal_is_not_replayed_into_a_restored_backup(org):
    leave_hot_journal(org.campaign.path)
    assert "1 later answer" in org("backups", "--restore", "1").stdout
    assert org.draft() == {A: 1}
    org("backups", "--restore", "1")
    assert org.qrels() == {A: 1, B: 0}


def test_a_killed_writes_journal_is_not_replayed_into_a_new_campaign(org):
    leave_hot_journal(org.campaign.path)
    org.campaign.path.unlink()
    org("new")
    with Campaign(org.campaign.path) as campaign:
        campaign.file.verify()
        assert (campaign.tasks.all(), campaign.file.events.count()) == ([], 0)


def test_a_sent_file_is_read_as_it_was_before_a_killed_write_and_left_so(org):
    (sent := org.folder / "sent").mkdir()
    leave_hot_journal(shutil.copy(org.campaign.path, sent / "copy.campaign"))
    before = contents(sent)
    org("backups", "--restore", "1")
    org("merge", sent / "copy.campaign")
    assert org.qrels() == {A: 1, B: 0} and contents(sent) == before


def test_the_backup_from_before_an_upgrade_can_be_restored(old):
    Campaign(path := old / "demo.campaign").close()
    backups = Backups(path)
    assert backups.restore(backups.all()[0]).later_events == 0
    with Campaign(path) as campaign:
        assert campaign.file.events.count() == 81
