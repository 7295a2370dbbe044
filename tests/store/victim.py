"""Repeats one kind of work until it is killed, and prints a line for each piece that is done."""

import shutil
import sys
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from assessor import Campaign
from assessor.judging.desk import DeskPage
from assessor.judging.events import new_id
from assessor.store.hand_in import HandIn, write_hand_in
from assessor.support.output import whole_file


def judging(campaign, folder):
    desk = campaign.judgments.desk("ann")
    (topic,) = desk.topics
    for n in count():
        desk.answer(DeskPage(topic, topic.items[n % len(topic.items)]), 1, f"digest{n}")
        yield f"digest{n}"


def importing(campaign, folder):
    for n in count():
        campaign.imports.runs([folder / "only.txt"], "td", f"new{n}").store()
        campaign.imports.judgments(folder / "votes.qrels", "td", assessor=f"new{n}").store()
        yield f"new{n}"


def merging(campaign, folder):
    originals = campaign.file.events.select()
    for n in count():
        events = [replace(event, assessor=f"new{n}", id=new_id()) for event in originals]
        write_hand_in(HandIn(campaign.id, f"new{n}", events), folder / f"{n}.handin")
        campaign.judgments.merge([folder / f"{n}.handin"])
        yield f"new{n}"


def exporting(campaign, folder):
    while True:
        campaign.export(folder / "out.qrels", campaign.qrels.make("td", draft=True).data)
        yield campaign.packs.write(folder)[0].name


def releasing(campaign, folder):
    for n in count():
        campaign.releases.write(folder / f"release{n}")
        yield f"release{n}"


def upgrading(_campaign, folder):
    for n in count():
        with whole_file(folder / f"old{n}.campaign") as draft:
            shutil.copyfile(Path(__file__).with_name("version_1") / "demo.campaign", draft)
        Campaign(folder / f"old{n}.campaign").close()
        yield f"old{n}.campaign"


if __name__ == "__main__":
    path = Path(sys.argv[2])
    for done in globals()[sys.argv[1]](Campaign(path), path.parent):
        print(done, flush=True)
