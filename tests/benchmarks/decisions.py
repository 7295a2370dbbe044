"""A simulation of the key presses at the desk, against one for each page of the plain pool.

The simulated assessor presses keys at the desk's real flow, and every press counts: cards,
answers, offers, and the arrows and ticks that correct an offer. Reading takes no keys. Its answers
come from `oracle`, so it rejects a whole site with perfect foresight where it does that at all.
"""

import shutil
from collections import Counter
from itertools import count

from assessor import Campaign
from assessor.judging import sites
from assessor.judging.choices import Key
from assessor.judging.flow import Flow
from assessor.judging.presses import Press
from assessor.judging.questions import AllDone, NestedYes, Offer, TopicCard
from tests.benchmarks.oracle import Oracle
from tests.benchmarks.timing import assessor
from tests.chinese_web import import_chinese_web

_DEPTHS = (10, 50)
_KEYS_TO_REJECT = 2
_HABITS = {
    "Answers, cards and offers": (),
    "Also + for a yes with its site": (Key.WITH_SITE,),
    "Also rejecting whole sites": (Key.WITH_SITE, Key.REJECT),
}


def key_presses(bench):
    source, blank = bench.data_set("chinese-web"), bench.scratch / "blank" / "web.campaign"
    blank.parent.mkdir()
    assessor("new", blank)
    import_chinese_web(assessor, source, blank)
    for task in ("td", "nav"):
        for depth in _DEPTHS:
            plain = _page_by_page(blank, task, depth)
            for habit, shortcuts in _HABITS.items():
                if task == "td" or not shortcuts:
                    keys = _at_the_desk(blank, task, depth, shortcuts, plain)
                    yield {
                        "Task": task,
                        "Depth": depth,
                        "Keys used": habit,
                        "Yeses": sum(plain.values()),
                        "Page by page": len(plain),
                        "At the desk": keys.total(),
                        **{f"For {use}": keys[use] for use in ("cards", "pages", "offers")},
                        "Saving": f"{1 - keys.total() / len(plain):.1%}",
                    }


def _pooled(blank, task, depth, **options):
    folder = shutil.copytree(blank.parent, blank.parent.with_name("trial"), dirs_exist_ok=True)
    campaign = Campaign(folder / blank.name)
    campaign.pools.add(task, size=depth, **options)
    return campaign


def _page_by_page(blank, task, depth):
    with _pooled(blank, task, depth, strategy="depth") as campaign:
        oracle = Oracle(campaign)
        return {page: oracle.says_yes(task, *page) for page in campaign.pools.pages(task)}


def _at_the_desk(blank, task, depth, shortcuts, plain):
    """A topic with a target gets its candidates, whatever the depth."""
    with _pooled(blank, task, depth) as campaign:
        keys = _Assessor(campaign.judgments.desk("simulated"), Oracle(campaign), shortcuts).judge()
        lines = campaign.qrels.make(task, draft=True).lines
        qrels = {(topic, doc): grade for topic, doc, grade in lines}
    # The desk's navigation qrels leave out the pages that nobody had to see: they are noes.
    differing = [page for page, yes in plain.items() if qrels.get(page, 0) != yes]
    assert not differing, f"the qrels differ on {differing}"
    assert task == "nav" or qrels.keys() >= plain.keys(), "the qrels lack pages"
    return keys


class _Assessor:
    def __init__(self, desk, oracle, shortcuts):
        self._clock = count().__next__
        self._flow, self._oracle, self._shortcuts = Flow(desk, self._clock), oracle, shortcuts
        self._keys = Counter()

    def judge(self):
        while not isinstance(question := self._flow.question, AllDone):
            if isinstance(question, TopicCard):
                self._press("cards", Key.ENTER)
            elif isinstance(question, Offer):
                self._correct(question)
                self._press("offers", Key.ENTER)
            elif isinstance(question, NestedYes):
                self._press("offers", Key.YES)
            else:
                self._press("pages", self._key_for(question))
        return self._keys

    def _key_for(self, question):
        if self._is_yes(question.page.item):
            is_right = question.site and not self._wrong_rows(question.site)
            return Key.WITH_SITE if is_right and Key.WITH_SITE in self._shortcuts else Key.YES
        rest = sites.open_on_site(question.page) if Key.REJECT in self._shortcuts else []
        is_hopeless = len(rest) > _KEYS_TO_REJECT and not any(map(self._is_yes, rest))
        return Key.REJECT if is_hopeless else Key.NO

    def _wrong_rows(self, offer):
        rows = enumerate(offer.items)
        return [row for row, item in rows if self._is_yes(item) != (item.doc in offer.copies)]

    def _correct(self, offer):
        """The arrows go down to the last wrong row, and one more key corrects each."""
        if rows := self._wrong_rows(offer):
            self._keys["offers"] += rows[-1] + len(rows)
            marks = offer.copies if offer.parent else offer.ticked
            marks ^= {offer.items[row].doc for row in rows}

    def _is_yes(self, item):
        return self._oracle.says_yes(*self._flow.route.topic.topic.key, item.doc)

    def _press(self, use, key):
        self._flow.shown()
        self._flow.press(key, Press(self._clock()))
        assert not (self._flow.ignored or self._flow.failure)
        self._keys[use] += 1
