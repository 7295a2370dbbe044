"""Importing qrels as one person's, or one model's, judgments."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from assessor.campaign.base import BaseCampaign
from assessor.campaign.resolved_ids import Resolver
from assessor.formats.qrels import QrelsLine, read_qrels
from assessor.formats.raw_ids import raw_ids_among
from assessor.formats.tables.faults import Faults
from assessor.importing.grades import onto_scale, words_of
from assessor.importing.remembering import remember
from assessor.importing.topic_matching import TopicMatcher
from assessor.judging.events import Basis, Event, Role, current_events, new_ids, now
from assessor.support.errors import InputError, RefusedError, WouldChangeError
from assessor.support.i18n import _, plural
from assessor.support.progress import Progress
from assessor.tasks.task import LOWEST_GRADE, Grade, Task


class ImportedAnswer(Struct, frozen=True, gc=False):
    """These are the fields in which the events of one import differ."""

    topic: str
    wording: int
    answer: Grade
    doc: str
    supersedes: str


@dataclass
class JudgmentImport:
    """What a file would change, to look at before `store`."""

    campaign: BaseCampaign
    path: Path
    task: str
    assessor: str
    role: Role
    resolver: Resolver
    notes: list[str]
    raw_ids: list[bytes]
    new: list[ImportedAnswer] = field(default_factory=list)
    changed: list[ImportedAnswer] = field(default_factory=list)
    renewed: list[ImportedAnswer] = field(default_factory=list)
    """These repeat answers that were given before a substantive rewording."""
    unchanged: int = 0

    def counts(self) -> dict[str, int]:
        unchanged = self.unchanged + len(self.renewed)
        return {"new": len(self.new), "changed": len(self.changed), "unchanged": unchanged}

    def summary(self) -> str:
        new, changed, unchanged = self.counts().values()
        sentences = (
            plural("{count} answer is new.", "{count} answers are new.", new),
            plural("{count} is changed.", "{count} are changed.", changed),
            plural("{count} is unchanged.", "{count} are unchanged.", unchanged),
        )
        return " ".join(compress(sentences, (True, changed, unchanged)))

    def change_warning(self) -> str:
        return plural(
            "{file} would change {count} answer of {name}.",
            "{file} would change {count} answers of {name}.",
            len(self.changed),
            file=self.path,
            name=self.assessor,
        )

    def store(self, replace: bool = False) -> None:
        if self.changed and not replace:
            raise WouldChangeError(self.change_warning())
        answers = self.new + self.changed + (self.renewed if replace else [])
        # In the order of the table's key, a million rows are stored several times faster.
        for key in ("doc", "answer", "topic"):
            answers.sort(key=attrgetter(key))
        fields = ImportedAnswer.__struct_fields__
        columns = {name: list(map(attrgetter(name), answers)) for name in fields}
        template = Event(
            task=self.task,
            topic="-",
            assessor=self.assessor,
            role=self.role,
            wording=1,
            basis=Basis.IMPORTED,
            parent="",
            answer=LOWEST_GRADE,
            doc="-",
            id="-",
            at=now(),
        )
        with self.campaign.file.transaction():
            self.campaign.people.enrol(self.assessor)
            self.campaign.file.events.add_alike(template, id=new_ids(len(answers)), **columns)
            self.resolver.store(self.campaign.file)
            remember(self.campaign, [self.path], self.raw_ids)
        self.campaign.comparisons.prepare()


def review_judgments(
    campaign: BaseCampaign,
    path: Path,
    task: Task,
    assessor: str,
    relevant_from: int | None,
    model: bool,
    columns: Sequence[str] | None,
    progress: Progress,
) -> JudgmentImport:
    lines, file_notes = read_qrels(path, columns, words_of(task, relevant_from))
    if not lines:
        raise InputError(path, _("The file holds no judgment."))
    matched = TopicMatcher(campaign, task.name).match(path, (line.topic for line in lines))
    scale, scale_notes = onto_scale(path, lines, task, relevant_from)
    resolver, docs = Resolver(campaign.collection), list(dict.fromkeys(line.id for line in lines))
    ids = dict(zip(docs, resolver.resolve_all(docs, progress, keep=True), strict=True))
    notes = [*map(str, file_notes + matched.notes), *scale_notes]
    name, raw_ids = campaign.people.spell(assessor), raw_ids_among(line.raw_id for line in lines)
    _check_name(campaign, name, model)
    role = Role.MODEL if model else Role.VOTE
    review = JudgmentImport(campaign, path, task.name, name, role, resolver, notes, raw_ids)
    try:
        campaign.people.spell_active(name)
    except RefusedError as withdrawn:  # the votes are stored all the same
        notes.append(str(withdrawn))
    if absent := sum(not found for found in ids.values()):
        notes.append(
            plural(
                "The collection lacks {count} judged page.",
                "The collection lacks {count} judged pages.",
                absent,
            )
        )
    _compare_with_stored(review, _by_topic(path, lines, matched.topics, ids), scale)
    if review.renewed:
        notes.append(
            plural(
                "{count} answer predates a substantive rewording, and counts only if replaced.",
                "{count} answers predate a substantive rewording, and count only if replaced.",
                len(review.renewed),
            )
        )
    return review


def _compare_with_stored(
    review: JudgmentImport, by_topic: dict[str, dict[str, QrelsLine]], scale: dict[int, Grade]
) -> None:
    file, resolved = review.campaign.file, review.campaign.resolved_ids()
    topics = {topic.id: topic for topic in review.campaign.topics.all(review.task, withdrawn=None)}
    key = {"task": review.task, "assessor": review.assessor, "role": review.role}
    for topic, graded in by_topic.items():
        wording, since = (topics[topic].wording, topics[topic].since) if topic in topics else (1, 1)
        earlier = defaultdict(list)
        for event in current_events(file.events.select(topic=topic, **key)):
            earlier[resolved.id(event.doc)].append(event)
        for doc, line in graded.items():
            grade, before = scale[line.grade], earlier.get(doc)
            if not before:
                review.new.append(ImportedAnswer(topic, wording, grade, line.id, ""))
                continue
            answer = ImportedAnswer(topic, wording, grade, line.id, " ".join(e.id for e in before))
            grades = {old.answer for old in before if isinstance(old.answer, Grade)}
            if grades != {grade}:
                (review.changed if grades else review.new).append(answer)
            elif all(old.wording < since for old in before):
                review.renewed.append(answer)
            else:
                review.unchanged += 1


def _check_name(campaign: BaseCampaign, name: str, model: bool) -> None:
    """A slip must not let a model's labels count, nor seem to stop them from counting."""
    if name not in campaign.people.names(withdrawn=None):
        return
    if campaign.file.events.select(assessor=name, role=Role.VOTE if model else Role.MODEL):
        reason = (
            _("“{name}” is a person, whose votes count until withdrawn. Name the model otherwise.")
            if model
            else _("“{name}” is a model. Import its labels as a model's, or give another name.")
        )
        raise RefusedError(reason.format(name=name))


def _by_topic(
    path: Path, lines: list[QrelsLine], topics: dict[str, str], ids: dict[str, str]
) -> dict[str, dict[str, QrelsLine]]:
    found: dict[str, dict[str, QrelsLine]] = defaultdict(dict)
    faults = Faults(path)
    for line in lines:
        first = found[topics[line.topic]].setdefault(ids[line.id] or line.id, line)
        if first.grade != line.grade:
            reason = _("Line {line} gives this page another grade.").format(line=first.line)
            faults.add(line.line, reason)
    faults.refuse_if_any()
    return found
