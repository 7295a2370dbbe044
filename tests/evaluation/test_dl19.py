"""TREC Deep Learning 2019 as a graded campaign, from Python."""

import gzip
import shutil

import pytest

from assessor import Campaign
from tests.oracles import MEASURES, outside_scores, released_scores, trec_eval_scores


@pytest.fixture(scope="module")
def unjudged(real_data, tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("dl19") / "dl19.campaign") as campaign:
        campaign.imports.topics(real_data / "dl19" / "topics.tsv", "graded").store()
        campaign.imports.runs(real_data / "dl19" / "runs").store()
    return campaign.path


@pytest.fixture
def dl19(unjudged, tmp_path):
    with Campaign(shutil.copy(unjudged, tmp_path)) as campaign:
        yield campaign


@pytest.fixture(scope="module")
def nist(real_data):
    qrels = {}
    for line in (real_data / "dl19" / "qrels.nist.txt").read_text().splitlines():
        topic, _zero, doc, grade = line.split()
        qrels.setdefault(topic, {})[doc] = int(grade)
    return qrels


def judge(campaign, nist, pages):
    path = campaign.path.with_suffix(".qrels")
    path.write_text("".join(f"{t} 0 {doc} {nist[t].get(doc, 0)}\n" for t, doc in pages))
    campaign.imports.judgments(path, assessor="nist").store()


def in_trec_evals_order(path):
    """Replace the scores by ranks, since the outside implementations break ties differently."""
    results = {}
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        topic, _q0, doc, _rank, score, _tag = line.split()
        results.setdefault(topic, []).append((float(score), doc))
    return {
        topic: {doc: float(rank) for rank, (_score, doc) in enumerate(sorted(found))}
        for topic, found in results.items()
    }


def test_every_measure_equals_an_outside_one_on_all_runs(real_data, dl19, nist):
    dl19.imports.judgments(real_data / "dl19" / "qrels.nist.txt", assessor="nist").store()
    scores = dl19.reports.scores(measures=MEASURES)
    assert round(scores["idst_bert_p1"]["nDCG@10"], 4) == 0.7645
    assert round(scores["bm25base_p"]["nDCG@10"], 4) == 0.5058
    assert len(scores) == 37
    for run in scores:
        ranked = in_trec_evals_order(real_data / "dl19" / "runs" / f"input.{run}.gz")
        ours = scores.by_topic(run)
        for name, expected in outside_scores(MEASURES, nist, ranked).items():
            assert ours[name] == pytest.approx(expected, abs=1e-5), (run, name)


def test_trec_evals_figures_come_from_the_release(real_data, dl19, tmp_path):
    dl19.imports.judgments(real_data / "dl19" / "qrels.nist.txt", assessor="nist").store()
    folder = dl19.releases.write(tmp_path / "release").folder
    names = {"nDCG@10": "ndcg_cut_10", "AP(rel=2)": "map", "RR(rel=2)": "recip_rank"}
    released = released_scores(folder, "graded")
    for run, row in released.items():
        theirs = trec_eval_scores(folder, "graded", run)
        for ours, name in names.items():
            assert float(row[ours]) == pytest.approx(theirs[name]), (run, ours)
    assert len(released) == 37


def test_with_a_quarter_of_the_topics_judged_we_cannot_stop(dl19, nist):
    dl19.pools.add()
    pool, first = dl19.pools.pages(), sorted(nist)[:11]
    judge(dl19, nist, [page for page in pool if page[0] in first])
    measures = ["P(rel=2)@10", "nDCG@10"]
    early = [dl19.reports.scores(measures=name, bounds=True).stopping for name in measures]
    judge(dl19, nist, pool)
    final = dl19.reports.scores(measures=measures, bounds=True)
    for found in early:
        assert len(found.could_swap) > 600
        assert all(b.low <= final[b.run.label][found.measure] <= b.high for b in found.bounds)
    assert final.stopping.could_swap == []


def test_runs_that_were_left_out_of_the_pool_are_marked_until_they_are_in(dl19, nist):
    others = [run.name for run in dl19.runs.all() if not run.name.startswith("ICT")]
    dl19.pools.add(runs=others)
    judge(dl19, nist, dl19.pools.pages())
    scores = dl19.reports.scores(measures="P(rel=2)@10")
    assert scores.unpooled == ["ICT-BERT2", "ICT-CKNRM_B", "ICT-CKNRM_B50"]
    assert round(scores["ICT-CKNRM_B"]["P(rel=2)@10"], 3) == 0.495
    dl19.pools.add()
    judge(dl19, nist, dl19.pools.pages())
    scores = dl19.reports.scores(measures="P(rel=2)@10")
    (rank,) = (row[0] for row in scores.tables()[0].rows if row[1].text == "ICT-CKNRM_B")
    assert (round(scores["ICT-CKNRM_B"]["P(rel=2)@10"], 3), rank) == (0.570, 17)
    assert not scores.unpooled and not scores.is_draft
