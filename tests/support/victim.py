"""Repeats one kind of work until it is killed, and prints a line for each piece that is done."""

import sys
from itertools import count
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import assessor_desk
from assessor.campaign.judgment_import import review_judgments
from assessor.campaign.merging import merge
from assessor.campaign.packs import write_packs
from assessor.campaign.qrels import make_qrels
from assessor.campaign.run_import import review_runs
from assessor.judging.desk import Place
from assessor.judging.events import Answer, new_id
from assessor.judging.handin import HandIn, write_hand_in


def judging(campaign, folder):
    desk = assessor_desk(campaign, "ann")
    (binder,) = desk.binders
    for n in count():
        desk.answer(Place(binder, binder.items[n % len(binder.items)]), Answer.YES, f"digest{n}")
        yield f"digest{n}"


def importing(campaign, folder):
    for n in count():
        review_runs(campaign, [folder / "only.txt"], "td", f"new{n}").store(campaign)
        review_judgments(campaign, folder / "votes.qrels", "td", f"new{n}").store(campaign)
        yield f"new{n}"


def merging(campaign, folder):
    originals = campaign.log.select()
    for n in count():
        events = [event._replace(assessor=f"new{n}", id=new_id()) for event in originals]
        write_hand_in(HandIn(campaign.id, f"new{n}", events), folder / f"{n}.handin")
        merge(campaign, [folder / f"{n}.handin"])
        yield f"new{n}"


def exporting(campaign, folder):
    while True:
        campaign.export(folder / "out.qrels", make_qrels(campaign, "td", draft=True).data)
        yield write_packs(campaign, folder)[0].name


if __name__ == "__main__":
    path = Path(sys.argv[2])
    for done in globals()[sys.argv[1]](Campaign(path), path.parent):
        print(done, flush=True)
