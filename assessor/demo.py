"""The demo campaign, built from the sources in resources/demo through the real importers."""

import csv
from pathlib import Path

from assessor import Campaign
from assessor.formats.archives.tianwang import format_record
from assessor.support.output import export, whole_file
from assessor.support.resources import RESOURCES

DEMO_ASSESSOR = "guest"
DEFAULT_FOLDER = Path.home() / "assessor-demo"
_SOURCES = RESOURCES / "demo"
_REPLY_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=gb2312\r\n\r\n"
_CRAWLED = "Mon, 18 Oct 2004 08:00:00 GMT"
_TASKS = ("td", "nav")


def build_demo(folder: Path) -> Path:
    """Return the campaign's path. A demo that is there already is kept, with its answers."""
    path = folder / "demo.campaign"
    if not path.exists():
        collection = folder / "demo-collection" / "Tianwang.raw.1"
        export(collection, _crawl())
        with whole_file(path) as draft, Campaign.create(draft) as campaign:
            campaign.index_path = Campaign.index_of(path)
            campaign.imports.collection(collection, replace=True)
            _fill(campaign)
    return path


def _crawl() -> bytes:
    records = []
    for page in sorted((_SOURCES / "sites").rglob("*.htm*")):
        url = f"http://{page.relative_to(_SOURCES / 'sites').as_posix()}".removesuffix("index.html")
        reply = _REPLY_HEAD + page.read_text("utf-8").encode("gbk")
        records.append(format_record(url.encode(), reply, _CRAWLED))
    return b"".join(records)


def _fill(campaign: Campaign) -> None:
    for task in _TASKS:
        campaign.imports.topics(_SOURCES / f"topics.{task}.txt", task).store()
    campaign.imports.targets(_SOURCES / "targets.txt").store()
    _add_practice(campaign)
    for task in _TASKS:
        for team in sorted((_SOURCES / "runs" / task).iterdir()):
            campaign.imports.runs(team, task, team.name).store()
        campaign.pools.add(task)
    for qrels in sorted((_SOURCES / "judgments" / "td").iterdir()):
        campaign.imports.judgments(qrels, "td", assessor=qrels.stem).store()


def _add_practice(campaign: Campaign) -> None:
    with (_SOURCES / "practice.tsv").open(encoding="utf-8", newline="") as file:
        for topic, url, grade, reason in csv.reader(file, delimiter="\t"):
            campaign.practice.mark("td", topic)
            campaign.judgments.rule("td", topic, url, grade, "sample-lead", reason)
