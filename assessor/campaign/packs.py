"""Writing packs for people who judge away from the campaign."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from assessor.campaign.pack_order import PackOrder
from assessor.campaign.pack_sizes import estimate_sizes
from assessor.campaign.part import Part
from assessor.campaign.workloads import assessor_workload, lead_workload, work_digest
from assessor.collection.packing import expecting_links, gather_for_packs
from assessor.collection.workers import PageOrigin
from assessor.judging.workload import Workload
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.output import safe_name
from assessor.support.portable import copy_program
from assessor.support.processes import run_in_processes
from assessor.support.progress import Progress, silent, track

_WORTH_PROCESSES = 200


class Packs(Part):
    def write(
        self,
        folder: Path | str,
        names: Sequence[str] = (),
        progress: Progress = silent,
        program: Path | str | None = None,
    ) -> list[Path]:
        """Write a pack for each of the people named, or for everyone who has work."""
        return self.store(self.plan(names, progress), folder, progress, program)

    def write_for_lead(
        self,
        folder: Path | str,
        lead: str,
        progress: Progress = silent,
        program: Path | str | None = None,
    ) -> Path:
        """Write a pack with all that waits for a ruling."""
        return self.store(self.plan_for_lead(lead, progress), folder, progress, program)[0]

    def plan(self, names: Sequence[str] = (), progress: Progress = silent) -> list[PackOrder]:
        """Return the packs that `write` would write."""
        campaign = self._campaign
        wanted = set(map(campaign.people.find, names)) or set(campaign.assignments.people())
        states = campaign.assignments.extend(progress)
        people = sorted(wanted.intersection(name for state in states for name in state.assigned))
        if not people:
            raise RefusedError(_("There is nothing to pack. Assign the work first."))
        with_practice = states + campaign.judgments.all_states(practice=True)
        return [
            self._order(assessor_workload(with_practice, name), work_digest(states, name))
            for name in people
        ]

    def plan_for_lead(self, lead: str, progress: Progress = silent) -> list[PackOrder]:
        """Return the one pack that `write_for_lead` would write."""
        states = track(self._campaign.judgments.all_states(), _("Reading the judgments"), progress)
        workload = lead_workload(states, self._campaign.people.spell_active(lead))
        if not workload.topics:
            raise RefusedError(_("Nothing waits for a ruling."))
        return [self._order(workload, "")]

    def sizes(self, plan: Sequence[PackOrder], progress: Progress = silent) -> dict[str, int]:
        """Estimate the bytes of each person's pack. What this unzips is kept for `store`."""
        if (collection := self._campaign.collection) is None:
            return estimate_sizes(plan, None, progress)
        collection.keeps_spool = True
        with expecting_links(collection, (doc for order in plan for doc in order.docs)):
            return estimate_sizes(plan, collection, progress)

    def store(
        self,
        plan: Sequence[PackOrder],
        folder: Path | str,
        progress: Progress = silent,
        program: Path | str | None = None,
    ) -> list[Path]:
        """Write planned packs. `program` is a portable folder, which is put beside them."""
        if program:  # it goes first, so that a second try does not write the packs twice
            copy_program(Path(program), Path(folder), progress)
        written = {person.name: person.packs for person in self._campaign.people.all()}
        numbers: dict[Path, int] = {}
        for order in plan:
            path, number = _next_name(Path(folder), order.name, written.get(order.name, 0), numbers)
            numbers[path] = number
        orders = dict(zip(numbers, plan, strict=True))
        try:
            with self._page_origin(plan, progress) as origin:
                jobs = [partial(order.write, path, origin) for path, order in orders.items()]
                steps = [2 * len(order.docs) if origin else 0 for order in plan]
                run_in_processes(jobs, steps, _WORTH_PROCESSES, _("Writing the packs"), progress)
        finally:
            for path in filter(Path.exists, orders):
                self._note_written(orders[path], numbers[path])
        return list(orders)

    def _order(self, workload: Workload, digest: str) -> PackOrder:
        events = [
            event
            for work in workload.topics
            for event in self._file.events.of_work(
                *work.topic.key, workload.assessor, workload.role
            )
        ]
        return PackOrder(self._campaign.id, workload, events, digest)

    @contextmanager
    def _page_origin(
        self, plan: Sequence[PackOrder], progress: Progress
    ) -> Iterator[PageOrigin | None]:
        """Files that are gzipped as a whole are unzipped here, for all of the packs at once."""
        if (collection := self._campaign.collection) is None:
            yield None
            return
        collection.keeps_spool = False
        with collection.reading_many():
            if collection.spool:
                docs = dict(sorted(item for order in plan for item in order.docs.items()))
                gather_for_packs(collection, docs, progress)
            yield PageOrigin.of(collection)

    def _note_written(self, order: PackOrder, number: int) -> None:
        digest = {"pack_digest": order.work_digest} if order.work_digest else {}
        name = self._campaign.people.enrol(order.name)
        self._file.people.update({"name": name}, packs=number, **digest)


def _next_name(folder: Path, name: str, written: int, taken: Container[Path]) -> tuple[Path, int]:
    """A later pack gets a new name, so that copying it to a laptop never overwrites work."""
    paths = (
        (folder / f"{safe_name(name)}{f'-{n}' if n > 1 else ''}.pack", n)
        for n in count(written + 1)
    )
    return next((path, number) for path, number in paths if not path.exists() and path not in taken)
