"""A campaign run by a seeded, untidy organizer, beside a plain record of its last inputs."""

import random
import shutil
import string
from contextlib import suppress

from assessor import Campaign, Pack, RefusedError
from assessor.campaign.comparisons import Decision
from assessor.formats.archives.tianwang import format_record
from tests.builders import finish

MEASURES = {"td": "P@10", "nav": "RR"}
TOPICS, RUNS, RUN_LENGTH = "123", "wxyz", 14


class Web:
    """Pages under several URLs: mirrors, near copies, default files and redirects, in two files."""

    def __init__(self, dice, folder):
        self.page_at, replies = {}, {}
        for page in [f"http://s{site}.test/{path}" for site in range(9) for path in ("", "sub/")]:
            text = " ".join("".join(dice.choices(string.ascii_lowercase, k=7)) for _ in range(30))
            reply = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>{text}"
            aliases = {
                page + "index.html": reply,
                page + "default.htm": f"{reply} 2004",
                page.replace("//", "//mirror-"): reply,
                page.replace("//", "//old-"): f"HTTP/1.1 301 Moved\r\nLocation: {page}\r\n\r\n",
            }
            found = {page: reply} | dict(dice.sample(sorted(aliases.items()), dice.randint(0, 3)))
            self.page_at |= dict.fromkeys(found, page)
            replies |= found
        self.urls = list(replies)
        late = {
            url
            for url in self.urls
            if url.endswith("sub/default.htm") or "s8" in url or "mirror-s7" in url
        }
        self.files = {folder / "first.raw": set(replies) - late, folder / "late.raw": late}
        for path, urls in self.files.items():
            date = "Mon, 18 Oct 2004 08:00:00 GMT"
            records = (format_record(u.encode(), replies[u].encode(), date) for u in sorted(urls))
            path.write_bytes(b"".join(records))


