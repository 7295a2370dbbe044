"""One topic's events, gathered by person and by group of copies, and the verdicts they give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import chain, compress

from assessor.judging.events import DERIVED, Answer, Basis, EventBatch, NoGrade, Role
from assessor.judging.verdict import (
    CONFLICT,
    NoVerdict,
    Verdict,
    verdict_of_opinions,
    verdict_of_rulings,
)
from assessor.tasks.task import LOWEST_GRADE, Grade, Task

Opinions = dict[str, dict[str, Grade]]
"""For each person, this has their grade, or `CONFLICT`, on each canonical page."""


class Tally:
    """A pure function of its arguments, whatever their order.

    Certain copies stand under one *canonical* page. Canonical pages that people confirmed as
    copies of one another form a *group*, which is named after one of them.
    """

    def __init__(
        self,
        task: Task,
        batches: Iterable[EventBatch],
        canonicals: Mapping[str, str],
        targets: Iterable[str] = (),
        *,
        join_copies: bool = True,
    ) -> None:
        self._task, self._canonicals, self._join_copies = task, canonicals, join_copies
        self.targets = set(map(self.canonical, targets))
        self.opinions: Opinions = defaultdict(dict)
        self.models: Opinions = defaultdict(dict)
        self.rulings: dict[str, set[Answer]] = defaultdict(set)
        self.unviewable: dict[str, set[str]] = defaultdict(set)
        self.indirect: dict[str, set[str]] = defaultdict(set)
        """These are the pages that each person answered in bulk or by derivation."""
        self.lapsed: dict[str, set[str]] = defaultdict(set)
        """These are each person's key resources that were voted down, so that nothing derives."""
        self._confirmations: dict[str, dict[str, str]] = defaultdict(dict)
        derived = []
        for batch in batches:
            if batch.basis in DERIVED:
                derived.append(batch)
            elif batch.role != Role.COMPARISON:
                self._count(batch)
        self._count_derived(derived)

    def canonical(self, doc: str) -> str:
        return self._canonicals.get(doc, doc)

    def group(self, doc: str) -> str:
        canonical = self._canonicals.get(doc, doc)
        return self.joined.get(canonical, canonical)

    def groups(self, docs: Iterable[str]) -> set[str]:
        found = set(docs)
        copies = (self._canonicals.keys() & found) | (self.joined.keys() & found)
        return (found - copies).union(map(self.group, copies))

    def verdict(self, doc: str) -> Verdict:
        return self.verdicts.get(self.group(doc), NoVerdict.OPEN)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """Each group that is not open has its verdict here."""
        found = self._verdicts_of_votes()
        found.update(dict.fromkeys(self.targets - self.joined.keys(), self._task.top_grade))
        rulings: dict[str, set[Answer]] = defaultdict(set)
        for page, answers in self.rulings.items():
            if self.joined.get(page) not in self.targets:  # else it only confirms a target's copy
                rulings[self.group(page)] |= answers
        found.update((group, verdict_of_rulings(answers)) for group, answers in rulings.items())
        return found

    @cached_property
    def positives(self) -> list[str]:
        """These are the groups whose verdict is relevant, in order of id."""
        return self.groups_with(filter(self._task.is_relevant, self._task.grades))

    def groups_with(self, verdicts: Iterable[Verdict]) -> list[str]:
        """Return the groups that have any of some verdicts, in order of id."""
        return sorted(group for each in verdicts for group in self._by_verdict.get(each, ()))

    def count_with(self, verdicts: Iterable[Verdict]) -> int:
        return sum(len(self._by_verdict.get(each, ())) for each in verdicts)

    @cached_property
    def _by_verdict(self) -> dict[Verdict, list[str]]:
        groups = defaultdict(list)
        for group, verdict in self.verdicts.items():
            groups[verdict].append(group)
        return groups

    def by_group(self, grades: dict[str, Grade]) -> dict[str, Grade]:
        """Gather one person's grades. That on an original speaks for them before any on a copy."""
        copies = sorted(self.joined.keys() & grades) if self.joined else []
        if not copies:
            return grades
        on_originals = {page: grade for page, grade in grades.items() if page not in self.joined}
        return {self.joined[copy]: grades[copy] for copy in copies} | on_originals

    @cached_property
    def joined(self) -> dict[str, str]:
        """Each page that was confirmed as a copy of another has its group here."""
        if not self._join_copies:
            return {}
        if correct := sorted(filter(self._is_positive, self.targets)):
            # Where a topic has a target, a yes confirms a copy of it.
            answered = set(self.rulings).union(*self.opinions.values())
            copies = set(filter(self._is_positive, answered)).union(correct)
            return dict.fromkeys(copies - {correct[0]}, correct[0])
        joined: dict[str, str] = {}
        for copy, said in sorted(self._confirmations.items()):
            original, confirmers = Counter(sorted(said.values())).most_common(1)[0]
            group = joined.get(original, original)
            if group != copy and self._is_confirmed(copy, original, confirmers):
                joined = {p: group if g == copy else g for p, g in joined.items()} | {copy: group}
        return joined

    def _verdicts_of_votes(self) -> dict[str, Verdict]:
        by_person = [self.by_group(grades) for grades in self.opinions.values()]
        counts = Counter(chain.from_iterable(by_person))
        # Nearly all votes are for the lowest grade, which is 0, so only the others are listed.
        others = defaultdict(list)
        for grades in by_person:
            for group, grade in compress(grades.items(), grades.values()):
                others[group].append(grade)
        verdicts: dict[str, Verdict] = dict.fromkeys(counts, LOWEST_GRADE)
        for group, listed in others.items():
            verdicts[group] = _verdict_of_counted(self._task.relevant_from, counts[group], *listed)
        return verdicts

    def _is_confirmed(self, copy: str, original: str, confirmers: int) -> bool:
        if copy in self.rulings:
            return self._own_verdict(copy) == self._own_verdict(original)
        opinions = self._opinions_on(copy)
        against = sum(not self._task.is_relevant(grade) for grade in opinions)
        return confirmers > against and CONFLICT not in opinions

    def _opinions_on(self, page: str) -> list[Grade]:
        return [grades[page] for grades in self.opinions.values() if page in grades]

    def _own_verdict(self, page: str) -> Verdict:
        if page in self.rulings:
            return verdict_of_rulings(self.rulings[page])
        if page in self.targets:
            return self._task.top_grade
        return verdict_of_opinions(self._opinions_on(page), self._task.relevant_from)

    def _is_positive(self, page: str) -> bool:
        return self._task.is_relevant(self._own_verdict(page))

    def _pages_of(self, batch: EventBatch) -> list[str]:
        if not self._canonicals:
            return batch.docs
        return list(map(self._canonicals.get, batch.docs, batch.docs))

    def _count(self, batch: EventBatch) -> None:
        pages, answer = self._pages_of(batch), batch.answer
        if batch.role == Role.RULING:
            if isinstance(answer, Grade) or answer == NoGrade.UNJUDGEABLE:
                for page in pages:
                    self.rulings[page].add(answer)
        elif answer == NoGrade.CANNOT_VIEW:
            self.unviewable[batch.assessor].update(pages)
        elif isinstance(answer, Grade):
            grades = (self.models if batch.role == Role.MODEL else self.opinions)[batch.assessor]
            given = dict.fromkeys(pages, answer)
            for page in grades.keys() & given.keys():
                if grades[page] != answer:
                    given[page] = CONFLICT
            grades.update(given)
            if batch.basis in (Basis.BULK, *DERIVED):
                self.indirect[batch.assessor].update(pages)

    def _count_derived(self, waiting: list[EventBatch]) -> None:
        """Go from the top down, since a parent's verdict may rest on answers derived higher up."""
        while waiting:
            unsettled = {page for batch in waiting for page in self._pages_of(batch)}
            ready = [batch for batch in waiting if self.canonical(batch.parent) not in unsettled]
            later = [batch for batch in waiting if self.canonical(batch.parent) in unsettled]
            if not ready:  # people confirmed copies of each other
                ready, later = later, []
            for batch in list(filter(self._holds, ready)):
                self._count(batch)
                if batch.basis == Basis.COPY:
                    self._note_confirmation(batch)
            waiting = later

    def _note_confirmation(self, batch: EventBatch) -> None:
        parent = self.canonical(batch.parent)
        for page in self._pages_of(batch):
            said = self._confirmations[page]
            said[batch.assessor] = min(parent, said.get(batch.assessor, parent))

    def _holds(self, derived: EventBatch) -> bool:
        parent, task = self.canonical(derived.parent), self._task
        if not task.is_relevant(self.opinions.get(derived.assessor, {}).get(parent)):
            return False
        verdict = self._own_verdict(parent)
        is_voted_down = isinstance(verdict, Grade) and not task.is_relevant(verdict)
        if derived.basis == Basis.PART and is_voted_down:
            self.lapsed[derived.assessor].add(derived.parent)
            return False
        return True


@lru_cache(maxsize=4096)
def _verdict_of_counted(relevant_from: Grade, count: int, *others: Grade) -> Verdict:
    """Take the number of votes, and those of them that are not for the lowest grade."""
    return verdict_of_opinions([LOWEST_GRADE] * (count - len(others)) + [*others], relevant_from)
