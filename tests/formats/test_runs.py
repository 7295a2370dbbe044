from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assessor.formats import runs
from assessor.formats.grid import IrregularError
from assessor.formats.runs import format_run, read_run
from assessor.formats.table import Table
from assessor.support.errors import InputError


def test_four_columns_go_by_rank_then_score_then_line(saved):
    run = read_run(saved("1 2 9 d\n2 0 1 z\n1 1 1 b\n1 1 1 c\n1 1 2 a\n", "队.run.txt"))
    assert (run.name, run.rankings) == ("队", {"1": "a\nb\nc\nd", "2": "z"})
    assert run.disagreeing == ["1"]


def test_trec_goes_by_score_then_id_descending(saved):
    path = saved("1 Q0 a 1 1.00000001 t\n1 Q0 b 2 1 t\n1 Q0 c 3 -inf t more words\n")
    assert (read_run(path).name, read_run(path).rankings) == ("t", {"1": "b\na\nc"})
    assert read_run(path, "rank").rankings == {"1": "a\nb\nc"}


@pytest.mark.parametrize("comment", ["", "# line by line\n"])
def test_numbers_in_a_url_are_not_its_rank(saved, comment):
    text = comment + "1 Q0 a 1 3 t\n1 Q0 x/part 2 3 end.htm 2 2 t\n1 Q0 b 3 1 t\n"
    assert read_run(saved(text)).rankings == {"1": "a\nx/part%202%203%20end.htm\nb"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 1 2 a\n1 2 NaN b\n", "line 2: The score “NaN”"),
        ("1 1 2 a\n1 2_0 1 b\n", "line 2: The rank"),
        ("1\t1\t2\ta\n1\t1,000\t1\tb\n", "line 2: The rank “1,000”"),
        ("1 1 2\n1 2 1 b\n", "line 1: A result needs four"),
        ("1 Q0 a 1 2 t\n1 Q0 b 2 1 t\n1 Q0 c 3 0 u\n", "line 3: The tag is “u”"),
        ("1 1 2 a\n\n1 2 2 b\n1 3 1 http://c/ 1 4 0 http://d/\n", "line 4: .* column too many"),
        ("1 1 3 a x\n1 2 2 b x\n1 3 1 c x\n", "column too many"),
        ("1,1,3,http://a/,\n1,2,2,http://b/,good\n", "line 2: .* column too many"),
        ("url,topic,rank,sim\nhttp://a/1,2,1,1,3\n", "line 2: .* 5 columns"),
        ("1 0 11 1\n1 0 12 1\n1 0 13 0\n", "looks like qrels"),
        ("1 0 http://a/ 1\n", "looks like qrels"),
        ("<top>\n<num> 1\n", "topic file"),
    ],
)
def test_a_fault_is_named_with_its_line(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_run(saved(text))


def test_a_written_run_reads_back(saved):
    assert read_run(saved(format_run("r", {"7": ["a", "b"]}))).rankings == {"7": "a\nb"}


def test_gbk_and_blanks_take_the_fast_path():
    data = "1 1 3 http://a/\r\n1 2 2 http://a/新闻 中心.htm\r\n1 3 1 b\r\n".encode("gbk")
    assert runs._slice_columns(data).ids[1] == "http://a/新闻 中心.htm".encode("gbk")


def mostly(usual, odd):
    return st.sampled_from([*usual * 12, *odd])


_PIECES = mostly(
    [b"a", b"/", b"7", b"http://h/"],
    [
        *(b" ", b" 1 2 ", b" t", b"\t", b",", b";", b"|", b"#", b'"', b"\x1f", b"\x0b", b"\r"),
        *(b"\xd6\xd0", b"\x81|", b"\xe4\xb8\xad", b"\xff", b"\x81\x30", b"\xef\xbb\xbf"),
        *(b"\xa1\xa1", b"\xe3\x80\x80", b"\xc2\xa0", b"\x81\x30\x84\x32"),
    ],
)
_RESULTS = st.tuples(
    mostly([b"1", b"20", b"TD3"], [b"#1", b"1.0", b"1,"]),
    mostly([b"1", b"20", b"007"], [b"-1", b"1.0", b"1_0", b"Q0"]),
    mostly([b"1", b"-.5", b"2e3", b"3."], [b"nan", b"1e999", b"1,5", b"e", b"1-"]),
    st.lists(_PIECES, min_size=1, max_size=4).map(b"".join),
    mostly([b"t", b"t"], [b"u", b"1", b"t x"]),
    mostly([b" ", b"\t"], [b"  ", b" \t"]),
    mostly([b"\n", b"\r\n"], [b"\r", b" \n\n "]),
)


@settings(max_examples=600)
@given(st.lists(_RESULTS, min_size=1, max_size=5), st.booleans())
def test_the_fast_path_agrees_with_the_line_reader(results, is_trec):
    data = b"".join(
        gap.join([topic, b"Q0", url, rank, score, tag] if is_trec else [topic, rank, score, url])
        + end
        for topic, rank, score, url, tag, gap, end in results
    )

    def outcome(columns):
        runs._check_ids(Path(), columns)
        return {k: list(v) if hasattr(v, "shape") else v for k, v in vars(columns).items()}

    try:
        fast = outcome(runs._slice_columns(data))
    except IrregularError:
        return
    except InputError:
        with pytest.raises(InputError):
            outcome(runs._read_lines(Table(Path(), data)))
    else:
        assert fast == outcome(runs._read_lines(Table(Path(), data)))


def test_real_runs(real_data):
    paths = [*real_data.glob("chinese-web/runs/*/*"), real_data / "trec_eval" / "results.test"]
    for path in paths:
        results = sum(len(ids.split()) for ids in read_run(path).rankings.values())
        assert results == len(path.read_bytes().splitlines())
