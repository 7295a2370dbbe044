"""All that it takes to write one pack, so that another process can do it."""

from pathlib import Path
from typing import NamedTuple

from assessor.collection.packing import PageChoice
from assessor.collection.workers import PageOrigin
from assessor.judging.events import Basis, Event
from assessor.judging.workload import Workload
from assessor.store.pack_file import create_pack
from assessor.store.packed_pages import PageWriter
from assessor.support.processes import Report


class PackOrder(NamedTuple):
    campaign_id: str
    workload: Workload
    events: list[Event]
    work_digest: str
    """This is empty in a lead's pack, which never goes out of date."""

    @property
    def name(self) -> str:
        return self.workload.assessor

    @property
    def docs(self) -> dict[str, bool]:
        """For each page to show, this says whether its site is to be seen too."""
        topics, task = self.workload.topics, self.workload.task
        shown = [(item.doc, work.topic.task) for work in topics for item in work.items]
        shown += [(work.target, work.topic.task) for work in topics if work.target]
        shown += [
            (event.doc, event.task) for event in self.events if event.basis == Basis.NOMINATED
        ]
        return dict(sorted({(doc, task(name).sites) for doc, name in shown}))

    def write(self, path: Path, origin: PageOrigin | None, report: Report) -> None:
        """Report two steps for each of the `docs`."""
        settings = {"campaign": self.campaign_id}
        if origin:
            settings |= {"pages": "packed", "language": origin.language}
        with create_pack(path, self.workload, self.events, **settings) as writer:
            if origin:
                self._add_pages(writer, origin, report)

    def _add_pages(self, writer: PageWriter, origin: PageOrigin, report: Report) -> None:
        with origin.opened() as source:
            choice, docs = PageChoice(source), self.docs
            choice.add_judged(docs, report)
            share = len(docs) / max(1, len(choice.chosen))
            writer.add(choice.pages(lambda done: report(len(docs) + int(done * share))))
        writer.list_entries(choice.mentioned.values())
        writer.list_uncrawled(choice.uncrawled)
