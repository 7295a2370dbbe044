import gzip
import random

import pytest

from assessor.formats.archives import identify
from assessor.formats.archives.records import Damage
from assessor.formats.archives.unzipped import Unzipped
from assessor.pages.content import Content
from assessor.support.errors import InputError, RefusedError, UnreadablePageError
from tests.collection.records import jsonl, redirect, reply, tianwang, trecweb, warc

WRITERS = {
    "tianwang": lambda url, body: tianwang(url, reply(body)),
    "warc": lambda url, body: warc(url, reply(body)),
    "warc.gz": lambda url, body: gzip.compress(warc(url, reply(body)), 1),
    "trecweb": lambda url, body: trecweb(url[-4:], url, body),
    "jsonl": lambda url, body: jsonl(url[-4:].decode(), body.decode(), url=url.decode()),
}
BODIES = [random.Random(n).randbytes(n * 7 % 900 + 50).hex().encode() for n in range(300)]


def records(kind):
    return [WRITERS[kind](b"http://a.test/%04d" % n, body) for n, body in enumerate(BODIES)]


def found(collection):
    pages = (collection.readable_page(f"a.test/{n:04}") for n in range(len(BODIES)))
    return [page and page.body.removeprefix(b"\xef\xbb\xbf") for page in pages]


@pytest.mark.parametrize("kind", ["tianwang", "warc", "trecweb", "jsonl"])
def test_gzipped_as_a_whole(collection_of, kind):
    collection = collection_of(gzip.compress(b"".join(records(kind))))
    assert (found(collection), list(collection.damage())) == (BODIES, [])


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("zipped", [False, True])
def test_a_file_cut_short_keeps_what_came_before(collection_of, kind, zipped):
    data = b"".join(records(kind))
    data = gzip.compress(data) if zipped and kind != "warc.gz" else data
    collection = collection_of(data[:-60])
    assert found(collection) == [*BODIES[:-1], None]
    assert list(collection.damage())


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("place", [1, 100])
@pytest.mark.parametrize("harm", ["start lost", "end lost"])
def test_damage_costs_only_its_record(collection_of, kind, place, harm):
    parts = records(kind)
    parts[place] = parts[place][9:] if harm == "start lost" else parts[place][:-40] + b"\n"
    collection = collection_of(*parts)
    assert found(collection) == [None if n == place else body for n, body in enumerate(BODIES)]
    assert list(collection.damage())


def test_warc_docnos_redirects_and_revisits(collection_of):
    def revisit(url, original):
        return warc(url, reply(b""), b"WARC-Refers-To-Target-URI: " + original, kind=b"revisit")

    collection = collection_of(
        warc(b"<http://a.test/>", reply(b"body"), b"WARC-TREC-ID: clue-1"),
        warc(b"http://a.test/", b"GET / HTTP/1.1\r\n\r\n", kind=b"request"),
        warc(b"http://a.test/old", redirect(b"/")),
        revisit(b"http://b.test/", b"http://a.test/"),
        revisit(b"http://c.test/", b"http://lost.test/"),
    )
    assert collection.page("a.test/old").id == collection.page("clue-1").id == "clue-1"
    assert (collection.page("b.test").id, collection.page("b.test").body) == (
        "http://b.test/",
        b"body",
    )
    with pytest.raises(UnreadablePageError, match="repeat"):
        collection.page("c.test")


def test_json_lines_need_no_url(collection_of):
    collection = collection_of(jsonl(7, "<b>文本", title="标题"), jsonl(None, "x"))
    content = Content(collection.page("7"))
    assert (content.title, content.text, collection.size) == ("标题", "<b>文本", 1)


def test_a_mirror(tmp_path, indexed):
    host = tmp_path / "mirror" / "a.test+8080"
    (host / "新闻").mkdir(parents=True)
    for name in ("index.html", "新闻/1.php", "style.css"):
        (host / name).write_bytes(name.encode())
    collection = indexed(host.parent)
    assert collection.size == 3
    assert collection.page("a.test:8080").body == b"index.html"
    assert collection.page("a.test:8080/%D0%C2%CE%C5/1.php").is_html
    assert collection.page("a.test:8080/style.css").media_type == "text/css"


def test_what_is_no_collection_is_named(collection_of):
    with pytest.raises(RefusedError, match="not a Tianwang"):
        collection_of(b'{\n"setting": 1}')


