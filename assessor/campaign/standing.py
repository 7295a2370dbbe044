"""Where each topic stands: its pool, its verdicts and its assignments, computed on reading."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property

from assessor.campaign.campaign import Campaign
from assessor.campaign.people import list_people
from assessor.campaign.register import Register
from assessor.campaign.targets import Target, list_targets
from assessor.campaign.topics import find_topic, list_topics
from assessor.campaign.vocabulary import Vocabulary
from assessor.judging.events import Answer, Basis, Bundle, Event, Role
from assessor.judging.tally import Tally
from assessor.judging.tasks import NAV
from assessor.judging.verdict import Verdict
from assessor.judging.work import Topic
from assessor.pages import urls
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track


class Reason(StrEnum):
    """Why a page was assigned. It never leaves the campaign."""

    OWNER = "owner"
    OVERLAP = "overlap"
    RECHECK = "recheck"
    """Chosen for its weight, so no part of a random sample."""
    DECOY = "decoy"
    """Chosen at random, to hide the rechecks."""


class Standing:
    """One topic. Each part is read when first asked for."""

    def __init__(
        self,
        campaign: Campaign,
        topic: Topic,
        register: Register,
        target: Target | None,
        withdrawn: set[str],
    ) -> None:
        self.campaign, self.topic, self.register, self.target = campaign, topic, register, target
        self.withdrawn = withdrawn
        self.key = (topic.task, topic.id)

    @cached_property
    def bundles(self) -> list[Bundle]:
        """All unsuperseded events, whether they count or not."""
        return self.campaign.log.bundles(*self.key)

    def counts(self, event: Bundle | Event) -> bool:
        return event.wording >= self.topic.since and event.assessor not in self.withdrawn

    @cached_property
    def tally(self) -> Tally:
        targets = self.target.docs if self.target else []
        return Tally(filter(self.counts, self.bundles), self.register.heads, targets)

    @cached_property
    def contributions(self) -> dict[int, set[str]]:
        """What each run brought to the pool."""
        found: dict[int, set[str]] = defaultdict(set)
        for run, docs in self._contributed():
            found[run].update(docs.split())
        return {run: self.register.ids(docs) for run, docs in found.items()}

    def _contributed(self) -> Iterator[tuple[int, str]]:
        """In the rounds and runs that are not withdrawn."""
        return self.campaign.db.execute(
            """
            SELECT run, docs FROM contributions AS c
            JOIN rounds ON rounds.id = round JOIN runs ON runs.id = run
            WHERE c.task = ? AND topic = ? AND NOT rounds.withdrawn AND NOT runs.withdrawn
            """,
            self.key,
        )

    @cached_property
    def nominated(self) -> set[str]:
        bundles = (
            b
            for b in self.bundles
            if b.basis == Basis.NOMINATED and b.assessor not in self.withdrawn
        )
        return self.register.ids(doc for bundle in bundles for doc in bundle.docs)

    @cached_property
    def pool(self) -> set[str]:
        contributed = " ".join(docs for _run, docs in self._contributed()).split()
        return (self.nominated | self.register.ids(contributed)) - self.register.absent

    @cached_property
    def voted(self) -> set[str]:
        """The pages that carry an answer or a ruling that counts."""
        return self.register.ids(
            doc
            for bundle in filter(self.counts, self.bundles)
            if bundle.role != Role.MODEL and bundle.answer in (Answer.YES, Answer.NO)
            for doc in bundle.docs
        )

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The pooled pages under each head that a person may have to judge, in order of id."""
        members = defaultdict(list)
        for doc in sorted(self.pool):
            members[self.tally.head(doc)].append(doc)
        return {head: docs for head, docs in members.items() if head not in self.tally.targets}

    @cached_property
    def open(self) -> set[str]:
        """The pooled pages that have no answer that counts."""
        return {doc for doc in self.pool if self.tally.verdict(doc) is Verdict.OPEN}

    @property
    def has_verdict(self) -> bool:
        return not {Verdict.YES, Verdict.NO}.isdisjoint(self.tally.verdicts.values())

    @cached_property
    def disputed(self) -> list[str]:
        return sorted(
            g for g, verdict in self.tally.verdicts.items() if verdict is Verdict.DISPUTED
        )

    @cached_property
    def assigned(self) -> dict[str, dict[str, str]]:
        """For each person, the `Reason` for each head that is theirs and still pooled."""
        assigned: dict[str, dict[str, str]] = defaultdict(dict)
        sql = (
            "SELECT assessor, doc, reason FROM assignments"
            " WHERE task = ? AND topic = ? AND NOT cancelled"
        )
        for name, doc, reason in self.campaign.db.execute(sql, self.key):
            head = self.tally.head(doc)
            if name not in self.withdrawn and head in self.members:
                assigned[name][head] = reason
        return dict(assigned)

    @cached_property
    def seen(self) -> dict[str, set[str]]:
        """The heads on which each person has said anything, whether it counts or not."""
        seen: dict[str, set[str]] = defaultdict(set)
        for bundle in self.bundles:
            seen[bundle.assessor].update(map(self.tally.head, bundle.docs))
        return dict(seen)

    def undone(self, name: str) -> set[str]:
        """A person's assigned heads that they have not answered, and that no ruling has settled."""
        tally = self.tally
        answered = tally.opinions.get(name, {}).keys() | tally.unviewable.get(name, set())
        return self.assigned.get(name, {}).keys() - answered - tally.rulings.keys()

    def qrels(self, runs: list[int]) -> Iterator[tuple[str, bool]]:
        """Each yes and no: on a pooled or judged page, a target, or a copy that `runs` found."""
        listed = self.pool | self.voted
        for target in self.tally.targets:
            listed.update(self.register.copies(target))
        if copies := {copy for doc in listed for copy in self.register.copies(doc)} - listed:
            listed |= copies & Vocabulary(self.campaign, *self.key).retrieved(runs)
        for doc in sorted(listed):
            verdict = self.tally.verdict(doc)
            if verdict in (Verdict.YES, Verdict.NO):
                yield doc, verdict is Verdict.YES


def read_standings(campaign: Campaign, task: str) -> list[Standing]:
    """Of the topics that are not withdrawn."""
    register = Register(campaign)
    targets = list_targets(campaign, register) if task == NAV else {}
    withdrawn = set(list_people(campaign, withdrawn=True))
    return [
        Standing(campaign, topic, register, targets.get(topic.id), withdrawn)
        for topic in list_topics(campaign, task)
    ]


def each_standing(
    campaign: Campaign, task: str | None = None, progress: Progress = silent
) -> Iterator[Standing]:
    """Of one task, or of both."""
    standings = [
        s for each in ([task] if task else campaign.tasks) for s in read_standings(campaign, each)
    ]
    return track(standings, _("Reading the judgments"), progress)


def locate(campaign: Campaign, task: str, label: str, typed: str) -> tuple[Standing, str]:
    """A topic and one of its pooled, judged or target pages, from what a person typed."""
    topic = find_topic(campaign, task, label)
    reference = urls.escape_text(typed)
    for standing in read_standings(campaign, task):
        if standing.topic.id == topic.id:
            heads = standing.tally.targets.union(*standing.seen.values())
            known = standing.pool.union(*map(standing.register.copies, heads))
            keys = set(urls.readings(reference))
            spelled = (doc for doc in sorted(known) if urls.key(standing.register.url(doc)) in keys)
            if doc := reference if reference in known else next(spelled, None):
                return standing, doc
    reason = _("{page} is neither pooled nor judged for topic {topic}.")
    raise RefusedError(reason.format(page=typed, topic=topic.id))
