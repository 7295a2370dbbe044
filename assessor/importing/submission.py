"""One checked run, on its way into a campaign."""

from dataclasses import dataclass, field
from pathlib import Path

from assessor.campaign.runs import Counts
from assessor.support.i18n import Note


@dataclass(eq=False)
class Submission:
    path: Path
    team: str
    name: str
    digest: str
    notes: list[Note]
    reordered_topics: int
    counts: Counts = field(default_factory=Counts)

    def findings(self) -> list[str]:
        return [*map(str, self.notes), *self.counts.notes()]
