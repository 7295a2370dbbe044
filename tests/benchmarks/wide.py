"""Every command, on a campaign of CWT100g's size and on one ten times smaller."""

import shutil
import sys

from assessor import Campaign
from assessor.pages.urls import escape
from tests.benchmarks.bench import Skipped
from tests.benchmarks.crawl import tianwang_record, write_crawl
from tests.benchmarks.people import judge_pack, settle_disputes
from tests.benchmarks.real_web import RealWeb
from tests.benchmarks.timing import ASSESSOR, assessor, measure
from tests.benchmarks.track import FOUR_COLUMNS, Track

_PAGES, _FILES, _TEAMS, _JUDGMENTS, _OVERLAP = 5_700_000, 45, 12, 100_000, 0.1
_TOPICS = {"td": 50, "nav": 280}
_REAL_RANKS = 100
"""All pages at their real size would take 200 GB, so only those that a run ranks so high have it.

That is nearly every page that is pooled, sketched or compared with a target. The pages that they
link to are mostly tiny, so the packs are smaller than real ones.
"""
_PEOPLE = [f"assessor-{number:02}" for number in range(15)]


def every_command(bench):
    """The smaller one has a tenth of the pages, topics and judgments, but as many runs."""
    sizes = {"tenth": bench._replace(scale=bench.scale / 10), "full": bench}
    if taken := [name for name in sizes if (bench.kept / name).exists()]:
        raise Skipped(f"{bench.kept / taken[0]} exists already")
    assessor("--version")  # warms up
    tenth, full = (dict(_logged(Life(sizes[name], bench.kept / name))) for name in sizes)
    for step, timing in full.items():
        yield {
            "Command": step,
            "A tenth": tenth[step],
            "Full size": timing,
            "Growth": f"{timing.cpu_seconds / tenth[step].cpu_seconds:.1f}x",
        }


def _logged(life):
    for stage in (life.importing, life.pooling, life.judging, life.reporting):
        for step, timing in stage():
            print(f"{life.folder.name}: {step}: {timing}", file=sys.stderr)
            yield step, timing


def _ranked_urls(folder):
    for run in folder.glob("*/*/*"):
        results = (line.split(b" ", 3) for line in run.read_bytes().splitlines())
        yield from (url for _topic, rank, _score, url in results if int(rank) <= _REAL_RANKS)


