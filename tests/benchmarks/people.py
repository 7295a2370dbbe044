"""Made-up assessors and a lead. They write in bulk what a desk writes a key at a time."""

import random
from contextlib import closing

from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import lead_desk
from assessor.judging.events import Answer, Basis, Event, new_id, now
from assessor.judging.pack import Pack

_MISSES, _FALSE_ALARMS = 0.2, 0.02


def judge_pack(path, tracks, seed):
    """Answer all of a pack, with some mistakes. Gives the number of judgments."""
    with closing(Pack(path)) as pack:
        chance = random.Random(f"{seed} {pack.work.assessor}")
        return pack.log.add(list(_events(pack.work, pack.source, tracks, chance, errs=True)))


def settle_disputes(path, tracks, seed):
    with closing(Campaign(path)) as campaign:
        work, chance = lead_desk(campaign, "lead").work, random.Random(seed)
        return campaign.log.add(
            list(_events(work, campaign.collection, tracks, chance, errs=False))
        )


def _events(work, source, tracks, chance, errs):
    pages = ((sheet.topic, item) for sheet in work.sheets for item in sheet.items)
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
            answer=Answer.YES if truth != is_wrong else Answer.NO,
            doc=item.doc,
            id=new_id(),
            action=f"{serial:08d}-{chance.getrandbits(32):08x}",
            digest=source.page(item.doc).digest,
            seen=" ".join(vote.id for vote in item.votes),
            seconds=chance.lognormvariate(2, 0.7),
            at=now(),
        )
