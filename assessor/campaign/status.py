"""How far a campaign, and each person in it, has come."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from assessor.campaign.assignment import owners, unassigned
from assessor.campaign.campaign import Campaign
from assessor.campaign.desks import contested, unviewable
from assessor.campaign.people import timings
from assessor.campaign.qrels import obstacles
from assessor.campaign.runs import list_runs
from assessor.campaign.standing import Standing, read_standings
from assessor.judging.binder import State
from assessor.judging.pack import Pack
from assessor.judging.verdict import Verdict
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track


@dataclass
class TaskStatus:
    topics: int = 0
    runs: int = 0
    pooled: int = 0
    judged: int = 0
    """Pooled pages that have a verdict."""
    disputed: int = 0
    verdicts: int = 0
    """Groups of copies with a yes or a no, pooled or not."""
    relevant: int = 0
    for_lead: int = 0
    unassigned: int = 0
    open: list[str] = field(default_factory=list)

    def add(self, standing: Standing) -> None:
        verdicts = Counter(standing.tally.verdicts.values())
        pooled = Counter(map(standing.tally.verdict, standing.pool))
        self.topics += 1
        self.pooled += len(standing.pool)
        self.judged += len(standing.pool) - pooled[Verdict.OPEN] - pooled[Verdict.DISPUTED]
        self.disputed += verdicts[Verdict.DISPUTED]
        self.verdicts += verdicts[Verdict.YES] + verdicts[Verdict.NO]
        self.relevant += verdicts[Verdict.YES]
        self.for_lead += len({*standing.disputed, *unviewable(standing), *contested(standing)})
        self.unassigned += len(unassigned(standing)) if standing.open else 0


@dataclass
class PersonStatus:
    name: str
    packs: int
    handed_in: str | None
    withdrawn: bool
    topics: int = 0
    assigned: int = 0
    done: int = 0
    answers: int = 0
    """All that count, assigned or not."""
    seconds_per_page: float | None = None


@dataclass
class Share:
    """One person's part in one topic."""

    task: str
    topic: str
    title: str
    name: str
    is_owner: bool
    assigned: int
    done: int


@dataclass
class Status:
    pages: int
    tasks: dict[str, TaskStatus]
    assessors: list[PersonStatus]
    shares: list[Share]


def read_status(campaign: Campaign, progress: Progress = silent) -> Status:
    rows = campaign.db.execute(
        "SELECT name, packs, handed_in, withdrawn FROM assessors ORDER BY name"
    )
    people = {
        name: PersonStatus(name, packs, at, bool(withdrawn)) for name, packs, at, withdrawn in rows
    }
    status = Status(campaign.page_count, {}, list(people.values()), [])
    owner_of = owners(campaign)
    for task in campaign.tasks:
        standings = read_standings(campaign, task)
        status.tasks[task] = totals = TaskStatus(runs=len(list_runs(campaign, task)))
        for standing in track(standings, _("Reading the judgments"), progress):
            totals.add(standing)
            for name, answers in standing.tally.opinions.items():
                people[name].answers += len(answers)
            for name, heads in standing.assigned.items():
                done, is_owner = (
                    len(heads) - len(standing.undone(name)),
                    owner_of.get(standing.key) == name,
                )
                status.shares.append(Share(*standing.topic[:3], name, is_owner, len(heads), done))
        totals.open = obstacles(standings)
    for share in status.shares:
        person = people[share.name]
        person.topics += share.is_owner
        person.assigned += share.assigned
        person.done += share.done
    timed = [timings(campaign, task) for task in status.tasks]
    for name, person in people.items():
        seconds = [each.seconds for by_name in timed for each in by_name.get(name, [])]
        person.seconds_per_page = median(seconds) if seconds else None
    return status


def pack_status(pack: Pack) -> Status:
    desk, tasks = pack.desk(), dict[str, TaskStatus]()
    for binder in desk.binders:
        totals = tasks.setdefault(binder.topic.task, TaskStatus())
        totals.topics += 1
        totals.pooled += sum(1 + len(item.copies) for item in binder.items)
        answered = binder.having(State.YES, State.COPY, State.NO, State.PART)
        totals.judged += sum(1 + len(item.copies) for item in answered)
        totals.relevant += len(binder.having(State.YES))
    done, assigned = desk.progress()
    owner = PersonStatus(
        pack.work.assessor, 1, None, False, len(desk.binders), assigned, done, done
    )
    return Status(pack.source.size if pack.source else 0, tasks, [owner], [])
