"""kill -9 at random moments. ASSESSOR_TEST_KILLS sets how many for each kind of work."""

import hashlib
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from assessor import Backups, Campaign
from assessor.store.hand_in import read_hand_in
from tests.builders import A
from tests.store.files import VERSION_1

DOCS = [f"{A}{n}" for n in range(400)]

pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("ASSESSOR_TEST_KILLS", "2"))))


def work_until_killed(kind, path, seed):
    """Return the pieces of work that were reported as done."""
    command = [sys.executable, Path(__file__).with_name("victim.py"), kind, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        first = victim.stdout.readline()
        time.sleep(random.Random(f"{kind} {seed}").uniform(0, 0.2))
        assert victim.poll() is None
        victim.kill()
        return set((first + victim.stdout.read()).split("\n")[:-1])


@pytest.mark.parametrize("kind", ["judging", "importing", "merging", "exporting"])
def test_a_kill_loses_nothing_acknowledged_and_leaves_nothing_half_done(org, kind, seed):
    org.pooled(DOCS)
    org("assign", "ann")
    org.votes("bo", dict.fromkeys(DOCS, 1))
    qrels = org.draft()
    acknowledged = work_until_killed(kind, org.campaign.path, seed)

    with Campaign(org.campaign.path) as campaign:
        campaign.file.verify()
        events = campaign.file.events.select()
        votes = Counter(event.assessor for event in events if event.assessor != "ann")
        assert set(votes.values()) == {len(DOCS)}
        counts, runs = campaign.runs.counts("td"), campaign.runs.all("td")
        assert {counts[run.id].results for run in runs} == {len(DOCS)}
    stored = {
        "judging": {event.digest for event in events},
        "importing": votes.keys() & {run.team for run in runs},
        "merging": votes.keys(),
        "exporting": {path.name for path in org.folder.iterdir()},
    }
    assert acknowledged and acknowledged <= stored[kind]
    assert org.draft() == qrels
    for path in [*org.folder.glob("*.pack"), *org.folder.glob("*.handin")]:
        assert not read_hand_in(path, campaign.id).damage
    for backup in campaign.backups.all():
        Campaign(backup.path).close()
    if kind == "exporting":
        assert (org.folder / "out.qrels").read_text() == org("export qrels", "--draft").stdout


def test_a_killed_upgrade_loses_nothing(org, seed):
    acknowledged = work_until_killed("upgrading", org.campaign.path, seed)
    paths = list(org.folder.glob("old*.campaign"))
    assert acknowledged and acknowledged <= {path.name for path in paths}
    for path in paths:
        with Campaign(path) as campaign:
            campaign.file.verify()
            qrels = campaign.qrels.make("td", draft=True).data
        assert qrels == (VERSION_1 / "td.qrels").read_bytes()
        assert {backup.events for backup in Backups(path).all()} == {81}


def test_a_killed_release_is_whole_or_absent(org, seed):
    org.pooled(DOCS)
    org.votes("bo", {doc: doc.endswith("77") for doc in DOCS})
    acknowledged = work_until_killed("releasing", org.campaign.path, seed)
    folders = list(org.folder.glob("release*"))
    assert acknowledged and acknowledged <= {folder.name for folder in folders}
    org("release", "-o", org.folder / "afterwards")
    for folder in [*folders, org.folder / "afterwards"]:
        assert (folder / "td" / "qrels.txt").read_text() == org("export qrels").stdout
        for name, digest in json.loads((folder / "manifest.json").read_bytes())["sha256"].items():
            assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == digest
