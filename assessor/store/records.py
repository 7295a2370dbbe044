"""The rows of a campaign's tables, apart from its events."""

from msgspec import Struct


class TaskRow(Struct, frozen=True):
    name: str
    position: int
    definition: str
    """This is the task as JSON."""


class TopicRow(Struct, frozen=True):
    task: str
    id: str
    position: int
    wording: int = 1
    since: int = 1
    owner: str | None = None
    withdrawn: bool = False
    is_practice: bool = False


class WordingRow(Struct, frozen=True):
    task: str
    topic: str
    number: int
    title: str
    description: str
    narrative: str
    guidance: str


class TargetRow(Struct, frozen=True):
    task: str
    topic: str
    doc: str
    kind: str


class RunRow(Struct, frozen=True):
    id: int
    task: str
    team: str
    name: str
    digest: str
    notes: str
    """These are the findings of its import, as JSON."""
    revision: int = 1
    """This rises each time that the run is replaced."""
    reordered_topics: int = 0
    """In so many topics, trec_eval would order the submitted file otherwise than we do."""
    official: bool | None = None
    """With None, the order of submission decides."""
    withdrawn: bool = False


class RankedIdsRow(Struct, frozen=True):
    """Each import appends the ids that are new to a topic, one on each line, from index `start`."""

    task: str
    topic: str
    start: int
    submitted: str
    resolved: str | None
    """This is None where all ids are as submitted. An absent id is an empty line."""


class RankingRow(Struct, frozen=True):
    task: str
    topic: str
    run: int
    absent: int
    repeated: int
    respelled: int
    indexes: bytes
    """These are little-endian 32-bit indexes into the topic's ranked ids."""


class ResolvedIdRow(Struct, frozen=True):
    """What the collection said of an id, where that is more than "it is this URL"."""

    id: str
    resolved: str | None
    canonical: str
    url: str


class RawIdRow(Struct, frozen=True):
    """How an id was submitted, where that differs from its escaped form."""

    id: str
    raw: bytes


class SketchRow(Struct, frozen=True):
    """What it takes to compare a relevant page with others while the collection is away."""

    doc: str
    digest: str
    """This is empty for a page that has no content."""
    minhash: bytes
    leads_to: str
    """These are the pages that it forwards to or shows in its only frame, separated by blanks."""
    resembles: str
    """These are the look-alikes among the pages sketched before it, separated by blanks."""


class ChangedPageRow(Struct, frozen=True):
    """A page that someone judged with other content than the collection has now."""

    doc: str
    digest: str


class RoundRow(Struct, frozen=True):
    id: int
    task: str
    strategy: str
    size: int
    inputs: str
    """This is what the task held when the round was built, as JSON."""
    added: int
    at: str
    withdrawn: bool = False


class ContributionsRow(Struct, frozen=True):
    """What one round took from the runs for one topic."""

    task: str
    topic: str
    round: int
    runs: str
    docs: str
    """Both of these lists are separated by blanks."""
    bits: bytes
    """Each run has a bit for each document, the first one highest, padded to whole bytes."""

    def __post_init__(self) -> None:
        if len(self.bits) != (self.runs.count(" ") + 1) * (self.docs.count(" ") // 8 + 1):
            raise ValueError("The bits do not fit the runs and the documents.")


class PersonRow(Struct, frozen=True):
    name: str
    packs: int = 0
    pack_digest: str = ""
    """This identifies the work in their last pack."""
    handed_in: str | None = None
    withdrawn: bool = False
    has_left: bool = False


class AssignmentRow(Struct, frozen=True):
    task: str
    topic: str
    assessor: str
    doc: str
    reason: str
    cancelled: bool = False


class InputRow(Struct, frozen=True):
    path: bytes


class ReleaseRow(Struct, frozen=True):
    id: int
    at: str
    qrels: bytes
    """This is compressed JSON: for each task, the grade of each "topic id"."""
