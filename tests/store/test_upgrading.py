"""Files of an earlier version open whole, and those that someone sent stay as they are."""

import ast
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assessor import Backups, Campaign, Pack
from assessor.judging.desk import DeskPage
from assessor.store import migrations
from assessor.store.checksums import data_columns
from assessor.store.migrations import version_2
from assessor.store.table import RecordTable
from assessor.support.errors import DamagedFileError, InputError
from tests.builders import finish
from tests.store.files import VERSION_1, contents, flipped, run_sql

SENT = ("ana.pack", "bo.handin")


def assert_same_results(assessor, folder, stage=""):
    for task in ("td", "nav"):
        arguments = (folder / "demo.campaign", "--task", task)
        qrels = assessor("export", "qrels", *arguments, "--draft").stdout
        assert qrels == (VERSION_1 / f"{task}{stage}.qrels").read_text()
        scores = json.loads(assessor("score", *arguments, "--json").stdout)
        expected = json.loads((VERSION_1 / f"{task}{stage}.scores.json").read_text())
        assert scores["topics"] == expected["topics"]
        for run, then in zip(scores["runs"], expected["runs"], strict=True):
            del then["interval"]  # so few topics no longer get one
            assert {key: run[key] for key in then} == pytest.approx(then)


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def test_an_old_campaign_gives_the_same_qrels_and_scores(assessor, old):
    assert_same_results(assessor, old)


def test_an_old_campaign_keeps_its_tasks_people_and_pages(old):
    with Campaign(old / "demo.campaign") as campaign:
        assert [task.name for task in campaign.tasks.all()] == ["td", "nav"]
        assert set(campaign.people.names()) == {"ana", "博", "lead"}
        assert (campaign.file.events.count(), campaign.assignments.overlap) == (81, 0.3)
        assert all(campaign.collection.page(doc) for _topic, doc in campaign.pools.pages("td"))
        campaign.file.verify()
    assert (old / "demo.index").read_bytes() == (VERSION_1 / "demo.index").read_bytes()


def test_an_old_pool_is_an_obstacle_only_where_a_round_would_now_add_to_it(old):
    def kinds(campaign):
        return {each.kind for each in campaign.qrels.obstacles("nav")} - {
            "open-pages",
            "undone-work",
        }

    short = shutil.copytree(old, old.with_name("short")) / "demo.campaign"
    run_sql(short, "DELETE FROM contributions WHERE topic = '101'")
    with Campaign(old / "demo.campaign") as whole, Campaign(short) as campaign:
        assert (kinds(whole), kinds(campaign)) == (set(), {"outdated-pool"})
        assert campaign.pools.add("nav").added and not kinds(campaign)


def test_old_packs_and_hand_ins_merge_and_stay_byte_for_byte_the_same(assessor, old):
    sent = old / "sent"
    sent.mkdir()
    for name in SENT:
        (old / name).rename(sent / name)
    before = contents(sent)
    assessor("merge", old / "demo.campaign", sent)
    assert_same_results(assessor, old, ".merged")
    again = json.loads(assessor("merge", old / "demo.campaign", sent, "--json").stdout)
    assert [each["new"] for each in again["merged"]] == [0, 0]
    assessor("status", sent / "ana.pack")
    assessor("page", sent / "ana.pack", "http://www.xinghuo-linux.test/")
    assessor("hand-in", sent / "ana.pack", "-o", old)
    assert contents(sent) == before


@pytest.mark.parametrize("name", ["ana.pack", "lead.pack"])
def test_an_old_pack_can_be_judged_on(old, name):
    with Campaign(old / "demo.campaign") as campaign, Pack(old / name) as pack:
        desk = pack.desk()
        done, total = desk.progress()
        for item in (item for topic in desk.topics for item in topic.items):
            assert desk.source.page(item.doc) == campaign.collection.page(item.doc)
        desk.answer(DeskPage(desk.topics[0], desk.topics[0].items[0]), 1, note="Seen again")
        assert 0 < done == total - len(finish(desk))
        report = campaign.judgments.merge([pack.hand_in(old), VERSION_1 / name])
    assert [each.new > 0 for each in report.merged] == [True, False] and not report.refusals
    with Pack(old / name) as again:
        assert again.desk().progress() == (total, total)


