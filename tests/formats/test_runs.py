from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.formats.raw_ids import by_escaped_id, escaped
from assessor.formats.runs import format_run, note_repeats, read_run
from assessor.formats.tables.faults import MAX_LISTED, ColumnsError
from assessor.formats.tables.table import Buffer, Table
from assessor.pages.urls import escape
from assessor.support.errors import InputError
from assessor.support.lines import Lines
from tests.formats.writers import ranked


def test_four_columns_go_by_rank_then_score_then_line(saved):
    run = read_run(saved("1 2 9 d\n2 0 1 z\n1 1 1 b\n1 1 1 c\n1 1 2 a\n", "队.run.txt"))
    assert (run.name, ranked(run)) == ("队", {"1": "a\nb\nc\nd", "2": "z"})
    assert run.disagreeing == run.reordered == ["1"]


def test_trec_goes_by_score_in_double_precision_then_by_id_descending(saved):
    path = saved("1 Q0 a 1 1.00000001 t\n1 Q0 b 2 1 t\n1 Q0 c 3 1 t\n1 Q0 d 4 -inf t more words\n")
    assert (read_run(path).name, ranked(read_run(path))) == ("t", {"1": "a\nc\nb\nd"})
    assert ranked(read_run(path, "rank")) == {"1": "a\nb\nc\nd"}


def test_scores_that_are_all_equal_are_reported(saved):
    assert read_run(saved("1 Q0 a 1 0 t\n1 Q0 b 2 0 t\n2 Q0 a 1 0 t\n")).all_tied == ["1"]


LAYOUTS = {
    "TREC": "1 Q0 70 1 2.5 t\n1 Q0 31 2 1.5 t\n",
    "TREC with no tag": "1 Q0 70 1 2.5\n1 Q0 31 2 1.5\n",
    "TREC with tabs and spaces": "1\tQ0 70\t1 2.5 t\n1\tQ0 31\t2 1.5 t\n",
    "TREC aligned by tabs": "1\tQ0\t70\t\t1\t2.5\tt\n1\tQ0\t31\t2\t1.5\tt\n",
    "TREC with words after the tag": "1\tQ0\t70\t1\t2.5\tt a b\n1\tQ0\t31\t2\t1.5\tt\tc\n",
    "NTCIR": "<SYSDESC>BM25, tuned</SYSDESC>\n1 0 70 1 2.5 t\n1 0 31 2 1.5 t\n",
    "NTCIR with no ranks": "1 0 70 0 2.5 t\n1 0 31 0 1.5 t\n",
    "SEWM": "1 1 2.5 70\n1 2 1.5 31\n",
    "ColBERT": "1\t70\t1\t2.5\n1\t31\t2\t1.5\n",
    "ColBERT with whole scores": "1\t70\t1\t25\n1\t31\t2\t15\n",
    "MS MARCO": "1\t70\t1\n1\t31\t2\n",
    "PyTerrier's minimal": "1\t70\t0\n1\t31\t1\n",
    "PyTerrier's frame": "qid,docid,docno,rank,score,query\n1,5,70,0,2.5,a b\n1,6,31,1,1.5,a b\n",
    "ranx and BEIR": '{"1": {"31": 1.5, "70": 2.5}}',
    "ranx's frame": "q_id,doc_id,score\n1,31,1.5\n1,70,2.5\n",
    "scores": "1 31 1.5\n1 70 2.5\n",
    "lists in JSON": '{"1": ["70", 31]}',
    "R": '"1" "Q0" "70" 1 2.5 "t"\n"1" "Q0" "31" 2 1.5 "t"\n',
    "pasted into one column": '"1 Q0 70 1 2.5 t"\n"1 Q0 31 2 1.5 t"\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_layouts(saved, layout):
    assert ranked(read_run(saved(LAYOUTS[layout]))) == {"1": "70\n31"}


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1 70 2.5 1\n1 31 1.5 2\n", "topic,id,score,rank"),
        ("1 70 25 1\n1 31 15 2\n", "topic,id,score,rank"),
        ("1 2.5 70\n1 1.5 31\n", "topic,score,id"),
        ("1 1 70\n1 2 31\n", "topic,rank,id"),
        ("1 70 2\n1 31 1\n", "topic,id,score"),
        ("1 1 70 2.5\n1 2 31 1.5\n", "topic,rank,id,score"),
        ("1 1 2.5 70 x\n1 2 1.5 31 y\n", "topic,rank,score,id,-"),
        ("qid,docno,bm25,lm\n1,70,2.5,1.5\n1,31,1.5,2.5\n", "topic,id,score,-"),
    ],
)
def test_any_other_order_is_asked_about(saved, text, columns):
    with pytest.raises(ColumnsError) as refusal:
        read_run(saved(text))
    assert tuple(columns.split(",")) in refusal.value.choices
    assert ranked(read_run(saved(text), columns=columns.split(","))) == {"1": "70\n31"}


