import hashlib
import json
import random
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from assessor import Task
from assessor.store.records import ReleaseRow
from assessor.support import output
from assessor.support.errors import AssessorError, DamagedFileError
from assessor.support.i18n import use_language
from tests.builders import A, B, C, finish
from tests.oracles import released_scores, trec_eval_scores
from tests.publishing.folders import files

OFFICIAL = {
    "td": {"P@10": "P_10", "AP@10": "map_cut_10"},
    "nav": {"RR": "recip_rank", "Success@1": "success_1", "Success@10": "success_10"},
    "graded": {"nDCG@10": "ndcg_cut_10", "AP(rel=2)": "map", "RR(rel=2)": "recip_rank"},
}
SITES = [f"http://s{n}.test/" for n in range(4)]
PAGES = {
    site + path: f"The page {site}{path.removesuffix('index.html')!a}, at some length. " * 4
    for site in SITES
    for path in ("", "index.html", "新闻/", "a b.htm")
}
RETRIEVABLE = [*PAGES, "http://old.test/", "http://absent.test/", "HTTP://S1.TEST:80/"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("task", OFFICIAL)
def test_pytrec_eval_on_a_release_gives_our_official_figures(org, task, seed):
    dice, folder = random.Random(seed), org.folder / "release"
    org.collection(PAGES, redirects={"http://old.test/": SITES[0]})
    org.topics(*"1234", task=task)
    if task == "nav":
        org.targets({"1": SITES[0], "2": SITES[1] + "index.html"})
    for name in "xyz":
        lines = [
            f"{topic} Q0 {url} {rank} {dice.randint(1, 4)}.0 {name}\n"
            for topic in dice.sample("1234", 3)
            for rank, url in enumerate(dice.choices(RETRIEVABLE, k=dice.randint(1, 16)), 1)
        ]
        (org.folder / name).write_bytes("".join(lines).encode("gbk"))
        org("import runs", org.folder / name)
    org("pool", "--depth", 6)
    finish(org.desk("ann"), lambda topic, doc: dice.choice([0, *org.campaign.tasks.get().grades]))
    org("rule", *dice.choice(sorted(org.pool(task))), "unjudgeable", "--lead", "lead")
    while pairs := org.campaign.comparisons.open():
        org.campaign.comparisons.settle(pairs[0], dice.choice(["same", "different"]), "lead")
    org("release", "-o", folder)

    released = released_scores(folder, task)
    assert len(released) == 3
    for run, row in released.items():
        theirs = trec_eval_scores(folder, task, run)
        for ours, name in OFFICIAL[task].items():
            assert float(row[ours]) == pytest.approx(theirs[name])


def test_a_release_is_final_lists_its_digests_and_says_what_changed(org):
    first, second = org.folder / "first", org.folder / "second"
    org.pooled([A, B])
    org.votes("ann", {A: 1})
    assert "not final" in org("release", "-o", first, status=1).stderr
    assert not first.exists() and not list(org.folder.glob("*.part"))
    org.votes("ann", {B: 0})
    org("release", "-o", first)
    org("rule", "1", A, "unjudgeable", "--lead", "lead")
    org("release", "-o", first, status=1)
    org("release", "-o", second)
    written = files(second)
    manifest = json.loads(written.pop("manifest.json"))
    assert manifest["sha256"] == {n: hashlib.sha256(d).hexdigest() for n, d in written.items()}
    assert manifest["release"] == 2
    assert manifest["tasks"]["td"]["left_out"]["unjudgeable"] == [f"1 {A}"]
    assert written["changes.tsv"].decode().splitlines()[1:] == [f"td\t1\t{A}\t1\t"]
    assert written["td/qrels.txt"] == org("export qrels").stdout_bytes
    org("release", "-o", org.folder / "again")
    assert files(org.folder / "again") == files(second)


def test_run_names_never_choose_a_path_or_overwrite_one_another(org):
    org.topics("1")
    for number, tag in enumerate(["../../x", "a/b", "a:b", "A:B"]):
        org("import runs", org.write(f"{number}.txt", [f"1 Q0 {A} 1 1.0 {tag}"]))
    org.votes("ann", {A: 1})
    org("release", "-o", org.folder / "release")
    assert len(files(org.folder / "release" / "td" / "trec_eval" / "runs")) == 4


@pytest.fixture
def finished(org):
    org.pooled([A, B])
    org.votes("ann", {A: 1, B: 0})
    return org


def test_a_release_has_the_same_bytes_in_every_language(finished):
    finished.run("faulty", {"1": [A, A], "9": [B]})
    finished.campaign.releases.write(finished.folder / "en")
    use_language("zh_CN")
    try:
        summary = finished.campaign.releases.write(finished.folder / "zh").summary()
    finally:
        use_language("en")
    assert files(finished.folder / "zh") == files(finished.folder / "en")
    assert not summary.isascii()


def test_the_topics_hold_the_guidance(finished):
    finished("guide", "1", "Vendors count; shops do not.")
    finished("release", "-o", finished.folder / "release")
    topics = (finished.folder / "release" / "td" / "topics.txt").read_text("utf-8")
    assert "Guidance: Vendors count; shops do not." in topics


def test_a_run_left_out_on_purpose_is_marked_beside_each_of_its_scores(finished):
    finished.run("late", {"1": [C, A]})
    assert "came or changed" in finished("release", "-o", finished.folder / "r", status=1).stderr
    finished("pool", "--run", "only")
    written = files(finished.campaign.releases.write(finished.folder / "r").folder)
    for name in ("scores.csv", "significance.csv", "by-topic/P@10.csv"):
        assert b"late,unpooled," in written[f"td/{name}"]
    assert written["td/scores.csv"].endswith(b",final\r\n")
    runs = json.loads(written["manifest.json"])["tasks"]["td"]["runs"]
    assert {run["run"]: run["unpooled"] for run in runs} == {"late": True, "only": False}


def test_changes_are_listed_against_a_release_that_stored_yes_and_no(finished):
    stored = zlib.compress(json.dumps({"td": {f"1 {A}": True, f"1 {B}": True}}).encode())
    finished.campaign.file.releases.add([ReleaseRow(1, "2026-01-01T00:00:00+00:00", stored)])
    release = finished.campaign.releases.write(finished.folder / "release")
    assert release.number == 2
    assert files(release.folder)["changes.tsv"].decode().splitlines()[1:] == [f"td\t1\t{B}\t1\t0"]


def test_while_another_program_reads_the_campaign_nothing_is_released(finished):
    campaign, folder = finished.campaign, finished.folder / "release"
    campaign.file.db.execute("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM events")
        with pytest.raises(AssessorError, match="locked"):
            campaign.releases.write(folder)
    assert not folder.exists() and not list(finished.folder.glob(".*"))
    assert not campaign.file.releases.select()
    assert campaign.releases.write(folder).number == 1


def test_a_release_that_does_not_reach_the_disk_is_not_recorded(finished, monkeypatch):
    def unplugged(_path):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(output, "_sync_file", unplugged)
    with pytest.raises(OSError, match="Input/output"):
        finished.campaign.releases.write(finished.folder / "release")
    assert not (finished.folder / "release").exists()
    assert not finished.campaign.file.releases.select()


def test_the_current_folder_is_filled_and_not_replaced(finished, monkeypatch):
    (finished.folder / "stick").mkdir()
    monkeypatch.chdir(finished.folder / "stick")
    finished("release", "-o", ".")
    assert Path("manifest.json").exists()


def test_a_damaged_answer_is_never_released(finished):
    with closing(sqlite3.connect(finished.campaign.path)) as other, other:
        other.execute("UPDATE events SET answer = 1")
    with pytest.raises(DamagedFileError):
        finished.campaign.releases.write(finished.folder / "release")


def test_a_task_that_is_not_begun_is_left_out_and_named(finished):
    finished.topics("7", task="adhoc")
    assert "nor a verdict: adhoc" in finished("release", "-o", finished.folder / "r").output


def test_a_scale_with_gaps_is_released_with_a_command_for_each_threshold(org):
    labels = [{"grade": grade, "name": f"L{grade}"} for grade in (0, 2, 5, 9)]
    measures = ["nDCG", "P(rel=5)@1", "P(rel=5)@2", "ERR@5"]
    fields = {"name": "own", "title": "Own", "question": "?", "labels": labels, "relevant_from": 5}
    org.campaign.tasks.add(Task.from_fields(fields | {"measures": measures}))
    org.topics("1", task="own")
    org.run("x", {"1": [A, B, C]}, task="own")
    org.votes("ann", {A: 2, B: 9, C: 5}, task="own")
    org.votes("bo", {A: 2, B: 9, C: 9}, task="own")
    folder = org.campaign.releases.write(org.folder / "release").folder
    ours, theirs = released_scores(folder, "own")["x"], trec_eval_scores(folder, "own", "x")
    assert [float(ours[name]) for name in measures[:3]] == pytest.approx(
        [theirs["ndcg"], theirs["P_1"], theirs["P_2"]]
    )
    assert (theirs["P_1"], theirs["P_2"]) == (0, 0.5)
    assert org.json("agreement")["split"] == 0
