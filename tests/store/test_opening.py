"""Only a file whose schema is ours is opened, whatever its name and whatever lies beside it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assessor.store.campaign_file import CampaignFile
from assessor.store.kinds import CAMPAIGN, HAND_IN, PACK
from assessor.store.records import PersonRow
from assessor.support.errors import DamagedFileError, InputError, RefusedError
from tests.store.files import run_sql, vote

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
each_kind = pytest.mark.parametrize("kind", [CAMPAIGN, PACK, HAND_IN], ids=lambda k: k.signature)


@pytest.fixture
def file(tmp_path):
    CampaignFile.create(tmp_path / "test.campaign")
    with closing(CampaignFile.open(tmp_path / "test.campaign")) as opened:
        yield opened


@each_kind
@pytest.mark.parametrize(
    "change",
    [
        "CREATE TRIGGER quiet BEFORE INSERT ON events BEGIN SELECT RAISE(IGNORE); END",
        "CREATE TRIGGER quiet BEFORE INSERT ON _sqlite_migrations BEGIN SELECT 1; END",
        "CREATE VIEW extra AS SELECT 1",
        "DROP TABLE meta; CREATE VIEW meta AS WITH RECURSIVE n(key, value) AS"
        " (SELECT 1, 1 UNION ALL SELECT key + 1, 1 FROM n) SELECT * FROM n",
        "DROP TABLE _sqlite_migrations; CREATE VIEW _sqlite_migrations AS SELECT 1",
        "CREATE UNIQUE INDEX one_each ON events (doc)",
        "ALTER TABLE events ADD COLUMN extra TEXT",
        "DROP INDEX superseding",
        "DELETE FROM _sqlite_migrations",
        "UPDATE _sqlite_migrations SET name = 'version_3' WHERE name = 'version_2'",
    ],
    ids=lambda change: change[:44],
)
def test_a_file_whose_schema_is_not_ours_is_refused(tmp_path, kind, change):
    with kind.create(path := tmp_path / "file"):
        pass
    run_sql(path, change)
    before = path.read_bytes()
    for untouched in (True, False):
        with pytest.raises(DamagedFileError, match="not Assessor's"):
            kind.open(path, untouched=untouched)
    assert path.read_bytes() == before


def test_what_sqlite_itself_adds_is_no_change_of_schema(file):
    file.people.put([PersonRow("ana")])
    file.close()
    run_sql(file.path, "ANALYZE; VACUUM; PRAGMA journal_mode = WAL")
    with closing(CampaignFile.open(file.path)) as again:
        assert again.people.select() == [PersonRow("ana")]
        assert again.db.journal_mode == "delete"


def test_an_old_sqlite_is_named_with_the_version_needed(file, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.36.0")
    with pytest.raises(RefusedError, match=r"SQLite 3\.36\.0, and Assessor needs 3\.38"):
        CampaignFile.open(file.path)


@pytest.mark.parametrize(
    "name",
    [
        "评估 100%41#1.campaign",
        pytest.param("file:x.campaign", marks=posix_only),
        pytest.param(":memory:", marks=posix_only),
        pytest.param("x?mode=ro", marks=posix_only),
        pytest.param(
            "评估".encode("gbk").decode("ascii", "surrogateescape") + "/x.campaign",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs names in bytes"),
            id="GBK",
        ),
    ],
)
def test_a_name_is_only_a_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    CampaignFile.create(Path(name))
    with closing(CampaignFile.open(Path(name))) as created:
        created.people.put([PersonRow("ana")])
    with closing(CampaignFile.open(tmp_path / name)) as again:
        assert again.people.select() == [PersonRow("ana")]
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / name]


def test_a_folder_is_no_campaign(tmp_path):
    with pytest.raises(InputError, match="not a campaign"):
        CampaignFile.open(tmp_path)


def test_a_second_connection_leaves_a_writer_its_lock(file):
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with file.transaction():
        file.reopen().close()
        CampaignFile.open(file.path).close()
        other = subprocess.run([sys.executable, "-c", write, file.path], capture_output=True)
    assert b"locked" in other.stderr


def test_a_snapshot_sees_one_moment_and_holds_no_writer_up(file):
    file.events.add([vote("a"), vote("b")])
    with closing(file.snapshot()) as snapshot, closing(file.reopen()) as desk:
        half_read = snapshot.db.conn.execute("SELECT doc FROM events")
        assert next(half_read) == ("a",)
        assert desk.events.add([vote("c")]) == 1
        assert (snapshot.events.count(), file.events.count()) == (2, 3)
        with pytest.raises(InputError, match="read-only"):
            snapshot.events.add([vote("d")])


def test_a_record_is_stored_as_it_will_be_read(file):
    file.events.add([vote("a", seconds=5)])
    file.people.put([PersonRow("ana", withdrawn=1)])
    for unreadable in (vote("b", seconds=-1.0), vote("two words"), vote("c", answer=True)):
        with pytest.raises(ValueError):
            file.events.add([vote("d"), unreadable])
    file.verify()
    assert file.events.select() == [vote("a", seconds=5.0)]


def test_a_sealed_campaign_opens_without_a_check_of_its_rows(file, monkeypatch):
    file.events.add(vote(f"doc{number}") for number in range(5000))
    file.close()
    monkeypatch.delattr("assessor.store.campaign_file.checked_copy")
    with closing(CampaignFile.open(file.path)) as again:
        assert again.events.count() == 5000


def test_a_change_behind_the_seal_is_found(file, tmp_path):
    file.people.put([PersonRow("ana")])
    file.close()
    run_sql(shutil.copy(file.path, tmp_path / "edited"), "UPDATE people SET withdrawn = 1")
    CampaignFile.open(file.path).close()
    with pytest.raises(DamagedFileError, match="no backups"):
        CampaignFile.open(tmp_path / "edited")
