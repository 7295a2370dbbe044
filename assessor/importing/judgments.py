"""Importing qrels as one person's, or one model's, judgments."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.campaign.resolved_ids import ResolvedIds, Resolver
from assessor.formats.qrels import QrelsLine, Words, read_qrels
from assessor.formats.raw_ids import raw_ids_among
from assessor.formats.tables.faults import Faults
from assessor.importing.remembering import remember
from assessor.importing.topic_matching import TopicMatcher
from assessor.judging.events import Basis, Event, Role, current_events, new_id, now
from assessor.support.errors import InputError, RefusedError, WouldChangeError
from assessor.support.i18n import _, plural
from assessor.support.progress import Progress, track
from assessor.tasks.files import presets
from assessor.tasks.task import LOWEST_GRADE, Grade, Task


@dataclass
class JudgmentImport:
    """What a file would change, to look at before `store`."""

    campaign: BaseCampaign
    path: Path
    assessor: str
    resolver: Resolver
    notes: list[str]
    raw_ids: list[bytes]
    new: list[Event] = field(default_factory=list)
    changed: list[Event] = field(default_factory=list)
    renewed: list[Event] = field(default_factory=list)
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
        events = self.new + self.changed + (self.renewed if replace else [])
        # In the order of the table's key, a million rows are stored several times faster.
        events.sort(key=lambda event: (event.topic, event.answer, event.doc))
        with self.campaign.file.transaction():
            self.campaign.people.enrol(self.assessor)
            self.campaign.file.events.add(events)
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
    scale, scale_notes = _onto_scale(path, lines, task, relevant_from)
    resolver, docs = Resolver(campaign.collection), {line.id for line in lines}
    ids = {
        doc: resolver.resolve(doc, keep=True)
        for doc in track(docs, _("Finding the pages"), progress)
    }
    notes = [*map(str, file_notes + matched.notes), *scale_notes]
    name, raw_ids = campaign.people.spell(assessor), raw_ids_among(line.raw_id for line in lines)
    _check_name(campaign, name, model)
    review = JudgmentImport(campaign, path, name, resolver, notes, raw_ids)
    if name in campaign.people.names(withdrawn=True):
        notes.append(_("The votes of {name} are withdrawn. Restore them first.").format(name=name))
    if absent := sum(not found for found in ids.values()):
        notes.append(
            plural(
                "The collection lacks {count} judged page.",
                "The collection lacks {count} judged pages.",
                absent,
            )
        )

    topics = {topic.id: topic for topic in campaign.topics.all(task.name, withdrawn=None)}
    resolved, role, at = ResolvedIds(campaign.file), Role.MODEL if model else Role.VOTE, now()
    for topic, graded in _by_topic(path, lines, matched.topics, ids).items():
        wording, since = (topics[topic].wording, topics[topic].since) if topic in topics else (1, 1)
        key = {"task": task.name, "topic": topic, "assessor": review.assessor, "role": role}
        earlier = defaultdict(list)
        for event in current_events(campaign.file.events.select(**key)):
            earlier[resolved.id(event.doc)].append(event)
        for doc, line in graded.items():
            grade, before = scale[line.grade], earlier.get(doc, [])
            event = Event(
                task.name,
                topic,
                review.assessor,
                role,
                wording,
                Basis.IMPORTED,
                "",
                grade,
                line.id,
                new_id(),
                " ".join(old.id for old in before),
                at=at,
            )
            grades = {old.answer for old in before if isinstance(old.answer, Grade)}
            if grades != {grade}:
                (review.changed if grades else review.new).append(event)
            elif all(old.wording < since for old in before):
                review.renewed.append(event)
            else:
                review.unchanged += 1
    if review.renewed:
        notes.append(
            plural(
                "{count} answer predates a substantive rewording, and counts only if replaced.",
                "{count} answers predate a substantive rewording, and count only if replaced.",
                len(review.renewed),
            )
        )
    return review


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


def words_of(task: Task, relevant_from: int | None = None) -> Words:
    """Return the grades that “yes”, “no” and the names of a task's labels stand for."""
    # On two labels, a file's grades are cut at a threshold afterwards.
    yes = max(relevant_from or 1, 1) if task.is_binary else task.relevant_from
    labels = {
        name: yes if task.is_binary and label.grade else label.grade
        for label in task.labels
        for name in (label.name, task.label_name(label.grade))
    }
    return Words(yes, LOWEST_GRADE, labels)


def _onto_scale(
    path: Path, lines: list[QrelsLine], task: Task, relevant_from: int | None
) -> tuple[dict[int, Grade], list[str]]:
    """Return the task's grade for each grade in a file, and a note if they are reduced."""
    given = sorted({line.grade for line in lines})
    if task.is_binary:
        threshold = 1 if relevant_from is None else max(relevant_from, 0)
        scale = {grade: task.top_grade if grade >= threshold else LOWEST_GRADE for grade in given}
        if {max(grade, LOWEST_GRADE) for grade in given} <= set(task.grades):
            return scale, []
        note = _(
            "The grades {grades} were reduced to two labels: those from {threshold} up are"
            " “{label}”. To keep them, use the preset “{preset}”, or a task of your own."
        )
        preset = next(name for name, each in presets().items() if not each.is_binary)
        grades, label = ", ".join(map(str, given)), task.label_name(task.top_grade)
        return scale, [note.format(grades=grades, threshold=threshold, label=label, preset=preset)]
    if relevant_from not in (None, task.relevant_from):
        reason = _("The task “{task}” keeps grades as they are, and has its own threshold.")
        raise RefusedError(reason.format(task=task.name))
    scale = {grade: max(grade, LOWEST_GRADE) for grade in given}
    off_scale, faults = {grade for grade in given if scale[grade] not in task.grades}, Faults(path)
    for line in (line for line in lines if line.grade in off_scale):
        reason = _("The grade {grade} is not on the task's scale: {scale}.")
        grades = ", ".join(map(str, task.grades))
        faults.add(line.line, reason.format(grade=line.grade, scale=grades))
    faults.refuse_if_any()
    return scale, []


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