def test_two_layouts_that_both_fit_are_both_offered(saved):
    with pytest.raises(ColumnsError, match="more than one way") as refusal:
        read_run(saved("1 1 1 9\n1 2 2 8\n"))
    assert refusal.value.choices[:2] == [
        ("topic", "rank", "score", "id"),
        ("topic", "id", "rank", "score"),
    ]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("topic,id,rnak", "“rnak” is no role"),
        ("topic,id,id", "Two columns have the role “id”"),
        ("topic,-,rank", "No column has the role “id”"),
        ("topic,id", "line 1: .* too many: “1”"),
        ("topic,id,rank,score", "line 1: .* 3 fields"),
    ],
)
def test_faulty_roles_are_refused(saved, columns, message):
    with pytest.raises(InputError, match=message):
        read_run(saved("1 70 1\n1 31 2\n"), columns=columns.split(","))


def test_with_neither_rank_nor_score_the_lines_give_the_order(saved):
    path = saved("1 b\n2 c\n1 a\n")
    assert ranked(read_run(path, columns=["qid", "url"])) == {"1": "b\na", "2": "c"}
    with pytest.raises(InputError, match="role “score”"):
        read_run(path, "score", ["topic", "id"])


def test_numbers_in_a_url_are_not_its_rank(saved):
    text = "1 Q0 a 1 3 t\n1 Q0 x/part 2 3 end.htm 2 2 t\n1 Q0 b 3 1 t\n"
    assert ranked(read_run(saved(text))) == {"1": "a\nx/part%202%203%20end.htm\nb"}


