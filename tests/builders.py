"""Small campaigns for tests, built through the command line, and short ways to judge them."""

import json

import pytest

from assessor import Pack
from assessor.formats.archives.tianwang import format_record
from assessor.judging.desk import DeskPage
from assessor.judging.events import NoGrade
from assessor.judging.sites import open_beneath
from assessor.judging.topic_progress import State

A, B, C, D = (f"http://{name}.test/" for name in "abcd")


class Organizer:
    """Writes input files into the campaign's folder, and runs commands on the campaign."""

    def __init__(self, assessor, campaign):
        self.assessor, self.campaign, self.folder = assessor, campaign, campaign.path.parent

    def __call__(self, command, *arguments, status=0):
        return self.assessor(*command.split(), self.campaign.path, *arguments, status=status)

    def json(self, command, *arguments):
        return json.loads(self(command, *arguments, "--json").stdout)

    def write(self, name, lines):
        path = self.folder / name
        path.write_bytes("".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape"))
        return path

    def collection(self, pages, redirects=None):
        """`pages` gives each URL's text, or is a list of URLs that each get their own."""
        texts = pages if isinstance(pages, dict) else {url: ascii(url) * 5 for url in pages}
        replies = {
            url: f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<html><body><p>{text}</p>"
            for url, text in texts.items()
        } | {
            url: f"HTTP/1.1 301 Moved\r\nLocation: {destination}\r\n\r\n"
            for url, destination in (redirects or {}).items()
        }
        path, date = self.folder / "Tianwang.raw.1", "Mon, 18 Oct 2004 08:00:00 GMT"
        path.write_bytes(
            b"".join(
                format_record(url.encode("gbk"), reply.encode(), date)
                for url, reply in replies.items()
            )
        )
        self.campaign.close_collection()
        return self("import collection", path)

    def topics(self, *ids, task="td", title="linux", flags=(), status=0):
        path = self.write(f"topics-{task}.txt", (f"{topic}\t{title}" for topic in ids))
        return self("import topics", path, "--task", task, *flags, status=status)

    def targets(self, targets):
        return self("import targets", self.write("targets.txt", map(" ".join, targets.items())))

    def run(self, name, rankings, *flags, task="td", status=0):
        lines = (
            f"{topic} {rank} {2000 - rank}.5 {doc}"
            for topic, docs in rankings.items()
            for rank, doc in enumerate(docs, 1)
        )
        path = self.write(f"{name}.txt", lines)
        return self("import runs", path, "--task", task, *flags, status=status)

    def pooled(self, docs, topics=("1",)):
        """Distillation topics whose pool is `docs`."""
        self.topics(*topics)
        self.run("only", dict.fromkeys(topics, docs))
        self("pool", "--depth", len(docs))

    def votes(self, name, grades, *flags, topic="1", task="td", status=0):
        path = self.write("votes.qrels", (f"{topic} 0 {doc} {n:d}" for doc, n in grades.items()))
        flags = ("--task", task, "--assessor", name, *flags)
        return self("import judgments", path, *flags, status=status)

    def pool(self, task="td"):
        lines = self("export pool", "--task", task).stdout.splitlines()
        return {tuple(line.split("\t")) for line in lines}

    def qrels(self, *flags, topic="1"):
        lines = map(str.split, self("export qrels", *flags).stdout.splitlines())
        return {doc: int(grade) for found, _zero, doc, grade in lines if found == topic}

    def draft(self):
        return self.qrels("--draft")

    def refusal(self):
        return self("export qrels", status=1).stderr

    def disputed(self, task="td"):
        return [doc for each in self.campaign.judgments.states(task) for doc in each.disputed]

    def desk(self, name):
        return self.campaign.judgments.desk(name)

    def lead_desk(self, name="lead"):
        return self.campaign.judgments.lead_desk(name)

    def packs(self, *flags):
        return [self.folder / p for p in self.json("pack", "-o", self.folder, *flags)["packs"]]


@pytest.fixture
def org(assessor, campaign):
    return Organizer(assessor, campaign)


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file of this name, and give its path."""

    def write(name, content):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def opened(path):
    return Pack(path)


def place(desk, doc):
    """Return a page of the desk's first topic."""
    return DeskPage(desk.topics[0], desk.topics[0].item(doc))


def say(desk, answers):
    """Each answer is a grade, "yes", "no", or a state such as "later"."""
    for doc, answer in answers.items():
        page = place(desk, doc)
        is_state = answer in list(NoGrade)
        given = NoGrade(answer) if is_state else page.progress.task.find_grade(str(answer))
        desk.answer(page, given, seconds=5)
    return desk


def states(desk):
    """Return each page's state in the first topic, where a graded one is "yes" or "no"."""
    progress = desk.topics[0]
    return {
        doc: ("yes" if progress.is_positive(doc) else "no")
        if found.state is State.GRADED
        else found.state.value
        for doc, found in progress.states.items()
    }


def finish(desk, grade_of=lambda topic, doc: 0):
    """Answer every open page, and return the answers. True and False stand for 1 and 0."""
    given = {}
    while page := desk.resume():
        key = (page.progress.topic.id, page.item.doc)
        given[key] = grade_of(*key)
        desk.answer(page, int(given[key]), seconds=5)
    return given


def key_resource(desk, doc, copies=()):
    """Say yes to a page, and settle all that is open beneath it."""
    parent = place(say(desk, {doc: "yes"}), doc)
    parts = [item for item in open_beneath(parent) if item.doc not in copies]
    desk.settle(parent, parts, [place(desk, copy).item for copy in copies])
    return desk


def check_kept_snapshot(campaign):
    """The window's snapshots hand on what they know of each topic. None of it may be stale."""

    def known(snapshot):
        states = snapshot.judgments.all_states(practice=None)
        answers = [(s.batches, s.tally.verdicts, s.members, s.all_assigned) for s in states]
        return snapshot.status(), answers

    with campaign.snapshot() as fresh:
        assert known(campaign.latest_snapshot()) == known(fresh)