def test_a_campaign_is_backed_up_before_it_is_upgraded_and_only_then(old):
    path = old / "demo.campaign"
    Campaign(path).close()
    upgraded = path.read_bytes()
    Campaign(path).close()
    (backup,) = Backups(path).all()
    assert (backup.occasion, backup.events) == ("upgrade", 81)
    assert dump(backup.path) == dump(VERSION_1 / path.name) != dump(path)
    assert path.read_bytes() == upgraded


def test_without_a_backup_there_is_no_upgrade(old):
    (old / "demo.backups").touch()
    before = contents(old)
    with pytest.raises(OSError):
        Campaign(old / "demo.campaign")
    assert contents(old) == before


def test_an_upgrade_that_fails_at_its_last_step_changes_nothing(assessor, old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(version_2, "_drop", lambda *_arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            Campaign(old / "demo.campaign")
    assert (old / "demo.campaign").read_bytes() == (VERSION_1 / "demo.campaign").read_bytes()
    assert_same_results(assessor, old)


def test_an_old_campaign_that_is_damaged_is_not_upgraded(old):
    run_sql(path := old / "demo.campaign", "UPDATE rounds SET runs = '[cut'")
    before = path.read_bytes()
    with pytest.raises(DamagedFileError, match="damaged"):
        Campaign(path)
    assert path.read_bytes() == before


def test_an_old_hand_in_is_checked_by_its_digest(assessor, old):
    data = (path := old / "bo.handin").read_bytes()
    path.write_bytes(flipped(data, data.index(b"xinghuo")))
    assert "damaged" in assessor("merge", old / "demo.campaign", path, status=1).stderr
    assert_same_results(assessor, old)


def test_a_read_only_old_campaign_is_upgraded_in_memory(assessor, old, monkeypatch):
    monkeypatch.setattr("os.access", lambda _path, mode: mode != os.W_OK)
    before = contents(old)
    assert_same_results(assessor, old)
    assert "read-only" in assessor("assign", old / "demo.campaign", "cy", status=1).stderr
    assert contents(old) == before


def test_after_a_migration_that_adds_a_column_the_files_of_both_versions_merge(assessor, old):
    def next_version(*arguments):
        command = [sys.executable, Path(__file__).with_name("next_version.py"), *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    path, present = old / "demo.campaign", Path(shutil.copy(old / "ana.pack", old / "ana-2.pack"))
    with Pack(present) as pack:
        pack.desk()
        files = [pack.hand_in(old), present, *(old / name for name in SENT)]
    Campaign(path).close()
    before = [file.read_bytes() for file in files]

    report = json.loads(next_version("merge", path, *files, "--json"))
    assert [each["new"] > 0 for each in report["merged"]].count(False) >= 2
    qrels = next_version("export", "qrels", path, "--task", "td", "--draft")
    assert qrels == (VERSION_1 / "td.merged.qrels").read_text()
    assert [file.read_bytes() for file in files] == before
    assert [backup.occasion for backup in Backups(path).all()] == ["merge", "upgrade", "upgrade"]
    with pytest.raises(InputError, match="newer Assessor"):
        Campaign(path)


def test_migrations_share_nothing_with_the_live_code():
    imported = {
        name
        for path in Path(migrations.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (
            [alias.name for alias in node.names]
            if isinstance(node, ast.Import)
            else ["assessor" if node.level else node.module]
        )
    }
    ours = {name for name in imported if name.startswith("assessor")}
    assert ours and all(name.startswith(f"{migrations.__name__}.") for name in ours)


def test_each_record_has_its_tables_columns_in_order(campaign):
    """A row's checksum is taken in that order, when it is written and when it is checked."""
    owners = (campaign.file, campaign.file.events, campaign.file.meta)
    tables = [t for owner in owners for t in vars(owner).values() if isinstance(t, RecordTable)]
    assert {table._name: list(table._columns) for table in tables} == {
        name: data_columns(campaign.file.db, name)
        for name in campaign.file.db.table_names()
        if name not in ("seal", "_sqlite_migrations")
    }
