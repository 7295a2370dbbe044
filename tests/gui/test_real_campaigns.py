"""Real campaigns in the window, from the first file on."""

from tests.gui.user import records


def test_dl19_is_a_graded_campaign_with_the_published_scores(user, real_data, tmp_path):
    source = real_data / "dl19"
    user.click("New campaign…", tmp_path / "dl19.campaign")
    user.go_to("Tasks")
    user.click("Add Graded relevance")
    user.go_to("Topics")
    user.click("Import topics…", source / "topics.tsv")
    user.go_to("Runs")
    user.choose("A folder…", source / "runs")
    user.go_to("Assessors")
    user.choose("Import judgments…", source / "qrels.nist.txt")
    user.go_to("Results")
    scores = {record["Run"]: record["nDCG@10"] for record in records(user.tables["Scores"])}
    assert (len(scores), scores["idst_bert_p1"], scores["bm25base_p"]) == (37, "0.7645", "0.5058")