class Life:
    """A campaign from start to release. Each stage yields the name and timing of its steps."""

    def __init__(self, bench, folder):
        self.bench, self.folder, self.file = bench, folder, folder / "wide.campaign"
        self.web = RealWeb(bench.seed, bench.scaled(_PAGES), bench.data_set("chinese-web"), True)
        self.tracks = {
            task: Track(bench.seed, self.web, task, bench.scaled(topics))
            for task, topics in _TOPICS.items()
        }

    def command(self, name, *arguments):
        return [*ASSESSOR, *name.split(), self.file, *arguments]

    def run(self, name, *arguments):
        return measure(self.command(name, *arguments))

    def step(self, name, options=""):
        return f"{name} {options}".strip(), self.run(name, *options.split())

    def importing(self):
        folder = self.folder
        teams = {
            task: track.write_runs(folder / "runs" / task, _TEAMS, FOUR_COLUMNS)
            for task, track in self.tracks.items()
        }
        self.web.only = set(_ranked_urls(folder / "runs"))
        pattern = folder / "collection" / "Tianwang.raw.{}"
        write_crawl(self.web, pattern, self.bench.scaled(_FILES), tianwang_record)
        yield self.step("new")
        yield "import collection", self.run("import collection", pattern.parent)
        for task, track in self.tracks.items():
            topics = track.write_topics(folder / f"topics.{task}.txt")
            yield f"import topics, {task}", self.run("import topics", topics, "--task", task)
            if task == "td":
                shutil.copy(self.file, folder / "bare.campaign")
            imports = [
                self.command("import runs", team, "--task", task, "--team", team.name)
                for team in teams[task]
            ]
            yield f"import runs, {task}, all {_TEAMS} teams", measure(*imports)
        targets = self.tracks["nav"].write_targets(folder / "targets.txt")
        yield "import targets", self.run("import targets", targets)
        yield "page", self.run("page", escape(self.web.url(self.web.pages // 2)))

    def pooling(self):
        for task in _TOPICS:
            yield self.step("pool", f"--task {task} --dry-run")
            yield self.step("pool", f"--task {task}")
        yield self.step("pool", "--task td --depth 100 --dry-run")
        yield self.step("pool", "--task td --strategy rbp --budget 50 --dry-run")
        pooled = sum(task["pooled"] for task in self.run("status", "--json").json["tasks"].values())
        lacking = self.bench.scaled(_JUDGMENTS) / (1 + _OVERLAP) - pooled
        budget = max(1, round(lacking / len(self.tracks["td"].queries)))
        rest = self.run("pool", "--task", "td", "--strategy", "rbp", "--budget", budget)
        yield "pool the rest of td by rbp", rest

    def judging(self):
        packs, judged, hand_ins = (self.folder / name for name in ("packs", "judged", "hand-ins"))
        yield "assign", self.run("assign", *_PEOPLE, "--overlap", _OVERLAP)
        yield "pack, one assessor", self.run("pack", "-o", packs, "--assessor", _PEOPLE[0])
        with Campaign(self.file) as campaign:
            campaign.collection = None  # made-up assessors read no pages, which spares ten minutes
            paths = sorted(campaign.packs.write(judged), key=lambda path: -path.stat().st_size)
        count = sum(judge_pack(path, self.tracks, self.bench.seed) for path in paths)
        print(f"{self.folder.name}: {count:,} judgments", file=sys.stderr)
        hand_ins.mkdir()
        timings = [assessor("hand-in", path, "-o", hand_ins) for path in paths]
        yield "hand-in, the largest pack", timings[0]
        shutil.copy(self.file, self.folder / "sent.campaign")
        yield "merge", self.run("merge", hand_ins)
        settle_disputes(self.file, self.tracks, self.bench.seed)

    def reporting(self):
        yield self.step("status")
        yield self.step("pool", "--task td --strategy maxmean --budget 50 --dry-run")
        yield self.step("agreement", "--task td")
        yield self.step("agreement", "--task td --audits")
        yield self.step("score", "--task td")
        yield self.step("score", "--task nav")
        yield self.step("score", "--task td --significance --bounds --leave-team-out")
        yield self.step("export pool", "--task td")
        yield self.step("export qrels", "--task nav")
        qrels = self.folder / "qrels.td.txt"
        yield "export qrels --task td", self.run("export qrels", "--task", "td", "-o", qrels)
        yield "report", self.run("report", "-o", self.folder / "report.html")
        yield self.step("export judgments", "--task td")
        yield "export teams", self.run("export teams", "-o", self.folder / "teams")
        yield self.step("compare", "--task td")
        topic, _zero, doc, _grade = qrels.read_text().partition("\n")[0].split()
        yield "why", self.run("why", topic, doc, "--task", "td")
        yield self.step("backups", "--make")
        yield "release", self.run("release", "-o", self.folder / "release")
        # Into a copy, so that the campaign that is kept holds only people's judgments.
        copy = self.folder / "copy.campaign"
        shutil.copy(self.file, copy)
        copy.with_suffix(".index").hardlink_to(self.file.with_suffix(".index"))
        options = ("--task", "td", "--assessor", "outsider")
        yield "import judgments", assessor("import", "judgments", copy, qrels, *options)
        yield "assign --recheck", assessor("assign", copy, "--recheck", 0.05)
        yield "rule", assessor("rule", copy, topic, doc, "no", "--task", "td", "--lead", "lead")
        for path in self.folder.glob("copy.*"):
            path.unlink()
