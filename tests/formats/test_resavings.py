"""Each kind of table gives one result, however it was saved."""

import bz2
import csv
import gzip
import io
import json
import lzma

import pytest

from assessor.formats.qrels import read_qrels
from assessor.formats.runs import read_run
from assessor.formats.tables.delimited import MAX_LINE_BYTES
from assessor.formats.targets import read_targets
from assessor.formats.textfile import files_within
from assessor.formats.topics import read_topics
from assessor.formats.zipped import MAX_FILE_BYTES
from assessor.support.errors import InputError
from tests.formats.writers import open_document, ranked, tar_of, workbook, zip_of

URLS = ["http://a.test/", "http://b.test/x,1.htm#top", "http://c.test/a b.htm", "www.d.test"]
TOPICS = ["1", "1", "12", "12"]
IDS = [url.replace(" ", "%20") for url in URLS]
RANKINGS = {"1": "\n".join(IDS[:2]), "12": "\n".join(IDS[2:])}
SCORES = ["2.5", "-0.5", "1e3", "7"]
TITLES = ["北京大学的主页", "linux 内核, 驱动", "天气预报", "中国人民银行"]


def table(header, *columns):
    return header.split(), [list(row) for row in zip(*columns, strict=True)]


KINDS = {
    "sewm": (
        *table("topic rank sim url", TOPICS, "1212", SCORES, URLS),
        lambda path: ranked(read_run(path)),
        RANKINGS,
    ),
    "trec": (
        *table("qid Q0 docno rank score tag", TOPICS, ["Q0"] * 4, URLS, "1212", SCORES, "xxxx"),
        lambda path: ranked(read_run(path)),
        RANKINGS,
    ),
    "qrels": (
        *table("topic iter doc grade", TOPICS, "0000", URLS, "1020"),
        lambda path: [(line.topic, line.id, line.grade) for line in read_qrels(path)[0]],
        list(zip(TOPICS, IDS, [1, 0, 2, 0], strict=True)),
    ),
    "targets": (
        *table("topic url kind", "1234", URLS, ["home", "named"] * 2),
        lambda path: [target[1:4] for target in read_targets(path)[0]],
        list(zip("1234", IDS, ["home", "named"] * 2, strict=True)),
    ),
    "topics": (
        *table("id title", "1234", TITLES),
        lambda path: [topic[:2] for topic in read_topics(path)[0]],
        list(zip("1234", TITLES, strict=True)),
    ),
}


def lines(rows, gap=" ", end="\n"):
    return "".join(gap.join(row) + end for row in rows)


def sheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def records(head, rows):
    return [dict(zip(head, row, strict=True)) for row in rows]


def first_column(rows, spell):
    return [[spell(row[0]), *row[1:]] for row in rows]


