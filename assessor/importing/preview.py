"""How a file would be read, to show before anything is checked against the campaign."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from assessor.formats.qrels import read_qrels
from assessor.formats.runs import read_run
from assessor.formats.tables.cells import shown
from assessor.formats.tables.choosing import choose_roles, nearest_roles
from assessor.formats.tables.faults import ColumnsError, FaultsError, Roles
from assessor.formats.tables.layouts import JUDGMENTS, KINDS, RUNS, SKIP, TOPICS, Kind
from assessor.formats.tables.reading import read_table
from assessor.formats.tables.spans import Spans
from assessor.formats.tables.table import BLANKS, Table
from assessor.formats.targets import read_targets
from assessor.formats.topics import read_topics
from assessor.importing.grades import words_of
from assessor.support.errors import InputError, explain
from assessor.support.i18n import Note, _, plural
from assessor.tasks.task import Task

SHOWN_ROWS = 30
_MAX_COLUMNS, _SHOWN_CHARACTERS = 200, 300


@dataclass
class Preview:
    roles: Roles = ()
    header: tuple[str, ...] = ()
    rows: list[list[str]] = field(default_factory=list)
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    """This is why the file would be refused."""
    is_unsure: bool = False
    """The roles are only the likeliest reading, which the user has yet to confirm."""


def preview_file(
    path: Path, kind: str, roles: Roles = (), task: Task | None = None, language: str = ""
) -> Preview:
    """Read a file with the given roles, or else with its own. Other kinds than tables show none."""
    preview = Preview(roles)
    if kind not in KINDS:
        return preview
    try:
        table = read_table(path, KINDS[kind], language, roles)
        if not roles:
            _find_roles(preview, table, KINDS[kind])
        _add_rows(preview, table, KINDS[kind], is_given=bool(roles))
        given = roles or (preview.roles if preview.is_unsure else None)
        preview.summary, notes = _summarize(path, KINDS[kind], given, task, language)
        preview.notes = list(map(str, notes))
    except (InputError, OSError) as error:
        preview.problem, preview.is_unsure = _without_path(error), False
    return preview


def _find_roles(preview: Preview, table: Table, kind: Kind) -> None:
    try:
        preview.roles = choose_roles(table, kind)
    except ColumnsError as error:
        nearest = None if error.is_other_kind else nearest_roles(table, kind)
        preview.is_unsure = bool(error.choices) and not (nearest or error.is_other_kind)
        preview.roles = nearest or next(iter(error.choices), ())


def _add_rows(preview: Preview, table: Table, kind: Kind, is_given: bool) -> None:
    """Show the cells as they are read, and give a role to each column that the layout lacks."""
    first = table[:SHOWN_ROWS]
    width = min(max(len(table.header), int(first.widths.max())), _MAX_COLUMNS)
    spans = Spans(first, kind, preview.roles or (SKIP,) * width)
    if spans.surplus or not preview.roles:
        spans = Spans(first, kind, (SKIP,) * max(width, len(preview.roles)))
    elif table.delimiter != BLANKS and not is_given and "kind" in preview.roles[width:]:
        spans = Spans(first, kind, preview.roles[:width])
    count = len(spans.roles)
    preview.roles = (*preview.roles, *(SKIP,) * count)[:count]
    columns = [[shown(text, _SHOWN_CHARACTERS) for text in spans.texts(n)] for n in range(count)]
    preview.header, preview.rows = table.header, list(map(list, zip(*columns, strict=True)))


def _summarize(
    path: Path, kind: Kind, roles: Roles | None, task: Task | None, language: str
) -> tuple[str, list[Note]]:
    if kind is TOPICS:
        topics, notes = read_topics(path, roles, language)
        return _count_topics(len(topics)), notes
    if kind is RUNS:
        run = read_run(path, None, roles)
        count = sum(map(len, run.rankings.values()))
        results = plural("{count} result", "{count} results", count)
        return f"{_count_topics(len(run.rankings))} · {results}", run.notes
    if kind is JUDGMENTS:
        lines, notes = read_qrels(path, roles, words_of(task) if task else None)
        grades = [
            _("grade {grade}: {count}").format(grade=grade, count=f"{count:,}")
            for grade, count in sorted(Counter(line.grade for line in lines).items())
        ]
        return " · ".join([_count_topics(len({line.topic for line in lines})), *grades]), notes
    targets, notes = read_targets(path, roles)
    return _count_topics(len({target.topic for target in targets})), notes


def _count_topics(count: int) -> str:
    return plural("{count} topic", "{count} topics", count)


def _without_path(error: InputError | OSError) -> str:
    if not isinstance(error, InputError):
        return str(explain(error))
    faults = error.faults if isinstance(error, FaultsError) else [error]
    return "\n".join(
        _("Line {line}: {reason}").format(line=each.line, reason=each.reason)
        if each.line
        else each.reason
        for each in faults
    )
