"""Who agrees with whom."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from assessor.campaign.standing import Reason, Standing
from assessor.judging.events import Answer, Role
from assessor.judging.verdict import CONFLICT
from assessor.stats.agreement import group_statistics, item_terms, pair_statistics
from assessor.stats.measures import Array
from assessor.stats.resampling import Estimate, intervals, resample_sums
from assessor.support.i18n import N_, _
from assessor.support.progress import Progress, silent, track

_YES, _NO, _SILENT = 0, 1, 2
_CODES = {Answer.YES.value: _YES, Answer.NO.value: _NO, CONFLICT: _SILENT}
_PAIRS_AT_ONCE = 256
LEFT_OUT = {
    "unjudged": N_("Pooled pages that nobody answered"),
    "targets": N_("Targets"),
    "withdrawn": N_("Withdrawn votes"),
    "conflicting": N_("Self-conflicting votes"),
    "derived": N_("Pages answered only in bulk or by derivation"),
    "rechecks": N_("Targeted second looks"),
}


class Comparison(NamedTuple):
    """Two people, or one person `a` against all the others."""

    a: str
    b: str
    both_yes: int
    only_a: int
    only_b: int
    both_no: int
    figures: dict[str, Estimate]

    @property
    def items(self) -> int:
        return self.both_yes + self.only_a + self.only_b + self.both_no


class Overall(NamedTuple):
    items: int
    """Those with two votes or more."""
    split: int
    figures: dict[str, Estimate]


@dataclass
class Agreement:
    people: list[str]
    overall: Overall
    pairs: list[Comparison]
    with_others: list[Comparison]
    models: list[Comparison]
    """Each model `a` against each person `b`."""
    by_topic: dict[str, Overall]
    left_out: Counter[str]


class _Sheet(NamedTuple):
    """One topic's votes, with a row for each item and a column for each judge."""

    votes: Array
    sites: Array


def measure_agreement(standings: list[Standing], progress: Progress = silent) -> Agreement:
    tallies = [
        standing.tally for standing in track(standings, _("Reading the judgments"), progress)
    ]
    people = sorted({name for tally in tallies for name in tally.opinions})
    models = sorted({name for tally in tallies for name in tally.models})
    left_out: Counter[str] = Counter()
    sheets = {s.topic.id: _sheet(s, people, models, left_out) for s in standings}
    sheets = {topic: sheet for topic, sheet in sheets.items() if len(sheet.votes)}
    humans = len(people)
    terms = {topic: _site_terms(sheet, humans) for topic, sheet in sheets.items()}
    by_topic = {topic: _overall(sheets[topic].votes[:, :humans], terms[topic]) for topic in sheets}

    # The bootstrap draws topics; where there is only one, it draws that topic's sites.
    blocks = [sheet.votes for sheet in sheets.values()] or [
        np.empty((0, humans + len(models)), np.int8)
    ]
    parts = np.array([each.sum(0) for each in terms.values()] or item_terms(np.zeros((1, 2))))
    if len(sheets) == 1:
        (sheet,), (parts,) = sheets.values(), terms.values()
        order = sheet.sites.argsort(kind="stable")
        blocks = np.split(sheet.votes[order], np.cumsum(np.bincount(sheet.sites))[:-1])
    overall = _overall(np.concatenate(blocks)[:, :humans], parts)

    names = people + models
    tables = np.array([_tables(block) for block in blocks])
    first, second = np.nonzero(np.triu(tables.sum((0, 3, 4)), 1)[:humans])
    pairs = [
        (b, a) if b >= humans else (a, b)
        for a, b in zip(first.tolist(), second.tolist(), strict=True)
    ]
    compared = _compare(
        [(names[a], names[b]) for a, b in pairs],
        tables[:, [a for a, _b in pairs], [b for _a, b in pairs]],
    )
    others = tables[:, :humans, :humans].sum(2) - tables[:, range(humans), range(humans)]
    return Agreement(
        people,
        overall,
        [each for each, (a, _b) in zip(compared, pairs, strict=True) if a < humans],
        _compare([(name, "") for name in people], others),
        [each for each, (a, _b) in zip(compared, pairs, strict=True) if a >= humans],
        {topic: found for topic, found in by_topic.items() if found.items},
        left_out,
    )


def disagreements(
    standings: list[Standing], first: str, second: str
) -> dict[tuple[str, str], list[str]]:
    """The pages on which two people, or a model and a person, answered differently."""
    found = {}
    for standing in standings:
        judges = standing.tally.models | standing.tally.opinions
        one, other = judges.get(first, {}), judges.get(second, {})
        found[standing.key] = [
            head
            for head in one.keys() & other.keys() - standing.tally.targets
            if {one[head], other[head]} == {Answer.YES, Answer.NO}
        ]
    return found


