"""How the grades in a file become those of a task."""

from pathlib import Path

from assessor.formats.qrels import QrelsLine, Words
from assessor.formats.tables.faults import Faults
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.tasks.files import presets
from assessor.tasks.task import LOWEST_GRADE, Grade, Task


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


def onto_scale(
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
