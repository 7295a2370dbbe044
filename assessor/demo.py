"""The demo campaign, built from the sources in resources/demo through the real importers."""

from contextlib import closing
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.campaign.collection_import import import_collection
from assessor.campaign.judgment_import import review_judgments
from assessor.campaign.pools import propose_round
from assessor.campaign.run_import import review_runs
from assessor.campaign.targets import review_targets
from assessor.campaign.topic_import import review_topics
from assessor.formats.archives.tianwang import format_record
from assessor.judging.tasks import TASKS, TD
from assessor.support.output import draft_beside, export
from assessor.support.resources import RESOURCES

DEMO_ASSESSOR = "guest"
DEFAULT_FOLDER = Path.home() / "assessor-demo"
_SOURCES = RESOURCES / "demo"
_REPLY_HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=gb2312\r\n\r\n"
_CRAWLED = "Mon, 18 Oct 2004 08:00:00 GMT"


def build_demo(folder: Path) -> Path:
    """Gives the campaign's path. A demo that is there already is kept, with its answers."""
    path = folder / "demo.campaign"
    if not path.exists():
        collection = folder / "demo-collection" / "Tianwang.raw.1"
        export(collection, _crawl())
        draft = draft_beside(path)
        with closing(Campaign.create(draft)) as campaign:
            campaign.index_path = Campaign.index_of(path)
            import_collection(campaign, [collection], replace=True)
            _fill(campaign)
        draft.replace(path)
    return path


def _crawl() -> bytes:
    records = []
    for page in sorted((_SOURCES / "sites").rglob("*.htm*")):
        url = f"http://{page.relative_to(_SOURCES / 'sites').as_posix()}".removesuffix("index.html")
        records.append(
            format_record(
                url.encode(), _REPLY_HEAD + page.read_text("utf-8").encode("gbk"), _CRAWLED
            )
        )
    return b"".join(records)


def _fill(campaign: Campaign) -> None:
    for task in TASKS:
        review_topics(campaign, _SOURCES / f"topics.{task}.txt", task).store(campaign)
    review_targets(campaign, _SOURCES / "targets.txt").store(campaign)
    for task in TASKS:
        for team in sorted((_SOURCES / "runs" / task).iterdir()):
            review_runs(campaign, [team], task, team.name).store(campaign)
        propose_round(campaign, task).store(campaign)
    for qrels in sorted((_SOURCES / "judgments" / TD).iterdir()):
        review_judgments(campaign, qrels, TD, qrels.stem).store(campaign)
