"""Importing qrels as one person's, or one model's, judgments."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.campaign.people import enrol, known_name
from assessor.campaign.register import Register, Resolver
from assessor.campaign.topics import list_topics, match_topics
from assessor.formats.qrels import Grade, read_qrels
from assessor.judging.events import Answer, Basis, Event, Role, new_id, now, unsuperseded
from assessor.support.errors import InputError, WouldChangeError
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track


@dataclass
class JudgmentImport:
    """What a file would change, to look at before `store`."""

    path: Path
    assessor: str
    resolver: Resolver
    notes: list[str]
    new: list[Event] = field(default_factory=list)
    changed: list[Event] = field(default_factory=list)
    renewed: list[Event] = field(default_factory=list)
    """The same answers as were given before a substantive rewording."""
    unchanged: int = 0

    def store(self, campaign: Campaign, replace: bool = False) -> None:
        if self.changed and not replace:
            reason = _(
                "{file} would change answers of {name}: {count}. Say --replace to allow that."
            )
            raise WouldChangeError(
                reason.format(file=self.path, name=self.assessor, count=len(self.changed))
            )
        with campaign.db.atomic():
            enrol(campaign, self.assessor)
            campaign.log.add(sorted(self.new + self.changed + (self.renewed if replace else [])))
            self.resolver.store(campaign)
            campaign.remember_inputs([self.path])


def review_judgments(
    campaign: Campaign,
    path: Path,
    task: str,
    assessor: str,
    relevant_from: int = 1,
    model: bool = False,
    progress: Progress = silent,
) -> JudgmentImport:
    grades, notes = read_qrels(path)
    if not grades:
        raise InputError(path, _("The file holds no judgment."))
    matched = match_topics(campaign, task, path, (grade.topic for grade in grades))
    resolver = Resolver(campaign.collection)
    docs = {grade.id for grade in grades}
    ids = {
        doc: resolver.resolve(doc, keep=True)
        for doc in track(docs, _("Finding the pages"), progress)
    }
    review = JudgmentImport(path, known_name(campaign, assessor), resolver, notes + matched.notes)
    if absent := sum(not found for found in ids.values()):
        review.notes.append(
            _("Judged pages that the collection lacks: {count}.").format(count=absent)
        )

    topics = {topic.id: topic for topic in list_topics(campaign, task, withdrawn=None)}
    register, role, at = Register(campaign), Role.MODEL if model else Role.VOTE, now()
    for topic, graded in _by_topic(path, grades, matched.topics, ids).items():
        wording, since = (topics[topic].wording, topics[topic].since) if topic in topics else (1, 1)
        earlier = defaultdict(list)
        for event in unsuperseded(campaign.log.of_work(task, topic, review.assessor, role)):
            if event.role == role:
                earlier[register.id(event.doc)].append(event)
        for doc, grade in graded.items():
            answer = Answer.YES if grade.grade >= max(relevant_from, 0) else Answer.NO
            before = earlier.get(doc, [])
            supersedes = " ".join(old.id for old in before)
            event = Event(
                task,
                topic,
                review.assessor,
                role,
                wording,
                Basis.IMPORTED,
                "",
                answer,
                grade.id,
                new_id(),
                supersedes,
                at=at,
            )
            answers = {old.answer for old in before} & {Answer.YES, Answer.NO}
            if answers != {answer}:
                (review.changed if answers else review.new).append(event)
            elif all(old.wording < since for old in before):
                review.renewed.append(event)
            else:
                review.unchanged += 1
    if review.renewed:
        note = _(
            "Answers given before a substantive rewording, which count again only if replaced:"
            " {count}."
        )
        review.notes.append(note.format(count=len(review.renewed)))
    return review


def _by_topic(
    path: Path, grades: list[Grade], topics: dict[str, str], ids: dict[str, str]
) -> dict[str, dict[str, Grade]]:
    found: dict[str, dict[str, Grade]] = defaultdict(dict)
    for grade in grades:
        first = found[topics[grade.topic]].setdefault(ids[grade.id] or grade.id, grade)
        if first.grade != grade.grade:
            reason = _("Line {line} gives this page another grade.").format(line=first.line)
            raise InputError(path, reason, grade.line)
    return found
