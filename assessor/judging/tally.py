"""One topic's events, gathered by person and by group of copies, and the verdicts they give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import copy as shallow_copy
from functools import cached_property, lru_cache, partial

from assessor.judging.events import Answer, Basis, Bundle, Role
from assessor.judging.verdict import CONFLICT, Verdict, verdict

Opinions = dict[str, dict[str, str]]
"""For each person, their yes, no or `CONFLICT` on each head."""

# Most pages have one of a few patterns of votes.
_by_votes_alone = lru_cache(4096)(partial(verdict, (), False))


class Tally:
    """A pure function of its arguments, whatever their order.

    Certain copies stand under one page, their *head*. Heads that people confirmed as copies of
    one another form a *group*, which is named after one of them.
    """

    def __init__(
        self, bundles: Iterable[Bundle], heads: Mapping[str, str], targets: Iterable[str] = ()
    ) -> None:
        self._heads = heads
        self.targets = set(map(self.head, targets))
        self.opinions: Opinions = defaultdict(dict)
        self.models: Opinions = defaultdict(dict)
        self.rulings: dict[str, set[str]] = defaultdict(set)
        self.unviewable: dict[str, set[str]] = defaultdict(set)
        self.indirect: dict[str, set[str]] = defaultdict(set)
        """The heads that each person answered in bulk or by derivation."""
        self.lapsed: dict[str, set[str]] = defaultdict(set)
        """For each person, their key resources whose verdict is no, so that nothing derives."""
        self._confirmations: dict[str, dict[str, str]] = defaultdict(dict)
        derived = []
        for bundle in bundles:
            if bundle.basis in (Basis.PART, Basis.COPY):
                derived.append(bundle)
            else:
                self._count(bundle)
        self._count_derived(derived)

    def head(self, doc: str) -> str:
        return self._heads.get(doc, doc)

    def group(self, doc: str) -> str:
        head = self._heads.get(doc, doc)
        return self.joined.get(head, head)

    def groups(self, docs: Iterable[str]) -> set[str]:
        found = set(docs)
        copies = (self._heads.keys() & found) | (self.joined.keys() & found)
        return (found - copies).union(map(self.group, copies))

    def verdict(self, doc: str) -> Verdict:
        return self.verdicts.get(self.group(doc), Verdict.OPEN)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """For each group that is not open."""
        rulings: dict[str, set[str]] = defaultdict(set)
        for head, answers_of_leads in self.rulings.items():
            rulings[self.group(head)] |= answers_of_leads
        gathered = defaultdict[str, list[str]](list, {h: [] for h in (*self.targets, *rulings)})
        for answers in self.opinions.values():
            for group, answer in self.by_group(answers).items():
                gathered[group].append(answer)
        found = dict(
            zip(gathered, map(_by_votes_alone, map(tuple, gathered.values())), strict=True)
        )
        for group in (*self.targets, *rulings):
            found[group] = verdict(rulings.get(group, ()), group in self.targets, gathered[group])
        for copy in self.joined:
            found.pop(copy, None)
        return found

    def by_group(self, answers: dict[str, str]) -> dict[str, str]:
        """One person's answers. That on the original speaks for them, before any on a copy."""
        copies = sorted(self.joined.keys() & answers) if self.joined else []
        if not copies:
            return answers
        on_originals = {head: said for head, said in answers.items() if head not in self.joined}
        return {self.joined[copy]: answers[copy] for copy in copies} | on_originals

    def apart(self) -> "Tally":
        """The same votes, with each confirmed copy as a group of its own."""
        twin = shallow_copy(self)
        vars(twin).pop("verdicts", None)
        twin.joined = {}
        return twin

    def _own_verdict(self, head: str) -> Verdict:
        opinions = [answers[head] for answers in self.opinions.values() if head in answers]
        return verdict(self.rulings.get(head, ()), head in self.targets, opinions)

    def _heads_of(self, bundle: Bundle) -> list[str]:
        return list(map(self._heads.get, bundle.docs, bundle.docs)) if self._heads else bundle.docs

    def _count(self, bundle: Bundle) -> None:
        heads = self._heads_of(bundle)
        if bundle.role == Role.RULING:
            if bundle.answer in (Answer.YES, Answer.NO, Answer.UNJUDGEABLE):
                for head in heads:
                    self.rulings[head].add(bundle.answer)
        elif bundle.answer == Answer.CANNOT_VIEW:
            self.unviewable[bundle.assessor].update(heads)
        elif bundle.answer in (Answer.YES, Answer.NO):
            answers = (self.models if bundle.role == Role.MODEL else self.opinions)[bundle.assessor]
            conflicts = [head for head in answers.keys() & heads if answers[head] != bundle.answer]
            answers.update(dict.fromkeys(heads, bundle.answer))
            answers.update(dict.fromkeys(conflicts, CONFLICT))
            if bundle.basis in (Basis.BULK, Basis.PART, Basis.COPY):
                self.indirect[bundle.assessor].update(heads)

    def _count_derived(self, waiting: list[Bundle]) -> None:
        """From the top down, since a parent's verdict may rest on answers derived higher up."""
        while waiting:
            unsettled = {head for bundle in waiting for head in self._heads_of(bundle)}
            later = [bundle for bundle in waiting if self.head(bundle.parent) in unsettled]
            if len(later) == len(waiting):  # people confirmed copies of each other
                later = []
            ready = [b for b in waiting if not later or self.head(b.parent) not in unsettled]
            for bundle in [bundle for bundle in ready if self._holds(bundle)]:
                self._count(bundle)
                if bundle.basis == Basis.COPY:
                    for head in self._heads_of(bundle):
                        said = self._confirmations[head]
                        parent = self.head(bundle.parent)
                        said[bundle.assessor] = min(parent, said.get(bundle.assessor, parent))
            waiting = later

    def _holds(self, derived: Bundle) -> bool:
        parent = self.head(derived.parent)
        if self.opinions.get(derived.assessor, {}).get(parent) != Answer.YES:
            return False
        if derived.basis == Basis.PART and self._own_verdict(parent) is Verdict.NO:
            self.lapsed[derived.assessor].add(derived.parent)
            return False
        return True

    @cached_property
    def joined(self) -> dict[str, str]:
        """The group of each head that was confirmed as a copy of another."""
        joined: dict[str, str] = {}
        correct = sorted(h for h in self.targets if self._own_verdict(h) is Verdict.YES)
        if correct:  # in navigation, a yes confirms a copy of the target
            answered = set(self.rulings).union(*self.opinions.values())
            copies = {h for h in answered if self._own_verdict(h) is Verdict.YES}.union(correct)
            return dict.fromkeys(copies - {correct[0]}, correct[0])
        for copy, said in sorted(self._confirmations.items()):
            original, confirmers = Counter(sorted(said.values())).most_common(1)[0]
            if copy in self.rulings:
                confirmed = self._own_verdict(copy) is self._own_verdict(original)
            else:
                opinions = [answers.get(copy) for answers in self.opinions.values()]
                confirmed = confirmers > opinions.count(Answer.NO) and CONFLICT not in opinions
            group = joined.get(original, original)
            if confirmed and group != copy:
                joined = {h: group if g == copy else g for h, g in joined.items()} | {copy: group}
        return joined