def test_a_last_word_that_may_belong_to_the_url_is_reported(saved):
    run = read_run(saved("1 1 2 http://a/\n1 2 1 http://a/s.asp?q=night ferry\n"))
    assert ranked(run)["1"].endswith("night%20ferry")
    assert "last word of line 2" in str(run.notes[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 1 2 a\n1 2 NaN b\n", "line 2: The score “NaN”"),
        ("1 1 2 a\n1 2_0 1 b\n", "line 2: The rank"),
        ("1\t1\t2\ta\n1\t1,000\t1\tb\n", "line 2: The rank “1,000”"),
        ("1\t1\t1,200\ta\n1\t2\t950\tb\n", "line 1: The comma in “1,200”"),
        ("1 1 2\n1 2 1 b\n1 3 0 c\n", "line 1: The line has 3 fields"),
        ("1 Q0 a 1 2 t\n1 Q0 b 2 1 t\n1 Q0 c 3 0 u\n", "line 3: The tag is “u”"),
        ("1 Q0 a 1 2 t\n1 Q0 b 2 1 t\n1 Q0 c 3 0\n", "line 3: The line has 5 fields"),
        ("1 1 2 a\n\n1 2 2 b\n1 3 1 http://c/ 1 4 0 http://d/\n", "line 4: .* too many"),
        ("1 1 2 http://a/\n1 2 1 http://b/x.asp NP\n", "line 2: .* too many: “NP”"),
        ("1\t1\t2\thttp://a/\n1\t2\t1\thttp://b/ good\n", "line 2: .* too many: “good”"),
        ("1 1 3 a x\n1 2 2 b x\n1 3 1 c x\n", "too many: “x”"),
        ("1,1,3,http://a/,\n1,2,2,http://b/,good\n", "line 2: .* too many: “good”"),
        ("url,topic,rank,sim\nhttp://a/1,2,1,1,3\n", "line 2: .* too many"),
        ("topic,url,rank\n1,,1\n,a,2\n", "(?s)line 2: .* no page.*line 3: .* no topic"),
        ('[{"qid": 1, "doc": "a", "rank": 1}, {"qid": 1, "doc": "b"}]', "Record 2: The rank"),
        ("1 0 11 1\n1 0 12 1\n1 0 13 0\n", "looks like qrels"),
        ("1 0 http://a/ 1\n", "looks like qrels"),
        ("<top>\n<num> 1\n", "topic file"),
    ],
)
def test_a_fault_is_named_with_its_line(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_run(saved(text))


def test_all_faults_are_listed_up_to_a_limit(saved):
    text = "1 Q0 a 1 3 t\n1 Q0 b two 2 t\n1 Q0 c 3 1 t\n1 Q0 d\n" * 15
    with pytest.raises(InputError) as refusal:
        read_run(saved(text))
    assert [fault.line for fault in refusal.value.faults] == list(range(2, 2 * MAX_LISTED + 1, 2))
    assert str(refusal.value).endswith("And 10 more faults.")


def test_repeated_results_are_kept_and_named(saved):
    run = read_run(path := saved("1 Q0 a 1 3 t\n2 Q0 a 1 3 t\n1 Q0 b 2 2 t\n1 Q0 a 3 1 t\n"))
    assert ranked(run)["1"] == "a\nb\na"
    assert list(map(str, note_repeats(path))) == ["1 line repeats an earlier one: 4 (= 1)."]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_written_run_is_what_was_submitted(saved, encoding):
    data = "7 Q0 北京 1 3 r\n7 Q0 %E5%8C%97 2 2 r\n7 Q0 b 3 1 r\n".encode(encoding)
    run = read_run(saved(data))
    assert format_run("r", {"7": run.rankings["7"].texts()}, by_escaped_id(run.raw_ids)) == data


@given(st.lists(st.binary(max_size=9).filter(lambda raw: b"\n" not in raw)))
def test_escaping_many_is_escaping_each(ids):
    found = escaped(Lines.of(ids))
    assert found.texts() == list(map(escape, ids))
    assert found.sizes.tolist() == [len(escape(each)) + 1 for each in ids]


PIECES = ["a", "/", "7", " ", " 1 2 ", " t", ",", ";", "|", "#", "中", "倈", "\u3000", "?q="]
URLS = st.lists(st.sampled_from(PIECES), max_size=4).map(lambda p: f"http://h/p{''.join(p)}x.htm")


@settings(max_examples=300)
@given(
    st.lists(URLS, min_size=1, max_size=5, unique=True),
    st.booleans(),
    st.sampled_from([" ", "\t", "  ", " \t"]),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
    st.sampled_from(["utf-8", "gbk"]),
)
def test_any_url_is_read_as_it_was_written(saved, urls, is_trec, gap, end, encoding):
    urls = [*(f"http://h/{n}" for n in range(6)), *urls]
    rows = [
        ["1", "Q0", url, str(n), str(-n), "t"] if is_trec else ["1", str(n), str(-n), url]
        for n, url in enumerate(urls, 1)
    ]
    run = read_run(saved("".join(gap.join(row) + end for row in rows).encode(encoding)))
    assert run.rankings["1"].texts() == [escape(url.encode(encoding)) for url in urls]


@given(st.lists(st.lists(st.text(" \ta\x01", max_size=5), min_size=1, max_size=4), max_size=5))
def test_cells_lose_their_white_space(rows):
    table = Table.split_at(Path(), Buffer("\n".join(map(",".join, rows)).encode()), ",")
    trimmed = [[cell.strip() for cell in row] for row in rows]
    assert [table.row(n) for n in range(len(table))] == list(filter(any, trimmed))


def test_real_runs(real_data):
    paths = [*real_data.glob("chinese-web/runs/*/*"), *real_data.glob("trec_eval/results.t*")]
    for path in paths:
        results = sum(map(len, read_run(path).rankings.values()))
        assert results == len(path.read_bytes().splitlines())


@pytest.mark.parametrize("line", [b"1 %d 1 %b\n", b"1\t%d\t1\t%b\n"])
def test_real_urls(real_data, saved, line):
    urls = [url.strip() for url in (real_data / "urls" / "pku-2003.txt").read_bytes().splitlines()]
    run = read_run(saved(b"".join(line % pair for pair in enumerate(urls))))
    assert run.rankings["1"].texts() == list(map(escape, urls))
