"""Made-up topics, and runs that overlap as submitted ones do."""

from typing import NamedTuple

import numpy as np

from assessor.pages.urls import escape
from tests.benchmarks.timing import assessor
from tests.benchmarks.web import HOME, HOME_COPY, HOME_NEAR_COPY

TREC = b"%(topic)d Q0 %(url)b %(rank)d %(score).3f %(run)b\n"
FOUR_COLUMNS = b"%(topic)d %(rank)d %(score).3f %(url)b\n"
RUNS_PER_TEAM = 5
_RESULTS = {"td": 1000, "nav": 50}
_CANDIDATES_PER_RESULT = 12


class Query(NamedTuple):
    urls: list[bytes]
    """All that any run might retrieve. For navigation, the first is the target."""
    merit: np.ndarray
    relevant: set[str]


class Track:
    """One task's topics, numbered from 1, with their true answers."""

    def __init__(self, seed, web, task, topics):
        self.web, self.task = web, task
        self.random = np.random.default_rng([seed, _RESULTS[task]])
        self.queries = {topic: self._query() for topic in range(1, topics + 1)}

    def _query(self):
        web, random = self.web, self.random
        count = _RESULTS[self.task] * _CANDIDATES_PER_RESULT
        # Results cluster: a site brings a dozen pages, mostly from near its top.
        sites = random.choice(random.integers(web.sites, size=count // 12), count)
        starts = np.array(web.starts)
        places = np.diff(starts)[sites] * random.random(count) ** 2
        homes = [web.starts[sites[0]] + place for place in (HOME, HOME_COPY, HOME_NEAR_COPY)]
        numbers = dict.fromkeys(homes + (starts[sites] + places.astype(int)).tolist())
        urls, merit = list(map(web.url, numbers)), random.normal(size=len(numbers))
        merit[:3] = 3.5, 2, 2
        chosen = np.flatnonzero(merit + random.normal(size=len(urls)) > 3.8).tolist()
        relevant = range(3) if self.task == "nav" else chosen
        return Query(urls, merit, {escape(urls[place]) for place in relevant})

    def is_relevant(self, topic, doc):
        return doc in self.queries[int(topic)].relevant

    def write_topics(self, path):
        titles = (f"{t}\t{self.web.text(t, 4).decode('gbk')}\n" for t in self.queries)
        path.write_text("".join(titles), "utf-8")
        return path

    def write_targets(self, path):
        path.write_bytes(b"".join(b"%d %b\n" % (t, q.urls[0]) for t, q in self.queries.items()))
        return path

    def write_runs(self, folder, teams, layout):
        """Gives a folder for each team. A team's runs are more alike than two teams' are."""
        folders = [folder / f"team{number:02}" for number in range(teams)]
        for team in folders:
            team.mkdir(parents=True)
            spread = self.random.uniform(0.5, 1.5)
            views = [self.random.normal(query.merit, spread) for query in self.queries.values()]
            for number in range(RUNS_PER_TEAM):
                name = f"{team.name}-{number}"
                (team / f"{name}.txt").write_bytes(b"".join(self._lines(name, views, layout)))
        return folders

    def _lines(self, name, views, layout):
        run = name.encode()
        for (topic, query), view in zip(self.queries.items(), views, strict=True):
            # At three decimals, about one score in twenty ties with the next.
            scores = self.random.normal(view, 0.5) * 20
            best = np.argsort(-scores)[: _RESULTS[self.task]]
            for rank, (place, score) in enumerate(
                zip(best.tolist(), scores[best].tolist(), strict=True), 1
            ):
                url = query.urls[place]
                yield layout % {
                    b"topic": topic,
                    b"url": url,
                    b"rank": rank,
                    b"score": score,
                    b"run": run,
                }

    def start_campaign(self, path, task="adhoc"):
        """Start a campaign with these topics. Like our peers, its task knows nothing of sites."""
        assessor("new", path)
        topics = self.write_topics(path.with_suffix(".topics"))
        assessor("import", "topics", path, topics, "--task", task)
        return path
