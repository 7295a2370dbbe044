import pytest

from assessor.formats.qrels import Words, format_qrels, read_qrels
from assessor.formats.raw_ids import by_escaped_id
from assessor.formats.tables.faults import ColumnsError
from assessor.support.errors import InputError
from tests.formats.writers import workbook


def judged(path, *arguments, **options):
    return [
        (line.topic, line.id, line.grade) for line in read_qrels(path, *arguments, **options)[0]
    ]


def test_junk_is_a_grade_and_unjudged_is_not(saved):
    lines, notes = read_qrels(saved("1 0 a -2\n1 0 b -1\n1 0 c 3\n"))
    assert [(line.line, line.id, line.grade) for line in lines] == [(1, "a", -2), (3, "c", 3)]
    assert "1 line has no grade" in str(notes[0])


LAYOUTS = {
    "TREC": "1 0 498 2\n1 0 77 0\n",
    "TREC-COVID's rounds": "1 0.5 498 2\n1 4 77 0\n",
    "NTCIR": "1 498 L2\n1 77 L0\n",
    "NTCIR with an iteration": "1 0 498 L2\n1 0 77 L0\n",
    "BEIR": "query-id\tcorpus-id\tscore\n1\t498\t2\n1\t77\t0\n",
    "Cranfield": "1 498 2 \n1 77 0 \n1 5 -1\n",
    "sampled": "1 498 2 1 0.5\n1 77 0 0 1\n",
    "ranx": '{"1": {"498": 2, "77": 0}}',
    "PyTerrier": "qid,docno,label,iteration\n1,498,2,0\n1,77,0,0\n",
    "ir_datasets": '{"query_id": "1", "doc_id": "498", "relevance": 2, "iteration": "0"}\n'
    '{"query_id": "1", "doc_id": "77", "relevance": 0, "iteration": "0"}\n',
    "a blank grade": "qid,docid,rel\n1,498,2\n1,5,\n1,77,0\n",
    "ids as decimals": "qid,docno,label\n1,498.0,2.0\n1,77.0,0.0\n",
    "a workbook's numbers": workbook({"A": [[1, 498, 2], [1, 77, 0]]}),
    "an assessor's name": "topic,docno,ana\n1,498,2\n1,77,0\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_known_layouts(saved, layout):
    assert judged(saved(LAYOUTS[layout])) == [("1", "498", 2), ("1", "77", 0)]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1 498 1 0\n1 77 1 0\n", "topic,id,grade,-"),
        ("1 1 498\n1 1 77\n", "topic,grade,id"),
        ("topic,docno,ana,bo\n1,498,0,1\n1,77,1,1\n", "topic,id,-,grade"),
        ("1 0 498 7 1\n1 0 77 7 1\n", "topic,-,id,-,grade"),
        ("1\t498\n1\t77\n", "topic,id"),
        ('{"1": ["498", "77"]}', "topic,id,-"),
        ("qid,pid\n1,498\n1,77\n", "topic,id"),
    ],
)
def test_any_other_order_is_asked_about(saved, text, columns):
    with pytest.raises(ColumnsError) as refusal:
        read_qrels(saved(text))
    assert tuple(columns.split(",")) in refusal.value.choices
    assert judged(saved(text), columns.split(",")) == [("1", "498", 1), ("1", "77", 1)]


def test_words_stand_for_grades(saved):
    path = saved("主题号,网址,相关性\n1,a,是\n1,b,否\n1,c,Yes\n1,d,With changes\n")
    words = Words(yes=2, labels={"with changes": 1})
    assert [grade for *_key, grade in judged(path, words=words)] == [2, 0, 2, 1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1 0 a 1\n1 0 b 0.5\n", "line 2: The grade “0.5”"),
        ("1 0 a 1\n1 0 b 0 7\n1 0 c 0\n", "line 2: .* too many"),
        ("1 0 a 1\n1 0 a 0\n", "line 2: Line 1 gives this page another grade.$"),
        ("1 1 a 1\n1 2 a 0\n", "line 2: .* another subtopic"),
        ("query,docid,rating\nnight ferry,a,3\n", "“night ferry” is text"),
        ("topic,docno,grade\n1,3.49522E+16,1\n1,28965133340647424,0\n", "line 2: .* rounded"),
        (workbook({"A": [[1, 0, 28965133340647424, 1]]}), "rounded"),
        (
            workbook({"A": [["qid", "doc", "rel"], [1, "#N/A", 1]]}),
            "line 2: .* spreadsheet's error",
        ),
        ("1 0 5\n2 0 7\n3 0 9\n", "columns"),
        ("1 Q0 a 1 2.5 tag\n", "looks like a run"),
        ("1 1 2.5 77\n", "looks like a run"),
        ("1 70 1\n1 31 2\n1 99 3\n", "looks like a run"),
        ("qid,docno,rank,score\n1,a,1,3\n", "looks like a run"),
    ],
    ids=lambda value: value if isinstance(value, str) else "workbook",
)
def test_faults(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_qrels(saved(content))


def test_identical_lines_merge_and_are_named(saved):
    lines, notes = read_qrels(saved("1 0 a 1\n1 0 b 0\n1 0 a 1\n"))
    assert (len(lines), str(*notes)) == (2, "1 line repeats an earlier one: 3 (= 1).")


def test_written_qrels_are_plain():
    assert format_qrels([("1", "a", True), ("2", "b", 0)]) == b"1 0 a 1\n2 0 b 0\n"


def test_only_an_id_with_a_blank_is_written_escaped(saved):
    lines, _notes = read_qrels(saved("1\t0\tCafé\t1\n1\t0\tx/北 京.htm\t0\n"))
    raw_ids = by_escaped_id(line.raw_id for line in lines)
    written = format_qrels([(line.topic, line.id, line.grade) for line in lines], raw_ids).decode()
    assert written == "1 0 Café 1\n1 0 x/%E5%8C%97%20%E4%BA%AC.htm 0\n"


@pytest.mark.parametrize(
    ("name", "columns", "topics", "relevant"),
    [
        ("cranqrel", None, 225, 1612),
        ("t2ranking-qrels.tsv", ["topic", "id"], 173, 873),
        ("ranx-qrels.json", None, 2, 5),
    ],
)
def test_real_qrels(real_data, name, columns, topics, relevant):
    lines = judged(real_data / "other-campaigns" / name, columns)
    assert len({topic for topic, _id, _grade in lines}) == topics
    assert sum(grade > 0 for _topic, _id, grade in lines) == relevant
