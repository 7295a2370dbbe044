"""Made-up assessors and a lead. They write in bulk what a desk writes a key at a time."""

import hashlib
import random

from assessor import Campaign, Pack
from assessor.campaign.comparisons import Decision
from assessor.judging.events import Basis, Event, new_id, now

_MISSES, _FALSE_ALARMS = 0.2, 0.02


def judge_pack(path, tracks, seed):
    """Answer all of a pack, with some mistakes. Return the number of judgments."""
    with Pack(path) as pack:
        desk, chance = pack.desk(), random.Random(f"{seed} {pack.workload.assessor}")
        return desk.log.add(list(_events(desk, tracks, chance, errs=True)))


def settle_disputes(path, tracks, seed):
    """Rule on all that is disputed, and settle each pair of relevant pages."""
    with Campaign(path) as campaign:
        desk = campaign.judgments.lead_desk("lead")
        desk.log.add(list(_events(desk, tracks, random.Random(seed), errs=False)))
        while pairs := campaign.comparisons.open("td"):
            for pair in pairs:
                campaign.comparisons.settle(pair, Decision.DIFFERENT, "lead")


def _events(desk, tracks, chance, errs):
    work = desk.workload
    pages = ((each.topic, item) for each in work.topics for item in each.items)
    for serial, (topic, item) in enumerate(pages, 1):
        truth = tracks[topic.task].is_relevant(topic.id, item.doc)
        is_wrong = errs and chance.random() < (_MISSES if truth else _FALSE_ALARMS)
        yield Event(
            task=topic.task,
            topic=topic.id,
            assessor=work.assessor,
            role=work.role,
            wording=topic.wording,
            basis=Basis.DIRECT,
            parent="",
            answer=int(truth != is_wrong),
            doc=item.doc,
            id=new_id(),
            action=f"{serial:08d}-{chance.getrandbits(32):08x}",
            digest=hashlib.md5(item.doc.encode()).hexdigest(),
            seen=" ".join(vote.id for vote in item.votes),
            seconds=chance.lognormvariate(2, 0.7),
            at=now(),
        )
