"""What assessors are asked, on which scale they answer, and how runs are scored."""

import re
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from assessor.stats.measures import KEY_SITES, parse_measure
from assessor.support.errors import RefusedError, TaskError
from assessor.support.i18n import _

Grade: TypeAlias = int
"""An answer on a task's scale. It is also the digit that gives the answer at the desk."""

LOWEST_GRADE, HIGHEST_GRADE = 0, 9
MAX_RESULTS = 100_000
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_Line = Annotated[str, Meta(max_length=300)]


class Label(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    grade: Annotated[Grade, Meta(ge=LOWEST_GRADE, le=HIGHEST_GRADE)]
    name: _Line
    meaning: Annotated[str, Meta(max_length=2000)] = ""


class Task(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    title: _Line
    question: _Line
    instructions: Annotated[str, Meta(max_length=20_000)] = ""
    labels: tuple[Label, ...]
    relevant_from: Grade = 1
    reasons: tuple[_Line, ...] = ()
    """An assessor may give one of these with the lowest grade. They are numbered from 1."""
    results: Annotated[int, Meta(ge=1, le=MAX_RESULTS)] = 1000
    """A run's results past this many for a topic are dropped."""
    measures: tuple[str, ...]
    """The first is the official measure."""
    official_runs: Annotated[int, Meta(ge=0)] = 0
    """A team's runs past this many are unofficial. 0 sets no limit."""
    sites: bool = False
    """A relevant page is the entry to a site, and stands for the pages beneath it."""
    targets: bool = False
    """Each topic names one page, which is relevant under any of its URLs."""

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Task":
        """Build a checked task. A fault raises `TaskError`, which names the field."""
        try:
            task = msgspec.convert(fields, cls)
        except msgspec.ValidationError as error:
            reason, _at, place = str(error).partition(" - at `$.")
            named = re.search(r"field `(.+)`", reason)
            field = ".".join(filter(None, [place.rstrip("`"), named and named[1]]))
            raise TaskError(field, _validation_reason(reason)) from error
        task._check_texts()
        task._check_scale()
        return msgspec.structs.replace(
            task,
            labels=tuple(sorted(task.labels, key=lambda label: label.grade)),
            measures=task._checked_measures(),
        )

    @property
    def grades(self) -> list[Grade]:
        return [label.grade for label in self.labels]

    @property
    def top_grade(self) -> Grade:
        return self.labels[-1].grade

    @property
    def is_binary(self) -> bool:
        return len(self.labels) == 2

    @property
    def reason_keys(self) -> range:
        """These digits give the reasons at the desk. They end with the highest one."""
        return range(HIGHEST_GRADE + 1 - len(self.reasons), HIGHEST_GRADE + 1)

    @property
    def shown_measures(self) -> list[str]:
        """These are the task's measures, followed by those that help to read them."""
        extras = ["Success@1", "Success@5", "Success@10"] if self.targets else []
        extras.append("Judged@10")
        if self.sites:
            extras.append(KEY_SITES)
        return list(dict.fromkeys([*self.measures, *extras]))

    def is_relevant(self, answer: object) -> bool:
        """Tell whether an answer or a verdict is a grade at or above the threshold."""
        return isinstance(answer, Grade) and answer >= self.relevant_from

    def label_name(self, grade: Grade) -> str:
        return next((_(label.name) for label in self.labels if label.grade == grade), str(grade))

    def reason_name(self, reason: int) -> str:
        return _(self.reasons[reason - 1]) if 0 < reason <= len(self.reasons) else ""

    def find_grade(self, typed: str) -> Grade:
        """Find the grade for a digit or a label's name; on two labels, also for yes or no."""
        known = {"yes": self.top_grade, "no": LOWEST_GRADE} if self.is_binary else {}
        known |= {self.label_name(grade).casefold(): grade for grade in self.grades}
        known |= {label.name.casefold(): label.grade for label in self.labels}
        known |= {str(grade): grade for grade in self.grades}
        if typed.strip().casefold() not in known:
            scale = ", ".join(f"{grade} ({self.label_name(grade)})" for grade in self.grades)
            reason = _("“{answer}” is not on the task's scale: {scale}.")
            raise RefusedError(reason.format(answer=typed, scale=scale))
        return known[typed.strip().casefold()]

    def _check_texts(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise TaskError("name", _("Use up to 40 small letters, digits, “-” and “_”."))
        required = {
            "title": [self.title],
            "question": [self.question],
            "labels": [label.name for label in self.labels],
            "reasons": list(self.reasons),
        }
        for field, texts in required.items():
            if not all(map(str.strip, texts)):
                raise TaskError(field, _("A text is empty."))
            if len({text.strip().casefold() for text in texts}) < len(texts):
                raise TaskError(field, _("Two of them have the same name."))

    def _check_scale(self) -> None:
        grades = self.grades
        if len(grades) < 2 or len(set(grades)) < len(grades):
            raise TaskError("labels", _("Give two labels or more, each with a grade of its own."))
        if LOWEST_GRADE not in grades:
            raise TaskError("labels", _("The lowest grade must be 0."))
        if self.relevant_from == LOWEST_GRADE or self.relevant_from not in grades:
            raise TaskError("relevant_from", _("It must be the grade of a label, and above 0."))
        if self.reason_keys.start <= max(grades):
            raise TaskError("reasons", _("Each reason needs a digit key above the highest grade."))
        if self.sites and self.targets:
            raise TaskError("targets", _("A task has sites or targets, but not both."))

    def _checked_measures(self) -> tuple[str, ...]:
        if not self.measures:
            raise TaskError("measures", _("Name at least one measure."))
        try:
            measures = [parse_measure(name, max(self.grades)) for name in self.measures]
        except RefusedError as error:
            raise TaskError("measures", str(error)) from error
        return tuple(dict.fromkeys(map(str, measures)))


def _validation_reason(reason: str) -> str:
    if "missing required" in reason:
        return _("This field is required.")
    if "unknown field" in reason:
        return _("A task has no such field.")
    return _("The value is not allowed ({detail}).").format(detail=reason.replace("`", ""))
