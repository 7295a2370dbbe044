"""kill -9 at random moments. ASSESSOR_TEST_KILLS sets how many."""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from assessor.campaign.campaign import Campaign
from assessor.campaign.runs import count_results, list_runs
from assessor.judging.pack import load_hand_in
from tests.builders import A

KILLS = int(os.environ.get("ASSESSOR_TEST_KILLS", "16"))
KINDS = ["judging", "importing", "merging", "exporting"]
DOCS = [f"{A}{n}" for n in range(400)]


def work_until_killed(kind, path, delay):
    command = [sys.executable, Path(__file__).with_name("victim.py"), kind, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        first = victim.stdout.readline()
        time.sleep(delay)
        assert victim.poll() is None
        victim.kill()
        return set((first + victim.stdout.read()).split("\n")[:-1])


@pytest.mark.parametrize("number", range(KILLS))
def test_a_kill_loses_nothing_acknowledged_and_leaves_nothing_half_done(org, number):
    org.pooled(DOCS)
    org("assign", "ann")
    org.votes("bo", dict.fromkeys(DOCS, 1))
    qrels, kind = org.draft(), KINDS[number % len(KINDS)]
    acknowledged = work_until_killed(kind, org.campaign.path, random.Random(number).uniform(0, 0.2))

    with closing(Campaign(org.campaign.path)) as campaign:
        assert campaign.db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        events = campaign.log.select()
        votes = Counter(event.assessor for event in events if event.assessor != "ann")
        assert set(votes.values()) == {len(DOCS)}
        counts, runs = count_results(campaign, "td"), list_runs(campaign, "td")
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
        load_hand_in(path, campaign.id)
    for backup in org.folder.glob("*.backups/*.campaign"):
        Campaign(backup).close()
    if kind == "exporting":
        assert (org.folder / "out.qrels").read_text() == org("export qrels", "--draft").stdout
