"""Records of each collection format, written without the code under test."""

import json
import zlib

from assessor.formats.archives.unzipped import Unzipped


def reply(body, *fields, status=200, end=b"\r\n\r\n"):
    return b"\r\n".join([b"HTTP/1.1 %d X" % status, *fields]) + end + body


def redirect(location):
    return reply(b"", b"Location: " + location, status=301)


def tianwang(url, data, *fields, zipped=False, end=b"\n", colon=b": ", error=0):
    head = [(b"version", b"1.0"), (b"url", url), *fields]
    if zipped:
        head.append((b"unzip-length", b"%d" % len(data)))
        data = zlib.compress(data)
    head.append((b"length", b"%d" % (len(data) + error)))
    return b"".join(colon.join(field) + end for field in head) + end + data + b"\n"


def warc(url, data, *fields, kind=b"response"):
    head = [b"WARC/1.0", b"WARC-Type: " + kind, b"WARC-Target-URI: " + url, *fields]
    return b"\r\n".join([*head, b"Content-Length: %d" % len(data), b"", data, b"", b""])


def trecweb(docno, url, body):
    head = b"%b 0.0.0.0\nHTTP/1.0 200 OK\nContent-Type: text/html\n" % url
    return b"<DOC>\n<DOCNO>%b</DOCNO>\n<DOCHDR>\n%b</DOCHDR>\n%b</DOC>\n" % (docno, head, body)


def jsonl(doc_id, text, **fields):
    return json.dumps({"doc_id": doc_id, "text": text, **fields}).encode() + b"\n"


def site(pages):
    """A Tianwang file from {url: text}."""
    return b"".join(tianwang(url.encode(), reply(text.encode())) for url, text in pages.items())


def count_passes(monkeypatch, size):
    """Return a function that tells how often `size` bytes were unzipped since its last call."""
    unzipped, inflate = [], Unzipped._inflate

    def counted(file):
        unzipped.append(len(block := inflate(file)))
        return block

    def since():
        total = sum(unzipped)
        unzipped.clear()
        return total / size

    monkeypatch.setattr(Unzipped, "_inflate", counted)
    return since