def _sheet(
    standing: Standing, people: list[str], models: list[str], left_out: Counter[str]
) -> _Sheet:
    tally = standing.tally
    columns = [tally.opinions.get(name, {}) for name in people] + [
        tally.models.get(name, {}) for name in models
    ]
    if not standing.target:  # where there is one, whether a page is its copy is the very question
        columns = list(map(tally.by_group, columns))
    rows = dict(zip(dict.fromkeys(chain.from_iterable(columns)), count()))
    votes = np.full((len(rows), len(columns)), _SILENT, np.int8)
    for column, answers in enumerate(columns):
        codes = np.fromiter(map(_CODES.__getitem__, answers.values()), np.int8, len(answers))
        votes[np.fromiter(map(rows.__getitem__, answers), int, len(answers)), column] = codes
        left_out["conflicting"] += int((codes == _SILENT).sum())
    direct = np.zeros(len(rows), int)
    for column, name in enumerate(people):
        assigned = standing.assigned.get(name, {})
        rechecked = [
            rows[h] for h in assigned if assigned[h] == Reason.RECHECK and h in columns[column]
        ]
        votes[rechecked, column] = _SILENT
        left_out["rechecks"] += len(rechecked)
        answered = votes[:, column] != _SILENT
        answered[[rows[head] for head in _indirect(standing, name)]] = False
        direct += answered
    keep = direct > 0
    left_out["derived"] += int(((votes[:, : len(people)] != _SILENT).any(1) & ~keep).sum())
    keep[[rows[head] for head in tally.targets if head in rows]] = False
    left_out["targets"] += len(tally.targets)
    left_out["unjudged"] += len(standing.members.keys() - rows.keys() - tally.joined.keys())
    left_out["withdrawn"] += sum(
        len(bundle.docs)
        for bundle in standing.bundles
        if bundle.assessor in standing.withdrawn
        and bundle.role == Role.VOTE
        and bundle.answer in _CODES
    )
    sites = (
        np.unique(standing.register.sites(rows), return_inverse=True)[1][keep] if rows else direct
    )
    return _Sheet(votes[keep], np.unique(sites, return_inverse=True)[1])


def _indirect(standing: Standing, name: str) -> Collection[str]:
    """The items that a person answered only in bulk or by derivation."""
    tally = standing.tally
    heads = tally.indirect.get(name, set())
    if standing.target or not tally.joined:
        return heads
    direct = tally.opinions.get(name, {}).keys() - heads
    return tally.groups(heads) - tally.groups(direct)


def _counts(votes: Array) -> Array:
    return np.stack([(votes == _YES).sum(1), (votes == _NO).sum(1)], axis=1)


def _site_terms(sheet: _Sheet, humans: int) -> Array:
    terms = item_terms(_counts(sheet.votes[:, :humans]))
    return np.stack([np.bincount(sheet.sites, column) for column in terms.T], axis=1)


def _tables(votes: Array) -> Array:
    """The contingency table of every pair of judges."""
    said = (
        np.stack([votes == _YES, votes == _NO], axis=-1)
        .reshape(len(votes), 2 * votes.shape[1])
        .astype(np.float32)
    )
    judges = votes.shape[1]
    return (said.T @ said).reshape(judges, 2, judges, 2).transpose(0, 2, 1, 3)


def _overall(votes: Array, parts: Array) -> Overall:
    counts = _counts(votes)
    items, split = int((counts.sum(1) > 1).sum()), int(counts.all(1).sum())
    exact = group_statistics(parts.sum(0, keepdims=True))
    drawn = group_statistics(resample_sums(parts)[:, None]) if len(parts) > 1 else None
    return Overall(items, split, _estimates(exact, drawn, [items])[0])


def _compare(names: list[tuple[str, str]], tables: Array) -> list[Comparison]:
    compared = []
    for start in range(0, len(names), _PAIRS_AT_ONCE):
        parts = tables[:, start : start + _PAIRS_AT_ONCE].astype(float)
        totals = parts.sum(0)
        drawn = pair_statistics(resample_sums(parts)) if len(parts) > 1 else None
        figures = _estimates(pair_statistics(totals), drawn, totals.sum((1, 2)).tolist())
        # Pages that all lie in one topic give a bootstrap nothing to vary.
        varies = (parts.any((2, 3)).sum(0) > 1).tolist()
        for offset, ((yes, only_a), (only_b, no)) in enumerate(totals.astype(int).tolist()):
            found = figures[offset]
            if not varies[offset]:
                found = {name: each._replace(interval=None) for name, each in found.items()}
            compared.append(Comparison(*names[start + offset], yes, only_a, only_b, no, found))
    return compared


def _estimates(
    exact: dict[str, Array], drawn: dict[str, Array] | None, items: list[int]
) -> list[dict[str, Estimate]]:
    found: list[dict[str, Estimate]] = [{} for _count in items]
    for name, values in exact.items():
        spans = intervals(drawn[name]) if drawn else [None] * len(items)
        for figures, value, span, shared in zip(found, values.tolist(), spans, items, strict=True):
            figures[name] = (
                Estimate(None, None, _why(name, shared))
                if math.isnan(value)
                else Estimate(value, span)
            )
    return found


def _why(statistic: str, items: int) -> str:
    if not items:
        return _("no page has two votes")
    if statistic in ("overlap", "positive_agreement"):
        return _("nobody said yes")
    return _("all answers are the same")
