import gzip
import shutil
from contextlib import closing
from itertools import chain
from random import Random

import pytest

from assessor.collection import building
from assessor.formats.archives import Piece, hopping, identify
from assessor.support.errors import CancelledError, CollectionAwayError
from tests.benchmarks.crawl import gzipped_warc_record
from tests.collection.records import jsonl, site, tianwang, trecweb, warc


@pytest.fixture
def files(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    for name in "abc":
        pages = {f"http://{name}.test/{n:03}": f"{name} {n:03}".ljust(900) for n in range(200)}
        (folder / name).write_bytes(site(pages))
    return folder


@pytest.fixture
def scanned(monkeypatch):
    names, scan = [], building.scan_to_part

    def noting(archive, *rest):
        scan(archive, *rest)
        names.append(archive.path.name)

    monkeypatch.setattr(building, "scan_to_part", noting)
    return names


def test_processes_give_the_same_index(files, index, indexed, monkeypatch):
    with closing(indexed(files)) as first:
        alone = first.db.execute("SELECT * FROM entries").fetchall()
    index.unlink()
    monkeypatch.setattr(building, "_WORTH_PROCESSES", 0)
    assert indexed(files).db.execute("SELECT * FROM entries").fetchall() == alone
    assert len(alone) == 600


def test_processes_can_be_cancelled(files, index, indexed, monkeypatch):
    def cancel(stage, done, total):
        if stage == "Reading the collection":
            raise CancelledError

    monkeypatch.setattr(building, "_WORTH_PROCESSES", 0)
    with pytest.raises(CancelledError):
        indexed(files, progress=cancel)
    assert not index.exists()


def test_a_cancelled_build_resumes(files, index, indexed, scanned):
    def cancel(stage, done, total):
        if len(scanned) == 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        indexed(files, progress=cancel)
    assert not index.exists()
    assert (indexed(files).size, scanned) == (600, ["a", "b", "c"])
    assert list(index.parent.iterdir()) == [index]


def test_files_are_added_and_replaced(files, indexed, scanned):
    indexed(files / "a")
    assert indexed(files / "a", files / "b").size == 400
    assert indexed(files / "b", replace=True).page("a.test/001") is None
    assert scanned == ["a", "b"]


def test_a_moved_collection_is_found_without_a_scan(files, indexed, scanned):
    collection = indexed(files)
    signature = collection.signature
    moved = shutil.move(files, files.with_name("另一个盘"))
    with pytest.raises(CollectionAwayError, match="Plug in"):
        collection.page("a.test/001")
    collection = indexed(moved)
    assert collection.page("a.test/001").body.startswith(b"a 001")
    assert (collection.signature, len(scanned)) == (signature, 3)


def test_a_new_file_may_take_the_name_of_a_moved_one(files, indexed):
    indexed(files / "a")
    (files / "a").rename(files / "z")
    (files / "b").rename(files / "a")
    assert indexed(files).size == 600


@pytest.mark.parametrize("new", [b"/900", b"/100-longer"])
def test_a_changed_file_never_gives_the_wrong_page(files, indexed, new):
    collection = indexed(files)
    (files / "a").write_bytes((files / "a").read_bytes().replace(b"/100", new))
    with pytest.raises(CollectionAwayError, match="has changed"):
        collection.page("a.test/100")
    assert indexed(files).page("a.test" + new.decode()).body.startswith(b"a 100")


@pytest.mark.parametrize("harm", ["emptied", "cut", "overwritten"])
def test_a_damaged_index_is_built_again(files, index, indexed, harm):
    indexed(files).close()
    data = index.read_bytes()
    harmed = {"emptied": b"", "cut": data[:-9000], "overwritten": data[:-8192] + b"x" * 8192}
    index.write_bytes(harmed[harm])
    assert len(indexed(files).site_entries("c.test", 999)) == 200


def test_one_gzipped_warc_is_scanned_in_pieces(tmp_path, index, indexed, monkeypatch):
    random = Random(1)
    inner = b"".join(
        gzipped_warc_record(b"http://inner.test/%d" % n, random.randbytes(900)) for n in range(900)
    )
    replies = [random.randbytes(2000) for _page in range(600)]
    replies[300] = inner  # a crawled WARC, right where the file is cut
    records = (
        gzipped_warc_record(b"http://a.test/%d" % n, b"HTTP/1.1 200 OK\r\n\r\n" + reply)
        for n, reply in enumerate(replies)
    )
    (path := tmp_path / "one.warc.gz").write_bytes(b"".join(records))
    archive = identify(path)
    assert sum(any(archive.scan(piece)) for piece in archive.split(4)) > 1
    monkeypatch.setattr(building, "_WORTH_PROCESSES", 0)
    monkeypatch.setattr(building, "cores", lambda: 4)
    collection = indexed(path)
    assert (collection.size, collection.archives[1].pages, list(collection.damage())) == (
        600,
        600,
        [],
    )
    assert all(
        collection.page(f"http://a.test/{n}").body == reply for n, reply in enumerate(replies)
    )


@pytest.mark.parametrize(
    ("header", "write"),
    [
        (b"", lambda n: trecweb(b"G%d" % n, b"http://a.test/%d" % n, b"<DOC> text" * n)),
        (b"", lambda n: b"<DOC>\n<DOCNO>T%d</DOCNO>%b</DOC>\n" % (n, b"text " * n)),
        (b"", lambda n: jsonl(str(n), "text " * n) + b"damage\n" * (n % 7 == 6)),
        (b"id\ttext\n", lambda n: b"%d\tSome text%b\n" % (n, b" more" * n)),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_pieces_of_a_file_of_texts_add_up_to_the_whole(tmp_path, header, write, pack):
    (path := tmp_path / "one").write_bytes(pack(header + b"".join(map(write, range(90)))))
    archive = identify(path)
    whole = list(archive.scan())
    assert len(whole) >= 90
    for count in range(2, 30):
        pieces = [list(archive.scan(piece)) for piece in archive.split(count)]
        assert len(pieces) == count
        assert all(pieces)
        assert list(chain(*pieces)) == whole


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("write", [tianwang, warc])
def test_one_file_of_records_is_scanned_in_pieces(tmp_path, monkeypatch, write, pack):
    monkeypatch.setattr(hopping, "MAX_PAGE_BYTES", 20_000)
    bodies = [b"x" * 900] * 400
    bodies[200] = b"".join(write(b"http://inner.test/%d" % n, b"y" * 90) for n in range(60))
    records = (write(b"http://a.test/%d" % n, body) for n, body in enumerate(bodies))
    (path := tmp_path / "one").write_bytes(pack(b"".join(records)))
    archive = identify(path)
    pieces = [list(archive.scan(piece)) for piece in archive.split(4)]
    assert all(pieces)
    assert list(chain(*pieces)) == list(archive.scan())


@pytest.mark.parametrize("seed", range(12))
def test_the_pieces_of_a_damaged_gzip_stream_add_up_to_the_whole(tmp_path, seed):
    random = Random(seed)
    bodies = (random.randbytes(999).hex().encode() * random.choice((1, 9)) for _ in range(400))
    records = (trecweb(b"G%d" % n, b"http://a.test/%d" % n, b) for n, b in enumerate(bodies))
    zipped = gzip.compress(b"".join(records), 1)
    place = random.randrange(len(zipped) // 3, len(zipped))
    rest = b"\xff" * 999 + zipped[place:] if seed % 2 else b""
    (path := tmp_path / "one.gz").write_bytes(zipped[:place] + rest)
    archive = identify(path)
    whole = list(archive.scan())
    assert whole[-1].reason == "The gzip stream breaks off here."
    cuts = tuple(range(0, 5_000_000, 700_000))  # some lie past the break
    assert [found for n in range(len(cuts)) for found in archive.scan(Piece(cuts[n:]))] == whole