WIDE = str.maketrans("0123456789", "０１２３４５６７８９")
SAVINGS = {
    "plain": lambda head, rows: lines(rows),
    "tabs": lambda head, rows: lines(rows, "\t"),
    "aligned": lambda head, rows: lines(rows, "   ", "  \n "),
    "wide spaces": lambda head, rows: lines(rows, "\u3000", "\u3000\n"),
    "wide digits": lambda head, rows: lines(first_column(rows, lambda n: n.translate(WIDE))),
    "crlf": lambda head, rows: lines(rows, end="\r\n"),
    "cr": lambda head, rows: lines(rows, end="\r"),
    "cr crlf": lambda head, rows: lines(rows, end="\r\r\n"),
    "no last line end": lambda head, rows: lines(rows).strip(),
    "ctrl z": lambda head, rows: lines(rows) + "\x1a",
    "comments": lambda head, rows: "# made today\n\n" + lines(rows, end="\n\n") + "# end",
    "bom": lambda head, rows: lines(rows).encode("utf-8-sig"),
    "joined boms": lambda head, rows: "\ufeff" + lines(rows[:2]) + "\ufeff" + lines(rows[2:]),
    "utf-16": lambda head, rows: lines([head, *rows], "\t", "\r\n").encode("utf-16"),
    "utf-16 big end": lambda head, rows: ("\ufeff" + lines(rows)).encode("utf-16-be"),
    "gbk": lambda head, rows: ("第一组提交的文件\n" + lines(rows)).encode("gbk"),
    "gzip": lambda head, rows: gzip.compress(lines(rows).encode()),
    "bzip2": lambda head, rows: bz2.compress(lines(rows).encode()),
    "xz": lambda head, rows: lzma.compress(lines(rows).encode()),
    "zip": lambda head, rows: zip_of({"a/b.txt": lines(rows), "__MACOSX/a/._b.txt": "x"}),
    "tar.gz": lambda head, rows: tar_of({"b.txt.xz": lzma.compress(lines(rows).encode())}, "gz"),
    "workbook": lambda head, rows: workbook({"Sheet1": [head, *rows], "Sheet2": []}),
    "zipped workbook": lambda head, rows: zip_of({"a.xlsx": workbook({"Sheet1": rows})}),
    "json": lambda head, rows: json.dumps(records(head, rows), indent=2),
    "json in an object": lambda head, rows: json.dumps({"v": 1, "data": records(head, rows)}),
    "json lines": lambda head, rows: "\n".join(map(json.dumps, records(head, rows))),
    "json under a comment": lambda head, rows: "// made today\n" + json.dumps(records(head, rows)),
    "in a fence": lambda head, rows: f"```csv\n{sheet([head, *rows])}```\n",
    "opendocument": lambda head, rows: open_document([head, *rows]),
    "json rows": lambda head, rows: json.dumps(rows, ensure_ascii=False),
    "joined with headers": lambda head, rows: sheet([head, *rows[:2], head, *rows[2:]]),
    "excel's hint": lambda head, rows: "sep=;\n" + sheet([head, *rows], delimiter=";"),
    "pandas' index": lambda head, rows: sheet(
        [["", *head], *([n, *r] for n, r in enumerate(rows))]
    ),
    "padded cells": lambda head, rows: lines([head, *rows], " | "),
    "csv": lambda head, rows: sheet(rows),
    "unquoted csv": lambda head, rows: lines(rows, ","),
    "all quoted": lambda head, rows: sheet([head, *rows], quoting=csv.QUOTE_ALL),
    "semicolons": lambda head, rows: sheet(rows, delimiter=";").replace(".5;", ",5;"),
    "header": lambda head, rows: lines([head, *rows]),
    "title and empty rows": lambda head, rows: sheet(
        [["Our file"], ["", ""], head, *rows, [""] * 3]
    ),
    "empty columns": lambda head, rows: sheet([["", *row, ""] for row in [head, *rows]]),
    "column order": lambda head, rows: sheet([row[::-1] for row in [head, *rows]]),
    "extra column": lambda head, rows: sheet([[*head, "note"], *([*r, "seen"] for r in rows)]),
    "whole numbers": lambda head, rows: sheet(first_column(rows, lambda n: f"{n}.0")),
    "exponents": lambda head, rows: sheet(first_column(rows, lambda n: f"{int(n):.2E}")),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_resaving_changes_nothing(saved, kind, saving):
    head, rows, read, expected = KINDS[kind]
    assert read(saved(SAVINGS[saving](head, rows))) == expected


@pytest.mark.parametrize("given", KINDS)
@pytest.mark.parametrize("wanted", ["sewm", "qrels", "targets", "topics"])
@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_table_of_another_kind_is_refused(saved, wanted, given, gap):
    if given != wanted and (given, wanted) != ("trec", "sewm"):
        with pytest.raises(InputError):
            KINDS[wanted][2](saved(lines(KINDS[given][1], gap)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", "empty"),
        (b"PK\x03\x04....", "damaged"),
        (b"Rar!\x1a\x07", "Unpack it"),
        (b"%PDF-1.4", "no text file"),
        (b"SQLite format 3\0", "campaign"),
        (b"version: 1.0\nurl: http://a.test/\n", "collection"),
        (b'[{"topic": 1', "JSON is malformed"),
        (b"<html><body>1 2", "web page"),
        (gzip.compress(b"1 1 1 a\n" * 99)[:-12], "cut short"),
        (bytes(range(256)) * 8, "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named(saved, kind, content, reason):
    with pytest.raises(InputError, match=reason):
        KINDS[kind][2](saved(content))


@pytest.mark.parametrize("kind", KINDS)
def test_a_spreadsheets_error_is_not_a_comment(saved, kind):
    _head, rows, read, _expected = KINDS[kind]
    with pytest.raises(InputError, match="line 2"):
        read(saved(sheet([rows[0], ["#REF!", *rows[1][1:]], *rows[2:]])))


def test_limits(saved):
    with pytest.raises(InputError, match="limit of 128 MB"):
        read_run(saved(gzip.compress(b"1" * 2**20) * (4 + (MAX_FILE_BYTES >> 20))))
    with pytest.raises(InputError, match=r"line 2.*limit of 64 KB"):
        read_run(saved("1 1 1 a\n1 2 1 " + "b" * MAX_LINE_BYTES))


def test_folders_are_read_without_what_systems_leave(saved, tmp_path):
    run = saved("x", "run.txt")
    saved("x", ".DS_Store"), saved("x", "Thumbs.db")
    assert files_within([tmp_path, run]) == [run]
