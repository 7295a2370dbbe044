"""All that it takes to write one pack, so that another process can do it."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from assessor.collection.index import Collection
from assessor.collection.packed import PagePacker
from assessor.judging.events import Basis, Event, EventLog
from assessor.judging.pack import PACK
from assessor.judging.work import Work
from assessor.support.database import write_meta
from assessor.support.processes import Report


class PackOrder(NamedTuple):
    path: Path
    campaign_id: str
    work: Work
    events: list[Event]
    collection: Path | None
    """Its index."""

    @property
    def docs(self) -> set[str]:
        sheets = self.work.sheets
        return {
            *(item.doc for sheet in sheets for item in sheet.items),
            *(sheet.target for sheet in sheets if sheet.target),
            *(event.doc for event in self.events if event.basis == Basis.NOMINATED),
        }

    def write(self, report: Report) -> None:
        with PACK.create(self.path) as db:
            write_meta(
                db, campaign=self.campaign_id, assessor=self.work.assessor, work=self.work.to_json()
            )
            EventLog(db).add(self.events)
            if self.collection:
                write_meta(db, pages="packed")
                with closing(Collection(self.collection)) as source:
                    PagePacker(source, db).pack(self.docs, report)