def test_every_real_warc_is_read_or_named(real_data):
    pages, damaged = {}, []
    for path in real_data.glob("warc/*/*"):
        if ".arc" in path.name:
            with pytest.raises(InputError, match="ARC file"):
                identify(path)
            continue
        archive = identify(path)
        pages[path.name] = 0
        for record in archive.scan():
            if isinstance(record, Damage):
                damaged.append(path.name)
            else:
                assert archive.read(record[2]).url == record[1]
                pages[path.name] += 1
    assert damaged == ["example-trunc.warc"]
    assert (pages["iana.warc.gz"], pages["clueweb-quirk.warc.gz"]) == (171, 29)
    assert [name for name in pages if not pages[name]] == ["example-space-in-target-uri.warc.gz"]


TEXTS = {
    "BEIR": b'{"_id": "7", "title": "Ferry", "text": "It sails."}\n',
    "Anserini": b'{"id": 7, "contents": "It sails."}\n',
    "MS MARCO v2": b'{"title": "Ferry", "headings": "x", "body": "It sails.", "docid": "7"}\n',
    "MS MARCO v2's passages": b'{"pid": "7", "passage": "It sails.", "spans": ""}\n',
    "PyTerrier": b'{"docno": "7", "text": "It sails."}',
    "MS MARCO": b"7\tIt sails.\r\n",
    "MS MARCO's documents": b"7\thttp://a.test/\tFerry\tIt sails.\n",
    "DPR": b'id\ttext\ttitle\n7\t"It sails."\tFerry\n',
    "TRECTEXT": b"<DOC>\n<DOCNO> 7 </DOCNO>\n<TEXT>\n<P>It sails.</P>\n</TEXT>\n</DOC>\n",
    "Gigaword": b'<DOC id="7" type="story">\n<TEXT>It sails.</TEXT>\n</DOC>\n',
}


@pytest.mark.parametrize("layout", TEXTS)
def test_collections_of_texts(collection_of, layout):
    collection = collection_of(TEXTS[layout])
    content = collection.content(collection.page("7"))
    title = "Ferry" if b"Ferry" in TEXTS[layout] else ""
    assert (content.title, content.text) == (title, "It sails.")
    assert (collection.size, list(collection.damage())) == (1, [])


def test_trectext_shows_every_field_and_reports_damage(collection_of):
    whole = (
        b"<DOC><DOCNO>%d</DOCNO><HEADLINE>\nR&amp;D\n</HEADLINE>\n\n\n<TEXT>1 < 2</TEXT></DOC>\n"
    )
    collection = collection_of(whole % 1, (whole % 2)[:-9], whole % 3, (whole % 4)[5:], whole % 5)
    page = collection.page("3")
    assert (page.title, page.body) == ("R&D", b"R&D\n\n1 < 2")
    assert (collection.size, len(list(collection.damage()))) == (3, 2)


@pytest.mark.parametrize("content", [b"1\tQ0\td\t1\t2\tt\n", b"1\t7067\t1\n", b"id\tsize\na\t1\n"])
def test_other_tables_are_no_collection(collection_of, content):
    with pytest.raises(RefusedError, match="not a Tianwang"):
        collection_of(content)


def test_the_text_extracted_from_a_pdf_is_text(collection_of):
    pdfs = [trecweb(b"%d" % n, b"http://a/", body) for n, body in enumerate([b"Fares", b"%PDF-1"])]
    collection = collection_of(b"".join(pdfs).replace(b"text/html", b"application/pdf"))
    assert [collection.page(docno).is_text for docno in "01"] == [True, False]


def test_a_file_gzipped_as_a_whole_is_unzipped_from_its_start_only_once(collection_of, monkeypatch):
    bodies = [random.Random(n).randbytes(40_000).hex().encode() for n in range(150)]
    documents = [trecweb(b"%d" % n, b"http://a.test/%d" % n, body) for n, body in enumerate(bodies)]
    halves = (b"".join(documents[:70]), b"".join(documents[70:]))
    collection = collection_of(*(gzip.compress(half, 1) for half in halves))
    sizes, inflate = [], Unzipped._inflate

    def counting(file):
        sizes.append(len(block := inflate(file)))
        return block

    monkeypatch.setattr(Unzipped, "_inflate", counting)
    for number in (149, 3, 69, 70, 120, 148):
        assert collection.page(str(number)).body == bodies[number]
    assert sum(sizes) < sum(map(len, bodies)) / 2
