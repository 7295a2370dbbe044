"""Who judges what: whole topics to their owners, and a share of the sites to a second person."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from assessor.campaign.campaign import Campaign
from assessor.campaign.people import enrol, find_person, list_people
from assessor.campaign.standing import Reason, Standing, each_standing
from assessor.judging.verdict import Verdict
from assessor.judging.work import lot
from assessor.support.database import read_meta, value, write_meta
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent

DEFAULT_OVERLAP = 0.1


def assign(
    campaign: Campaign,
    names: Sequence[str],
    overlap: float = DEFAULT_OVERLAP,
    afresh: bool = False,
    progress: Progress = silent,
) -> int:
    """Deal out the topics that have no owner, or with `afresh` all that nobody has begun.

    Gives the number of pages newly assigned.
    """
    with campaign.db.atomic():
        people = sorted({enrol_active(campaign, name) for name in names})
        if not people:
            raise RefusedError(_("Give a name."))
        if afresh:
            _take_back_unstarted(campaign)
        standings = [s for s in each_standing(campaign, progress=progress) if s.members]
        if not standings:
            raise RefusedError(_("There is nothing to assign. Build a pool first."))
        write_meta(campaign.db, overlap=str(overlap))
        dealer = _Dealer(campaign, standings, people)
        dealer.choose_owners()
        return dealer.deal(overlap)


def assigned_summary(count: int) -> str:
    if count:
        return _("Pages newly assigned: {count}.").format(count=count)
    return _("Each page has a verdict or an assessor already. Move work, or deal topics afresh.")


def extend_assignments(campaign: Campaign, progress: Progress = silent) -> list[Standing]:
    """Give each topic's owner its new and reopened pages. Gives the standings that result."""
    with campaign.db.atomic():
        standings = list(each_standing(campaign, progress=progress))
        if is_assigned(campaign):
            people = sorted({name for standing in standings for name in standing.assigned})
            dropouts = {name for name in people if _has_dropped_out(campaign, name)}
            dealer = _Dealer(campaign, standings, [name for name in people if name not in dropouts])
            dealer.deal(float(read_meta(campaign.db).get("overlap", 0)))
    return standings


def is_assigned(campaign: Campaign) -> bool:
    return bool(value(campaign.db, "SELECT 1 FROM assignments WHERE NOT cancelled LIMIT 1"))


def move_work(
    campaign: Campaign, giver: str, takers: Sequence[str], topic: tuple[str, str] | None = None
) -> int:
    """Hand a person's open work, on one (task, topic) or on all, to others; with none, cancel it.

    Gives the number of pages taken from them.
    """
    with campaign.db.atomic():
        giver = find_person(campaign, giver)
        people = sorted({enrol_active(campaign, name) for name in takers})
        if giver in people:
            raise RefusedError(_("Work cannot be moved to the person who has it."))
        standings = list(each_standing(campaign))
        dealer = _Dealer(campaign, standings, people)
        chosen = [standing for standing in standings if topic in (None, standing.key)]
        chosen.sort(key=lambda standing: -len(standing.undone(giver)))
        return sum(dealer.move(standing, giver) for standing in chosen)


def give(standing: Standing, name: str, heads: Iterable[str], reason: str) -> int:
    given = {head: reason for head in heads if head not in standing.assigned.get(name, {})}
    rows = [(*standing.key, name, standing.members[head][0], reason) for head in given]
    standing.campaign.db.conn.executemany(
        "INSERT OR REPLACE INTO assignments VALUES (?,?,?,?,?,0)", rows
    )
    if given:
        standing.assigned.setdefault(name, {}).update(given)
    return len(given)


def owners(campaign: Campaign) -> dict[tuple[str, str], str]:
    sql = "SELECT task, id, owner FROM topics JOIN assessors a ON name = owner AND NOT a.withdrawn"
    return {(task, topic): owner for task, topic, owner in campaign.db.execute(sql)}


def enrol_active(campaign: Campaign, typed: str) -> str:
    name = enrol(campaign, typed)
    if name in list_people(campaign, withdrawn=True):
        raise RefusedError(
            _("The votes of {name} are withdrawn. Restore them first.").format(name=name)
        )
    return name


def _has_dropped_out(campaign: Campaign, name: str) -> bool:
    """Someone whose work was taken away, and who owns no topic, gets no more by themselves."""
    lost_work = value(
        campaign.db, "SELECT 1 FROM assignments WHERE assessor = ? AND cancelled", name
    )
    return bool(lost_work) and name not in owners(campaign).values()


def _take_back_unstarted(campaign: Campaign) -> None:
    begun = """
        SELECT task, topic FROM assignments JOIN assessors ON name = assessor WHERE packs > 0
        UNION SELECT task, topic FROM events WHERE action <> ''
    """
    campaign.db.execute(f"UPDATE topics SET owner = NULL WHERE (task, id) NOT IN ({begun})")
    campaign.db.execute(f"DELETE FROM assignments WHERE (task, topic) NOT IN ({begun})")


