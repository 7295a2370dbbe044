"""Archives and workbooks: their files have paths, and their limits are kept."""

import pytest

from assessor.formats import zipped
from assessor.formats.runs import read_run
from assessor.formats.textfile import file_on_disk, read_bytes, unpacked
from assessor.formats.topics import read_topics
from assessor.support.errors import InputError
from tests.formats.writers import ranked, tar_of, workbook, zip_of

RUNS = {"队/two.txt": "1 1 1 b\n", "队/one.txt": "1 1 1 a\n", ".DS_Store": "x"}
ARCHIVES = {
    "zip": zip_of,
    "tar": tar_of,
    **{kind: lambda files, kind=kind: tar_of(files, kind) for kind in ("gz", "bz2", "xz")},
}


@pytest.mark.parametrize("kind", ARCHIVES)
def test_an_archive_is_read_as_a_folder(saved, tmp_path, kind):
    archive = saved(ARCHIVES[kind](RUNS), "runs")
    paths = unpacked([tmp_path])
    assert paths == [archive / "队" / "one.txt", archive / "队" / "two.txt"]
    runs = [(run.name, ranked(run)["1"]) for run in map(read_run, paths)]
    assert runs == [("one", "a"), ("two", "b")]
    assert list(tmp_path.iterdir()) == [archive] == [file_on_disk(paths[0])]
    with pytest.raises(InputError, match=r"several files or sheets: 队/one\.txt, 队/two\.txt"):
        read_run(archive)
    with pytest.raises(InputError, match="no such file"):
        read_run(archive / "three.txt")


@pytest.mark.parametrize("kind", ARCHIVES)
def test_an_archive_that_is_cut_short_is_refused_whole(saved, kind):
    data = ARCHIVES[kind](RUNS)
    archive = saved(data[: 3072 if kind == "tar" else -30])
    assert unpacked([archive]) == [archive]
    with pytest.raises(InputError, match="cut short"):
        read_run(archive)


def test_a_name_never_leads_out_of_its_archive(saved):
    outside = saved("1 1 1 outside\n", "outside.txt")
    archive = saved(tar_of({"../outside.txt": "1 1 1 a\n", str(outside): "1 1 1 a\n"}))
    paths = unpacked([archive])
    assert [ranked(read_run(path)) for path in paths] == [{"1": "a"}] * 2


def test_names_that_chinese_windows_wrote(saved):
    name = "北京大学.txt".encode("gbk")
    archive = saved(zip_of({"x" * len(name): "1 1 1 a\n"}).replace(b"x" * len(name), name))
    assert [path.name for path in unpacked([archive])] == ["北京大学.txt"]


def test_an_archive_that_is_replaced_is_read_again(saved):
    for content in (b"first", b"the second"):
        assert read_bytes(saved(zip_of({"a": content}))) == content


@pytest.mark.parametrize("kind", ["zip", "gz"])
def test_limits_of_an_archive(saved, monkeypatch, kind):
    many = {str(number): "x" for number in range(zipped.MAX_MEMBERS + 1)}
    with pytest.raises(InputError, match="limit of 2000 files"):
        read_run(saved(ARCHIVES[kind](many)))
    monkeypatch.setattr(zipped, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match=r"A file in the archive .* limit of 1 MB"):
        read_run(saved(ARCHIVES[kind]({"a": bytes(2**20 + 1)})))
    monkeypatch.setattr(zipped, "MAX_ARCHIVE_BYTES", 2**21)
    with pytest.raises(InputError, match="limit of 2 MB"):
        read_run(saved(ARCHIVES[kind](dict.fromkeys("abc", bytes(2**20)))))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zip_of({"inner.zip": zip_of(RUNS)}), "archive within an archive"),
        (zip_of({"[Content_Types].xml": "", "word/document.xml": ""}), "no text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "no workbook"),
        (workbook({"A": {"A1": 1, "ZZ90000": "a stray note"}}), "limit of 5,000,000 cells"),
        (workbook({"A": []}), "empty"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_is_named(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_run(saved(content))


def test_one_of_several_sheets_must_be_named(saved):
    book = saved(workbook({"说明": [["About"]], "Topics": [[1, "ferry"]]}), "topics.xlsx")
    with pytest.raises(InputError, match="Topics, 说明"):
        read_topics(book)
    assert read_topics(book / "Topics")[0][0].title == "ferry"


def test_a_workbook_of_one_sheet_names_its_run(saved):
    book = saved(workbook({"Sheet1": [[1, 1, 2.5, "a"]]}), "my run.xlsx")
    assert [read_run(path).name for path in unpacked([book])] == ["my_run"]
