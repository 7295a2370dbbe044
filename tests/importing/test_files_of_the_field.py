"""The command line on other campaigns' files, and on small inputs that were once misread."""

import json

import pytest

from assessor.importing.file_kinds import entries_of, kind_of


@pytest.fixture
def failing(real_data):
    return real_data / "failing"


@pytest.fixture
def adhoc(org, failing):
    org("import topics", failing / "topics.tsv", "--task", "adhoc")
    return org


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("qrels-id-grade-iteration.tsv", ["--columns", "topic,id,grade,-"], "4983 1,77 0,552 1"),
        ("qrels-two-assessors.csv", ["--columns", "topic,id,-,grade"], "4983 0,77 1,552 1"),
        ("qrels-non-ascii-ids.txt", [], "Café_Central 1,北京 1,plain 0"),
        ("qrels-three-columns-header.tsv", [], "4983 1,552 0"),
        ("qrels-words.csv", [], "http://a.test/ 1,http://b.test/ 0"),
        ("qrels-blank-grade.csv", [], "a 1,c 0"),
        ("qrels-sampled.txt", [], "doc-a 1,doc-b 0"),
        ("qrels-float-ids.csv", [], "4983 1,77 0"),
        ("qrels-repeated-row.txt", [], "a 1,b 0"),
    ],
)
def test_qrels(adhoc, failing, name, options, expected):
    adhoc("import judgments", failing / name, "--assessor", "ana", *options)
    lines = adhoc("export qrels").stdout.splitlines()
    assert {line.split(" ", 2)[2] for line in lines} == set(expected.split(","))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("qrels-id-grade-iteration.tsv", "--columns topic,id,grade,-"),
        ("qrels-two-assessors.csv", "--columns topic,id,-,grade"),
        ("qrels-dotted-topics.txt", "1.1, 2.1, 3.1"),
        ("qrels-ids-rounded-by-excel.csv", "spreadsheet has rounded"),
        ("qrels-subtopics.txt", "subtopic"),
        ("qrels-by-query-text.csv", "“night ferry” is text"),
    ],
)
def test_refused_qrels(adhoc, failing, name, words):
    assert words in adhoc("import judgments", failing / name, "--assessor", "ana", status=1).stderr


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("run-id-rank-score.tsv", {"run-id-rank-score": 5}),
        ("run-three-columns.tsv", {"run-three-columns": 3}),
        ("run.json", {"run": 2}),
        ("runs.zip", {"one": 1, "two": 1}),
        ("same-tag", {"first": 1, "second": 1}),
    ],
)
def test_runs(adhoc, failing, name, expected):
    runs = json.loads(adhoc("import runs", failing / name, "--json").stdout)["runs"]
    assert {run["run"]: run["results"] for run in runs} == expected


def test_late_decimals_decide(adhoc, failing):
    adhoc("import runs", failing / "run-late-decimals.txt")
    assert list(adhoc.campaign.runs.read("adhoc")["x"]["1"]) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "pages", "page", "words"),
    [
        ("failing/lf-line-ends.warc", 2, "http://a.test/2", "page"),
        ("failing/text-records.warc.wet", 1, "http://a.test/", "sails at nine"),
        ("failing/trectext.txt", 2, "N-2", "opens at ten"),
        ("failing/corpus-body.jsonl", 1, "D1", "x"),
        ("failing/western.trecweb", 2, "D-1", "extracted from the PDF"),
        ("failing/western.trecweb", 2, "D-2", "The harbour’s cafés"),
        ("failing/clueweb22.warc.gz", 1, "clueweb22-en0000-00-00000", "cw22 text"),
        ("failing/revisit-date.warc", 2, "http://b.test/", "NEW"),
        ("failing/revisit-id.warc", 2, "http://b.test/", "A text"),
        ("failing/continue100.warc", 1, "http://a.test/", " text"),
        ("failing/lower-case-fields.warc", 1, "http://a.test/", "lc text"),
        ("failing/blank-line-in-head.warc.gz", 5, "clueweb09-en0000-00-00003", "3 text"),
        ("failing/brotli.warc", 1, "http://a.test/", " text"),
        ("failing/corpus-underscore-id.jsonl", 2, "b", "opens at ten"),
        ("failing/corpus-id-contents.jsonl", 2, "a", "渡轮九点开航"),
        ("failing/corpus.tsv", 2, "0", "sails at nine"),
        ("other-campaigns/nfcorpus.jsonl", 2, "MED-10", "Statin Use"),
        ("other-campaigns/msmarco-v2-docs.json", 2, "http://0-60.reviews/0-60-times/", "0-60"),
        ("other-campaigns/chinese-documents.jsonl", 3, "doc2", "多伦多大学"),
        (
            "warc/chatnoir-resiliparse/clueweb-quirk.warc.gz",
            29,
            "clueweb09-ja0016-50-00000",
            "吉田",
        ),
    ],
)
def test_collections(campaign, real_data, name, pages, page, words):
    assert campaign.imports.collection(real_data / name) == []
    content = campaign.collection.content(campaign.collection.page(page))
    assert campaign.page_count == pages
    assert words in f"{content.title} {content.text}"


def test_each_files_kind_is_found(real_data, tmp_path):
    kinds = {"qrel": "judgments", "run": "runs", "same-tag": "runs", "targets": "targets"}
    kinds |= {"topics": "topics", "queries": "topics", "README": ""}
    for path in entries_of([real_data / "failing", real_data / "other-campaigns"]):
        name = "/".join(path.parts[path.parts.index("data") + 2 :])
        expected = next((kind for word, kind in kinds.items() if word in name), "collection")
        assert kind_of(path) == expected, name
