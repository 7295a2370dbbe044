"""Writing packs for people who judge away from the campaign."""

from collections.abc import Container, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from assessor.campaign.part import Part
from assessor.campaign.workloads import assessor_workload, lead_workload, work_digest
from assessor.collection.index import Collection
from assessor.collection.packing import PageChoice
from assessor.judging.events import Basis, Event
from assessor.judging.workload import Workload
from assessor.store.pack_file import create_pack
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.output import safe_name
from assessor.support.portable import copy_program
from assessor.support.processes import Report, run_in_processes
from assessor.support.progress import Progress, silent, track

_WORTH_PROCESSES = 600
_PACKED_PER_JUDGED = 2


class _PackOrder(NamedTuple):
    """All that it takes to write one pack, so that another process can do it."""

    path: Path
    number: int
    campaign_id: str
    workload: Workload
    events: list[Event]
    index_path: Path | None
    language: str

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

    def write(self, report: Report) -> None:
        settings = {"campaign": self.campaign_id}
        if self.index_path:
            settings |= {"pages": "packed", "language": self.language}
        with create_pack(self.path, self.workload, self.events, **settings) as writer:
            if self.index_path:
                with closing(Collection(self.index_path, self.language)) as source:
                    choice, docs = PageChoice(source), self.docs
                    for done, (doc, with_site) in enumerate(docs.items()):
                        report(done)
                        choice.add_judged(doc, with_site)
                    share = len(docs) / max(1, len(choice.chosen))
                    for entry, page in choice.pages(lambda n: report(len(docs) + int(n * share))):
                        writer.add(entry, page)
                for entry in choice.mentioned.values():
                    writer.mention(entry)


class Packs(Part):
    def write(
        self,
        folder: Path | str,
        names: Sequence[str] = (),
        progress: Progress = silent,
        program: Path | str | None = None,
    ) -> list[Path]:
        """Write a pack for each of the people named, or for everyone who has work.

        `program` is a portable folder, whose program is put beside the packs.
        """
        campaign = self._campaign
        wanted = set(map(campaign.people.find, names)) or set(campaign.assignments.people())
        states = campaign.assignments.extend(progress)
        people = sorted(wanted.intersection(name for state in states for name in state.assigned))
        if not people:
            raise RefusedError(_("There is nothing to pack. Assign the work first."))
        with_practice = states + campaign.judgments.all_states(practice=True)
        workloads = [assessor_workload(with_practice, name) for name in people]
        paths = self._write(workloads, folder, progress, program)
        with self._file.transaction():
            for name in people:
                self._file.people.update({"name": name}, pack_digest=work_digest(states, name))
        return paths

    def write_for_lead(
        self,
        folder: Path | str,
        lead: str,
        progress: Progress = silent,
        program: Path | str | None = None,
    ) -> Path:
        """Write a pack with all that waits for a ruling."""
        states = track(self._campaign.judgments.all_states(), _("Reading the judgments"), progress)
        workload = lead_workload(states, self._campaign.people.spell_active(lead))
        if not workload.topics:
            raise RefusedError(_("Nothing waits for a ruling."))
        return self._write([workload], folder, progress, program)[0]

    def _write(
        self,
        workloads: list[Workload],
        folder: Path | str,
        progress: Progress,
        program: Path | str | None,
    ) -> list[Path]:
        if program:  # it goes first, so that a second try does not write the packs twice
            copy_program(Path(program), Path(folder), progress)
        campaign, collection = self._campaign, self._campaign.collection
        index, language = (collection.path, collection.language) if collection else (None, "")
        written = {person.name: person.packs for person in campaign.people.all()}
        orders: list[_PackOrder] = []
        for workload in workloads:
            name, taken = workload.assessor, [order.path for order in orders]
            path, number = _next_name(Path(folder), name, written.get(name, 0), taken)
            events = [
                event
                for work in workload.topics
                for event in self._file.events.of_work(*work.topic.key, name, workload.role)
            ]
            orders.append(_PackOrder(path, number, campaign.id, workload, events, index, language))
        jobs = [order.write for order in orders]
        sizes = [_PACKED_PER_JUDGED * len(order.docs) if index else 0 for order in orders]
        try:
            run_in_processes(jobs, sizes, _WORTH_PROCESSES, _("Writing the packs"), progress)
        finally:
            for order in filter(lambda order: order.path.exists(), orders):
                name = campaign.people.enrol(order.workload.assessor)
                self._file.people.update({"name": name}, packs=order.number)
        return [order.path for order in orders]


def _next_name(folder: Path, name: str, written: int, taken: Container[Path]) -> tuple[Path, int]:
    """A later pack gets a new name, so that copying it to a laptop never overwrites work."""
    paths = (
        (folder / f"{safe_name(name)}{f'-{n}' if n > 1 else ''}.pack", n)
        for n in count(written + 1)
    )
    return next((path, number) for path, number in paths if not path.exists() and path not in taken)