class UntidyCampaign:
    def __init__(self, seed, folder):
        self.dice, self.folder = random.Random(seed), folder
        self.task = list(MEASURES)[seed % 2]
        self.campaign = Campaign.create(folder / "untidy.campaign")
        self.web = Web(self.dice, folder)
        self.files, self.topics, self.runs, self.targets = [], [], {}, {}
        self.withdrawn = set()
        self.left_out = set()
        """The organizer kept these runs out of a round at some time."""
        self.packs = []
        pages = sorted(set(self.web.page_at.values()))
        self.relevant = {(t, page) for t in TOPICS for page in pages if self.dice.random() < 0.3}
        for step in (self.add_file, self.add_topic, self.add_topic, self.submit, self.submit):
            step()
        self.campaign.pools.add()

    def opinion(self, topic, url):
        if self.task == "nav":
            return self.web.page_at[url] == self.web.page_at[self.targets[topic]]
        return (topic, self.web.page_at[url]) in self.relevant

    def write(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines))
        return self.folder / name

    # Steps that change the inputs

    def add_file(self):
        self.files = list(self.web.files)[: len(self.files) + 1]
        self.campaign.imports.collection(self.files)

    def add_topic(self):
        self.topics = list(TOPICS[: len(self.topics) + 1])
        self.import_topics(self.campaign)
        if self.task == "nav" and self.topics[-1] not in self.targets:
            self.change_target(self.topics[-1])

    def change_target(self, topic=None):
        if self.task == "nav":
            mirrors = [url for url in self.web.urls if "mirror" in url]
            target = self.dice.choice(self.dice.choice([self.web.urls, mirrors, mirrors]))
            self.targets[topic or self.topics[0]] = target
            self.import_targets(self.campaign)

    def submit(self):
        name = self.dice.choice(RUNS)
        self.runs[name] = {topic: self.dice.sample(self.web.urls, RUN_LENGTH) for topic in TOPICS}
        self.import_run(self.campaign, name)

    def pool(self):
        names = [name for name in self.runs if ("run", name) not in self.withdrawn]
        chosen = names[1:] if len(names) > 1 and self.dice.random() < 0.3 else names
        if chosen:
            self.left_out |= set(names) - set(chosen)
            self.campaign.pools.add(runs=chosen, size=self.dice.choice([10, 12]))

    def withdraw_or_restore(self):
        rounds = [each.id for each in self.campaign.pools.rounds()[1:]]
        people = [name for name in self.campaign.people.names(withdrawn=None) if name == "bo"]
        subjects = {
            "run": list(self.runs)[1:],
            "topic": self.topics[1:],
            "round": rounds,
            "person": people,
        }
        kind = self.dice.choice([kind for kind, names in subjects.items() if names])
        subject = kind, self.dice.choice(subjects[kind])
        self.withdrawn ^= {subject}
        change = subject[1], subject in self.withdrawn
        match kind:
            case "run":
                self.campaign.runs.set_withdrawn(None, *change)
            case "topic":
                self.campaign.topics.set_withdrawn(None, *change)
            case "round":
                self.campaign.pools.set_withdrawn(*change)
            case "person":
                self.campaign.people.set_withdrawn(*change)

    # Steps that change opinions

    def change_mind(self):
        """The lead rules on every URL of a page."""
        topic, page = self.topics[0], self.web.page_at[self.dice.choice(self.web.urls)]
        self.relevant ^= {(topic, page)}
        for url in (url for url, its_page in self.web.page_at.items() if its_page == page):
            with suppress(RefusedError):  # nobody has met this URL
                self.campaign.judgments.rule(
                    None, topic, url, int(self.opinion(topic, url)), "lead"
                )

    def judge_a_little(self):
        """Someone answers a few pages, slipping and undoing as they go."""
        with suppress(RefusedError):  # bo may be withdrawn
            self.judge(self.campaign.judgments.desk(self.dice.choice(["ann", "bo"])), 6)

    def judge(self, desk, count):
        while count and (page := desk.resume()):
            right = self.opinion(page.progress.topic.id, page.item.doc)
            if self.dice.random() < 0.2:
                desk.answer(page, int(not right))
                desk.undo()
            desk.answer(page, int(right))
            count -= 1

    def send_packs(self):
        with suppress(RefusedError):  # there may be nothing to assign
            self.campaign.assignments.deal(["ann", "bo"], overlap=0.3)
            self.packs += self.campaign.packs.write(self.folder / "packs")

    def merge_a_forked_pack(self):
        """A pack that may be long out of date is judged on two laptops."""
        if self.packs:
            path = self.packs.pop(self.dice.randrange(len(self.packs)))
            forks = [path, shutil.copyfile(path, path.with_suffix(".fork"))]
            for fork in forks:
                with Pack(fork) as pack:
                    self.judge(pack.desk(), self.dice.randint(1, 8))
            assert self.campaign.judgments.merge(forks).refusals == []

    # Finishing

    def clear_first_obstacle(self, campaign):
        """Take the way out that the campaign itself names. Return its kind, or None when final."""
        obstacle = next(iter(campaign.qrels.obstacles()), None)
        match obstacle and obstacle.kind:
            case None:
                return None
            case "late-runs" | "late-topics" | "late-pages" | "unpooled-topics":
                campaign.pools.add()
            case "absent-targets":
                self.add_file()
            case "open-pages" | "undone-work":
                campaign.assignments.deal(["ann"])
                for name in campaign.assignments.people():
                    finish(campaign.judgments.desk(name), self.opinion)
            case "open-pairs":
                for pair in campaign.comparisons.open():
                    is_same = self.web.page_at[pair.upper] == self.web.page_at[pair.lower]
                    decision = Decision.SAME if is_same else Decision.DIFFERENT
                    campaign.comparisons.settle(pair, decision, "lead")
            case other:
                raise AssertionError(f"Nothing that happened explains {other}.")
        return obstacle.kind

    def all_at_once(self, path):
        """Return a final campaign that was given only the last inputs and opinions."""
        campaign = Campaign.create(path)
        campaign.imports.collection(self.files)
        self.import_topics(campaign)
        for topic in self.topics:
            campaign.topics.set_withdrawn(None, topic, ("topic", topic) in self.withdrawn)
        if self.targets:
            self.import_targets(campaign)
        for name in self.runs:
            self.import_run(campaign, name)
        campaign.pools.add()
        while self.clear_first_obstacle(campaign):
            pass
        return campaign

    def true_score(self, run, topic):
        """Work a score out from the opinions alone."""
        crawled = set().union(*map(self.web.files.get, self.files))
        hits = {}
        for rank, url in enumerate(self.runs[run][topic], 1):
            if url in crawled and self.opinion(topic, url):
                hits.setdefault(self.web.page_at[url], rank)
        if self.task == "nav":
            return 1 / min(hits.values()) if hits else 0
        return sum(rank <= 10 for rank in hits.values()) / 10

    def import_topics(self, campaign):
        path = self.write("topics.txt", (f"{topic}\tlinux" for topic in self.topics))
        campaign.imports.topics(path, self.task).store()

    def import_targets(self, campaign):
        path = self.write("targets.txt", map(" ".join, self.targets.items()))
        campaign.imports.targets(path).store(replace=True)

    def import_run(self, campaign, name):
        lines = (
            f"{topic} {rank} {100 - rank}.5 {url}"
            for topic, urls in self.runs[name].items()
            for rank, url in enumerate(urls, 1)
        )
        campaign.imports.runs(self.write(f"{name}.txt", lines)).store(replace=True)
