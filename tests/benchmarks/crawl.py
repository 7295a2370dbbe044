"""A made-up web, written as archive files."""

import gzip
import uuid
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from assessor.formats.archives.tianwang import format_record

_WARC = (
    b"WARC/1.0\r\nWARC-Type: response\r\nWARC-Record-ID: <%b>\r\n"
    b"WARC-Date: 2004-06-18T08:00:00Z\r\nWARC-Target-URI: %b\r\n"
    b"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%b\r\n\r\n"
)
_TRECWEB = b"<DOC>\n<DOCNO>%b</DOCNO>\n<DOCHDR>\n%b\n%b\n</DOCHDR>\n%b</DOC>\n"


def tianwang_record(url, reply):
    return format_record(url, reply, "Fri, 18 Jun 2004 08:00:00 GMT")


def trecweb_record(url, reply):
    head, body = reply.split(b"\r\n\r\n", 1)
    docno = uuid.uuid5(uuid.NAMESPACE_URL, url.hex()).hex.encode()
    return _TRECWEB % (docno, url, head, body)


def warc_record(url, reply):
    return _WARC % (uuid.uuid5(uuid.NAMESPACE_URL, url.hex()).urn.encode(), url, len(reply), reply)


def gzipped_warc_record(url, reply):
    return gzip.compress(warc_record(url, reply), 6, mtime=0)


def write_crawl(web, pattern, files, record):
    """Write to `pattern`, a path with {} for a file's number."""
    pattern.parent.mkdir(parents=True, exist_ok=True)
    paths = [pattern.with_name(pattern.name.format(number)) for number in range(files)]
    # A crawler visits many sites at once, so no file is in order of URL.
    shares = np.array_split(np.random.default_rng(web.pages).permutation(web.pages), files)
    with ProcessPoolExecutor() as workers:
        list(workers.map(partial(_write_file, web, record), paths, shares))
    return paths


def _write_file(web, record, path, numbers):
    with path.open("wb") as file:
        for number in numbers.tolist():
            file.write(record(web.url(number), web.reply(number)))
