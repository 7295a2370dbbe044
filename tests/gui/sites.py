"""Small made-up sites, and campaigns in which their pages are pooled for one topic."""

from assessor.formats.archives.tianwang import format_record


def import_pages(campaign, pages):
    """Pages map a URL to its HTML, or to a media type and bytes."""
    records = []
    for url, page in pages.items():
        kind, body = ("text/html", page.encode("gbk")) if isinstance(page, str) else page
        reply = f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\n\r\n".encode() + body
        records.append(format_record(url.encode("gbk"), reply, "today"))
    crawl = campaign.path.with_name("crawl")
    crawl.write_bytes(b"".join(records))
    campaign.imports.collection([crawl])


def pool_pages(campaign, pooled, others=(), title="linux"):
    topics, run = (campaign.path.with_name(name) for name in ("topics", "run"))
    topics.write_text(f"1\t{title}\n", "utf-8")
    run.write_text("".join(f"1 {n} {-n} {url}\n" for n, url in enumerate(pooled)), "gbk")
    import_pages(campaign, pooled | dict(others))
    campaign.imports.topics(topics, "td").store()
    campaign.imports.runs([run], "td").store()
    campaign.pools.add("td", size=len(pooled))
    return campaign.path