def unassigned(standing: Standing) -> list[str]:
    """The heads that have no verdict, and that nobody has been asked about."""
    taken = {head for heads in standing.assigned.values() for head in heads}
    return [
        h for h in standing.members if h not in taken and standing.tally.verdict(h) is Verdict.OPEN
    ]


class _Dealer:
    """Gives out work, always to whoever has least."""

    def __init__(self, campaign: Campaign, standings: list[Standing], people: list[str]) -> None:
        self._campaign, self._standings, self._people = campaign, standings, people
        self._owners = owners(campaign)
        self._load: Counter[str] = Counter()
        self._shared: Counter[frozenset[str]] = Counter()
        for standing in standings:
            owner = self._owners.get(standing.key, "")
            for name, heads in standing.assigned.items():
                self._load[name] += len(standing.undone(name))
                self._shared[frozenset((owner, name))] += len(heads)

    def choose_owners(self) -> None:
        load = self._load.copy()
        sizes = {s: len(unassigned(s)) for s in self._standings if s.key not in self._owners}
        for standing in sorted(sizes, key=lambda standing: -sizes[standing]):
            if sizes[standing]:
                owner = min(self._people, key=load.__getitem__)
                load[owner] += sizes[standing]
                self._set_owner(standing, owner)

    def deal(self, overlap: float) -> int:
        fresh = {s: unassigned(s) for s in self._standings if s.key in self._owners}
        given = sum(
            self._give(s, self._owners[s.key], heads, Reason.OWNER) for s, heads in fresh.items()
        )
        return given + sum(
            self._give_overlap(s, heads, overlap) for s, heads in fresh.items() if heads
        )

    def move(self, standing: Standing, giver: str) -> int:
        undone = standing.undone(giver)
        sql = "SELECT doc FROM assignments WHERE task = ? AND topic = ? AND assessor = ?"
        docs = [doc for (doc,) in self._campaign.db.execute(sql, (*standing.key, giver))]
        self._campaign.db.conn.executemany(
            "UPDATE assignments SET cancelled = 1 WHERE task = ? AND topic = ? AND assessor = ?"
            " AND doc = ?",
            [(*standing.key, giver, doc) for doc in docs if standing.tally.head(doc) in undone],
        )
        # Someone who has these pages already would add no second opinion.
        taker = min(
            self._people,
            key=lambda name: (
                len(undone & standing.assigned.get(name, {}).keys()),
                self._load[name],
            ),
            default=None,
        )
        if self._owners.get(standing.key) == giver:
            self._set_owner(standing, taker)
        if taker:
            for reason in Reason:
                self._give(
                    standing,
                    taker,
                    [h for h in undone if standing.assigned[giver][h] == reason],
                    reason,
                )
        return len(undone)

    def _give_overlap(self, standing: Standing, heads: list[str], overlap: float) -> int:
        """A site that has a second person keeps them. Of the new sites, a share gets one."""
        owner, fresh = self._owners[standing.key], set(heads)
        others = [name for name in self._people if name != owner]
        site_of = {head: standing.register.site(docs[0]) for head, docs in standing.members.items()}
        seconds = {
            site_of[head]: name
            for name in others
            for head, reason in standing.assigned.get(name, {}).items()
            if reason == Reason.OVERLAP
        }
        sites = defaultdict(list)
        for head in heads:
            sites[site_of[head]].append(head)
        old = {site_of[head] for head in standing.assigned[owner] if head not in fresh}
        new = sorted(sites.keys() - old, key=lambda site: lot("overlap", *standing.key, site))
        # Rounding by lot keeps the share right over many small topics.
        chance = int.from_bytes(lot("rounding", *standing.key)[:2]) / 2**16
        count = math.floor(overlap * len(new) + chance) if others else 0
        given = sum(
            self._give(standing, seconds[s], sites[s], Reason.OVERLAP)
            for s in sorted(sites.keys() & seconds)
        )
        for site in new[:count]:
            second = min(
                others, key=lambda name: (self._shared[frozenset((owner, name))], self._load[name])
            )
            self._shared[frozenset((owner, second))] += len(sites[site])
            given += self._give(standing, second, sites[site], Reason.OVERLAP)
        return given

    def _give(self, standing: Standing, name: str, heads: list[str], reason: Reason) -> int:
        given = give(standing, name, heads, reason)
        self._load[name] += given
        return given

    def _set_owner(self, standing: Standing, owner: str | None) -> None:
        self._campaign.db.execute(
            "UPDATE topics SET owner = ? WHERE task = ? AND id = ?", (owner, *standing.key)
        )
        if owner:
            self._owners[standing.key] = owner
