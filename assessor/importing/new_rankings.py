"""The rankings of an import, gathered by topic. Their text gives way to numbers as it piles up."""

from collections import defaultdict

from assessor.campaign.rankings import Addition, Numbering, TopicRankings
from assessor.campaign.resolved_ids import Resolver
from assessor.campaign.runs import Counts
from assessor.importing.submission import Submission
from assessor.store.campaign_file import CampaignFile
from assessor.store.records import RankingRow
from assessor.support.i18n import _
from assessor.support.lines import Lines
from assessor.support.progress import Progress, track
from assessor.support.threads import work_ahead

_WAITING_BYTES = 256 * 2**20


class _Topic:
    def __init__(self, stored: TopicRankings) -> None:
        self.stored, self.numbering = stored, Numbering(stored.submitted_lines)
        self.submissions: list[Submission] = []
        self.waiting: list[Lines] = []

    def number_waiting(self) -> None:
        if self.waiting:
            self.numbering.add(self.waiting)
            self.waiting = []


class NewRankings:
    def __init__(self, file: CampaignFile, task: str) -> None:
        self._file, self._task = file, task
        self._with_ids = {topic for topic, _start, _checksum in file.ranked_id_chunks(task)}
        self._topics: dict[str, _Topic] = {}
        self._waiting_bytes = 0

    def add(self, submission: Submission, by_topic: dict[str, Lines]) -> None:
        for name, ids in by_topic.items():
            if name not in self._topics:
                read = TopicRankings if name in self._with_ids else TopicRankings.blank
                self._topics[name] = _Topic(read(self._file, self._task, name))
            self._topics[name].submissions.append(submission)
            self._topics[name].waiting.append(ids)
            self._waiting_bytes += len(ids.data)
        # Numbering goes through the known ids too, so it waits until the new ones outweigh them.
        known_bytes = sum(topic.numbering.size for topic in self._topics.values())
        if self._waiting_bytes > max(_WAITING_BYTES, known_bytes):
            self._number_waiting()

    def additions(
        self, resolver: Resolver, progress: Progress
    ) -> list[tuple[Addition, list[Submission]]]:
        """Return what each topic gains, and give each submission its counts."""
        self._number_waiting()
        additions, rows = [], defaultdict[Submission, list[RankingRow]](list)
        new_ids = (doc for topic in self._topics.values() for doc in topic.numbering.new.texts())
        with resolver.expecting(new_ids, progress):
            for name in track(list(self._topics), _("Checking the results"), progress):
                topic = self._topics.pop(name)
                addition = topic.stored.add_numbered(topic.numbering, resolver)
                additions.append((addition, topic.submissions))
                for each, row in zip(topic.submissions, addition.rankings, strict=True):
                    rows[each].append(row)
        for each, its_rows in rows.items():
            each.counts = Counts.of(its_rows)
        return additions

    def _number_waiting(self) -> None:
        for outcome in work_ahead(_Topic.number_waiting, self._topics.values()):
            outcome.result()
        self._waiting_bytes = 0
