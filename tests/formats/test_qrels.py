import pytest

from assessor.formats.qrels import format_qrels, read_qrels
from assessor.support.errors import InputError


def test_junk_is_a_grade_and_unjudged_is_not(saved):
    grades, _notes = read_qrels(saved("1 0 a -2\n1 0 b -1\n1 Q0 c 3\n"))
    assert grades == [(1, "1", "a", -2), (3, "1", "c", 3)]


@pytest.mark.parametrize("text", ["1 a L2\n", "1 0 a L2\n", "topic,doc,grade\n1,a,L2\n"])
def test_ntcir(saved, text):
    assert [grade[1:] for grade in read_qrels(saved(text))[0]] == [("1", "a", 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 0 a 1\n1 0 b 0.5\n", "line 2: The grade “0.5”"),
        ("1 0 a 1 7\n1 0 b 0 7\n1 0 c 0 7\n", "column too many"),
        ("1 Q0 a 1 2.5 tag\n", "looks like a run"),
        ("1 1 2.5 77\n", "looks like a run"),
    ],
)
def test_faults(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_qrels(saved(text))


def test_written_qrels_are_plain():
    assert format_qrels([("1", "a", True), ("2", "b", False)]) == b"1 0 a 1\n2 0 b 0\n"
