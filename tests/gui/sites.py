"""Small campaigns in which every page given is pooled for one topic."""

from assessor.campaign.collection_import import import_collection
from assessor.campaign.pools import propose_round
from assessor.campaign.run_import import review_runs
from assessor.campaign.topic_import import review_topics
from assessor.formats.archives.tianwang import format_record


def pool_pages(campaign, pooled, others=(), title="linux"):
    """Pages map a URL to its HTML, or to a media type and bytes."""
    folder = campaign.path.parent
    records = []
    for url, page in (pooled | dict(others)).items():
        kind, body = ("text/html", page.encode("gbk")) if isinstance(page, str) else page
        reply = f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\n\r\n".encode() + body
        records.append(format_record(url.encode("gbk"), reply, "today"))
    (folder / "crawl").write_bytes(b"".join(records))
    (folder / "topics").write_text(f"1\t{title}\n", "utf-8")
    (folder / "run").write_text(
        "".join(f"1 {n} {-n} {url}\n" for n, url in enumerate(pooled)), "gbk"
    )
    import_collection(campaign, [folder / "crawl"])
    review_topics(campaign, folder / "topics", "td").store(campaign)
    review_runs(campaign, [folder / "run"], "td").store(campaign)
    propose_round(campaign, "td", size=len(pooled)).store(campaign)
    return campaign.path
