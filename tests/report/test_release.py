import csv
import hashlib
import json
import random

import pytest

from tests.builders import A, B, finish

pytrec_eval = pytest.importorskip("pytrec_eval")  # it has no wheel for Linux on Arm

OFFICIAL = {
    "td": {"P@10": "P_10", "AP@10": "map_cut_10"},
    "nav": {"RR": "recip_rank", "Success@1": "success_1", "Success@10": "success_10"},
}
SITES = [f"http://s{n}.test/" for n in range(4)]
PAGES = {
    site + path: f"The page {site}{path.removesuffix('index.html')!a}, at some length. " * 4
    for site in SITES
    for path in ("", "index.html", "新闻/", "a b.htm")
}
RETRIEVABLE = [*PAGES, "http://old.test/", "http://absent.test/", "HTTP://S1.TEST:80/"]


@pytest.mark.parametrize("seed", range(6))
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
    finish(org.desk("ann"), lambda topic, doc: dice.random() < 0.4)
    org("rule", *dice.choice(sorted(org.pool(task))), "unjudgeable", "--lead", "lead")
    org("release", "-o", folder)

    plain = folder / task / "trec_eval"
    qrels = pytrec_eval.parse_qrel((plain / "qrels.txt").read_text().splitlines())
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, {"P", "map_cut", "recip_rank", "success"})
    rows = list(csv.DictReader((folder / task / "scores.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 3
    for row in rows:
        lines = (plain / "runs" / f"{row['Run']}.txt").read_text().splitlines()
        scores = evaluator.evaluate(pytrec_eval.parse_run(lines)).values()
        for ours, theirs in OFFICIAL[task].items():
            assert float(row[ours]) == pytest.approx(sum(s[theirs] for s in scores) / len(qrels))


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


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


def test_run_names_never_choose_a_path_or_overwrite_one_another(org):
    org.topics("1")
    for number, tag in enumerate(["../../x", "a/b", "a:b", "A:B"]):
        org("import runs", org.write(f"{number}.txt", [f"1 Q0 {A} 1 1.0 {tag}"]))
    org.votes("ann", {A: 1})
    org("release", "-o", org.folder / "release")
    assert len(files(org.folder / "release" / "td" / "trec_eval" / "runs")) == 4
