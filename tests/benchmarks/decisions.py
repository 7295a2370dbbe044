"""Key presses at the desk, against one for each page of the plain pool.

An answer costs one key, and so does settling the pages beneath a key resource. Rejecting the rest
of a site costs two, to list and to confirm. Reading those lists is not counted, so the table also
gives the keys without rejections, which this assessor uses with perfect foresight.
The answers come from `oracle`.
"""

import shutil
from collections import Counter
from contextlib import closing

from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import assessor_desk
from assessor.campaign.pools import AUTOMATIC, propose_round
from assessor.campaign.qrels import make_qrels, pool_lines
from assessor.collection.copies import resembling
from assessor.judging.events import Answer
from tests.benchmarks.oracle import Oracle
from tests.benchmarks.timing import assessor
from tests.chinese_web import import_chinese_web

_DEPTHS = (10, 50)
_KEYS_TO_REJECT = 2


def key_presses(bench):
    source, blank = bench.data_set("chinese-web"), bench.scratch / "blank.campaign"
    assessor("new", blank)
    import_chinese_web(assessor, source, blank)
    for task in ("td", "nav"):
        for depth in _DEPTHS:
            plain = _page_by_page(blank, task, depth)
            keys, qrels = _at_the_desk(blank, task, depth, rejects=True)
            patient, same_qrels = _at_the_desk(blank, task, depth, rejects=False)
            assert qrels == same_qrels, "rejecting the rest of a site changed the qrels"
            # The desk's navigation qrels leave out the pages that nobody had to see: they are noes.
            differing = [page for page, yes in plain.items() if qrels.get(page, False) != yes]
            assert not differing, f"the qrels differ on {differing}"
            assert task == "nav" or qrels.keys() >= plain.keys(), "the qrels lack pages"
            yield {
                "Task": task,
                "Depth": depth,
                "Yeses": sum(plain.values()),
                "Keys page by page": len(plain),
                "At the desk": keys.total(),
                **{f"To {use}": keys[use] for use in ("answer", "settle", "reject")},
                "Saving": f"{1 - keys.total() / len(plain):.0%}",
                "Without rejections": f"{patient.total()}, {1 - patient.total() / len(plain):.0%}",
            }


def _pooled(blank, task, strategy, depth):
    file = shutil.copy(blank, blank.with_stem("trial"))
    shutil.copy(Campaign.index_of(blank), Campaign.index_of(file))
    campaign = Campaign(file)
    propose_round(campaign, task, strategy=strategy, size=depth).store(campaign)
    return closing(campaign)


def _page_by_page(blank, task, depth):
    with _pooled(blank, task, "depth", depth) as campaign:
        oracle = Oracle(campaign)
        return {page: oracle.says_yes(task, *page) for page in pool_lines(campaign, task)}


def _at_the_desk(blank, task, depth, rejects):
    """A topic with a target gets its candidates, whatever the depth."""
    with _pooled(blank, task, AUTOMATIC, depth) as campaign:
        desk, oracle = assessor_desk(campaign, "simulated"), Oracle(campaign)
        keys = Counter()
        while place := desk.resume():
            keys += _judge(desk, place, oracle, rejects)
        return keys, {(topic, doc): yes for topic, doc, yes in make_qrels(campaign, task).lines}


def _judge(desk, place, oracle, rejects):
    def is_yes(item):
        return oracle.says_yes(place.binder.topic.task, place.binder.topic.id, item.doc)

    keys = Counter(answer=1)
    desk.answer(place, Answer.YES if is_yes(place.item) else Answer.NO, digest="")
    if beneath := desk.open_beneath(place):
        alike = resembling(desk.source, place.item.doc, [item.doc for item in beneath])
        copies = [item for item in beneath if item.doc in alike]
        parts = [item for item in beneath if item not in copies]
        # Where the desk's offer is wrong, one more key corrects each page.
        keys["settle"] += 1 + sum(map(is_yes, parts)) + sum(not is_yes(item) for item in copies)
        yeses = list(filter(is_yes, beneath))
        desk.settle(place, [item for item in beneath if item not in yeses], yeses)
    rest = desk.open_on_site(place)
    if rejects and len(rest) > _KEYS_TO_REJECT and not any(map(is_yes, rest)):
        desk.reject(place.binder, rest)
        keys["reject"] += _KEYS_TO_REJECT
    return keys
