"""Pooling strategies. Each takes one topic's rankings, and gives each run's contribution.

To add one, write a function of `(Candidates, size)` and list it in `STRATEGIES`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass

RBP_PERSISTENCE = 0.8


@dataclass(frozen=True)
class Candidates:
    rankings: Sequence[Sequence[str]]
    """One for each run, in order of name. "" holds the place of a page that cannot be pooled."""
    teams: Sequence[str]
    pooled: Set[str]
    relevant: Mapping[str, bool]
    """The verdicts so far."""


Strategy = Callable[[Candidates, int], list[set[str]]]


def depth(candidates: Candidates, size: int) -> list[set[str]]:
    return [set(filter(None, ranking[:size])) for ranking in candidates.rankings]


def rbp(candidates: Candidates, size: int) -> list[set[str]]:
    """The heaviest unpooled pages; equal weights go by id."""
    runs_of_team = Counter(candidates.teams)
    weights: dict[str, float] = defaultdict(float)
    for ranking, team in zip(candidates.rankings, candidates.teams, strict=True):
        weight, seen = (1 - RBP_PERSISTENCE) / runs_of_team[team], set()
        for page in ranking:
            if page and page not in seen and page not in candidates.pooled:
                seen.add(page)
                weights[page] += weight
            weight *= RBP_PERSISTENCE
    chosen = set(sorted(weights, key=lambda page: (-weights[page], page))[:size])
    return [chosen.intersection(ranking) for ranking in candidates.rankings]


def maxmean(candidates: Candidates, size: int) -> list[set[str]]:
    """Draw page by page from the run with the best record so far.

    A drawn page counts as judged and not relevant until its verdict is in, which spreads a
    batch over the promising runs. Ties go to the run drawn least deep, then to the first by name.
    """
    rankings = candidates.rankings
    taken = set(candidates.pooled) | candidates.relevant.keys()
    reached, judged, relevant = ([0] * len(rankings) for _ in range(3))
    chosen: set[str] = set()
    while True:
        for run, ranking in enumerate(rankings):
            while reached[run] < len(ranking):
                page = ranking[reached[run]]
                if page:
                    if page not in taken:
                        break
                    judged[run] += 1
                    relevant[run] += candidates.relevant.get(page, False)
                reached[run] += 1
        unfinished = [run for run, ranking in enumerate(rankings) if reached[run] < len(ranking)]
        if len(chosen) == size or not unfinished:
            break
        best = max(unfinished, key=lambda r: ((1 + relevant[r]) / (2 + judged[r]), -reached[r]))
        drawn = rankings[best][reached[best]]
        chosen.add(drawn)
        taken.add(drawn)
    return [chosen.intersection(r[:end]) for r, end in zip(rankings, reached, strict=True)]


STRATEGIES: dict[str, Strategy] = {"depth": depth, "rbp": rbp, "maxmean": maxmean}
