"""Columns, names, archives and the collection's language, as the organizer meets them."""

import json

import pytest

from assessor.importing.file_kinds import entries_of, kind_of
from tests import builders
from tests.collection.records import reply, site, warc
from tests.formats.writers import workbook, zip_of

write = builders.write


@pytest.fixture
def adhoc(org):
    org.topics("1", "2", task="adhoc")
    return org


def imported(org, *arguments):
    runs = json.loads(org("import runs", *arguments, "--json").stdout)["runs"]
    return {run["run"]: run["outcome"] for run in runs}


def test_a_printed_choice_of_columns_can_be_pasted(adhoc, write):
    path = write("a.txt", "1 70 2.5 1\n1 31 1.5 2\n")
    refusal = adhoc("import runs", path, status=1).stderr
    assert not adhoc.campaign.runs.all("adhoc")
    adhoc("import runs", path, *refusal.splitlines()[2].split())
    assert list(adhoc.campaign.runs.read("adhoc")["a"]["1"]) == ["70", "31"]


def test_a_choice_may_start_with_a_skipped_column(org, write):
    path = write("t.csv", "x,y,z\nnav,1,ferry\n")
    org("import topics", path, "--task", "adhoc", "--columns", "-,id,title")
    assert [topic.title for topic in org.campaign.topics.all("adhoc")] == ["ferry"]


def test_runs_that_share_a_tag_are_named_after_their_files(adhoc, write):
    first, second = write("first.txt", "1 Q0 a 1 2 t\n"), write("second.txt", "1 Q0 b 1 2 t\n")
    assert imported(adhoc, first, second) == {"first": "new", "second": "new"}
    assert imported(adhoc, second) == {"second": "unchanged"}
    write("second.txt", "1 Q0 c 1 2 t\n")
    assert imported(adhoc, second, "--replace") == {"second": "changed"}


def test_a_stored_run_keeps_its_tag_when_a_second_file_shares_it(adhoc, write):
    first, second = write("first.txt", "1 Q0 a 1 2 t\n"), write("second.txt", "1 Q0 b 1 2 t\n")
    assert imported(adhoc, first) == {"t": "new"}
    assert "--name" in adhoc("import runs", second, status=1).stderr
    assert imported(adhoc, first, second) == {"t": "unchanged", "second": "new"}


def test_files_of_one_name_and_tag_are_named_after_their_folders(adhoc, write):
    archive = write("all.zip", zip_of({"a/x.txt": "1 Q0 a 1 2 t", "b/x.txt": "1 Q0 b 1 2 t"}))
    assert imported(adhoc, archive) == {"a-x": "new", "b-x": "new"}
    assert "input" in adhoc("export topics", "-o", archive, status=1).stderr


def test_a_name_is_for_one_run(adhoc, write):
    first, second = write("first.txt", "1 Q0 a 1 2 t\n"), write("second.txt", "1 Q0 b 1 2 t\n")
    assert imported(adhoc, first, "--name", "best") == {"best": "new"}
    assert "One name" in adhoc("import runs", first, second, "--name", "x", status=1).stderr


def test_a_labels_name_is_its_grade(org, write):
    org.topics("1", task="graded")
    names = [label.name for label in org.campaign.tasks.get("graded").labels]
    rows = [["topic", "docno", "grade"], *([1, f"d{n}", name] for n, name in enumerate(names))]
    org("import judgments", write("ana.xlsx", workbook({"A": rows})), "--assessor", "ana")
    assert org("export qrels").stdout == "".join(f"1 0 d{n} {n}\n" for n in range(4))


def test_with_no_collection_ids_are_exported_as_submitted(adhoc, write):
    qrels = "1 0 %E5%8C%97 0\n1 0 Café 1\n"
    adhoc("import judgments", write("q", qrels), "--assessor", "ana")
    assert adhoc("export qrels").stdout == qrels


PROSE = {
    "western": ("cp1252", "Les cafés du port ouvrent à neuf heures, même en été"),
    "japanese": ("euc_jp", "港の図書館は毎朝九時に開きます。夜のフェリーもあります"),
    "korean": ("cp949", "항구의 도서관은 매일 아침 아홉 시에 문을 엽니다"),
    "chinese": ("gbk", "港口的图书馆每天早上九点开门，晚上还有渡轮"),
    "any": ("cp1251", "Библиотека в порту открывается в девять часов утра"),
}


def title(org):
    org.campaign.close_collection()
    collection = org.campaign.collection
    found = collection.content(collection.page("a.test")).title
    org.campaign.close_collection()
    return found


@pytest.mark.parametrize("language", PROSE)
def test_the_language_is_proposed_from_the_pages(org, write, language):
    encoding, text = PROSE[language]
    page = reply(f"<title>{text}</title><p>{text}</p>".encode(encoding))
    report = org("import collection", write("c", warc(b"http://a.test/", page)), "--json").stdout
    assert (json.loads(report)["language"], title(org)) == (language, text)


def test_the_language_can_be_changed_and_is_kept(org, write):
    encoding, text = PROSE["western"]
    pages = site({"http://a.test/": "<title>" + "x" * len(text)})
    path = write("c", pages.replace(b"x" * len(text), text.encode(encoding)))
    assert "“chinese”" in org("import collection", path).stdout
    assert title(org) != text
    org("import collection", "--language", "western")
    org("import collection", path)
    assert title(org) == text


KINDS = {
    "1 Q0 a 1 2 t\n": "runs",
    "1\t70\t1\t2.5\n1\t31\t2\t1.5\n": "runs",
    '{"1": {"a": 2.5}}': "runs",
    '{"1": {"a": 2}}': "judgments",
    "1 0 a 1\n": "judgments",
    "query-id\tcorpus-id\tscore\n1\t70\t1\n": "judgments",
    "1\t70\n1\t31\n": "judgments",
    "1 http://a.test/\n": "targets",
    "1\tnight ferry\n2\tps2\n": "topics",
    "<top><num>1<title>a</top>": "topics",
    '{"_id": "1", "text": "night ferry"}\n': "topics",
    '{"_id": "1", "title": "Ferry", "text": "It sails."}\n': "collection",
    '{"id": "1", "contents": "It sails."}\n': "collection",
    "1\t" + "It sails. " * 50: "collection",
    "Dear all,\nhere are our files.\n": "",
}


@pytest.mark.parametrize("content", KINDS, ids=range(len(KINDS)))
def test_a_files_kind_is_found_from_its_content(write, content):
    assert kind_of(write("x", content)) == KINDS[content]


def test_a_clear_kind_wins_over_the_expected_one(write):
    assert kind_of(write("x", "<top><num>1<title>a</top>"), "runs") == "topics"
    assert kind_of(write("x", "1 0 a 1\n"), "runs") == "judgments"
    assert kind_of(write("x", "1 Q0 a\n"), "runs") == "runs"


def test_a_folder_is_opened_up_but_for_its_collection(write, tmp_path):
    write("all/pages/1", site({"http://a.test/": "x"}))
    write("all/mirror/a.test/index.html", "x")
    write("all/runs.zip", zip_of({"a": "1 Q0 a 1 2 t"}))
    found = [path.relative_to(tmp_path).as_posix() for path in entries_of([tmp_path / "all"])]
    assert found == ["all/mirror", "all/pages", "all/runs.zip/a"]


def test_repeated_results_are_named_by_their_lines(adhoc, write):
    path = write("a.txt", "1 Q0 a 1 3 t\n1 Q0 b 2 2 t\n1 Q0 a 3 1 t\n")
    assert "3 (= 1)" in adhoc("import runs", path).stderr
