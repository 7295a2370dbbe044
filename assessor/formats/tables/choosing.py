"""Giving a table's columns their roles: as its header or one known layout says, or not at all."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from statistics import median_high

import numpy as np

from assessor.formats.tables.cells import plain
from assessor.formats.tables.faults import ColumnsError, Roles
from assessor.formats.tables.layouts import JUDGMENTS, KINDS, RUNS, SKIP, Kind, Layout
from assessor.formats.tables.shapes import SHAPES, count_doubts, mostly
from assessor.formats.tables.spans import LOOSE_DELIMITERS, OPTIONAL, Spans
from assessor.formats.tables.table import BLANKS, Table
from assessor.support.i18n import N_, _

MAX_CHOICES = 6
_SAMPLED_ROWS = 32
_MAX_TRIALS, _MAX_COLUMNS = 200, 40
_LOOKS_LIKE = {
    "runs": N_("This looks like a run."),
    "judgments": N_("This looks like qrels."),
    "targets": N_("This looks like targets."),
}


class Fit:
    """How well the first and last rows of a table fit one layout."""

    def __init__(self, table: Table, kind: Kind, layout: Layout) -> None:
        self.layout, self.roles = layout, kind.roles_of(layout)
        self._spans = spans = Spans(_sample(table), kind, self.roles)
        sketch, columns = table.buffer.sketch, range(len(self.roles))
        self._texts = [[plain(sketch(cell)) for cell in spans.cells(n)] for n in columns]
        tests = zip(layout.shapes, self._texts, strict=True)
        cells = np.array([[bool(SHAPES[shape](cell)) for cell in texts] for shape, texts in tests])
        cells &= ~(spans.is_short & (np.arange(len(cells))[:, None] >= spans.table.widths))
        rows = cells.all(axis=0) & ~spans.is_short
        rows[list(spans.surplus)] = False
        if kind.holds_prose and table.delimiter != "\t":
            rows &= spans.table.widths >= len(self.roles)
        self._rows = rows
        self.share = float(rows.mean())
        self.closeness = (self.share, int((spans.table.widths == len(self.roles))[rows].sum()))
        self.nearness = float(cells.mean()) + ("Q0" in layout.shapes and bool(cells[1].any()))

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether every row fits, and `Q0` or URLs leave no room for another layout."""
        if self.share < 1 or not (self.layout.is_standard or "Q0" in self.layout.shapes):
            return False
        has_urls = all("://" in text for text in self._texts[self.roles.index("id")])
        return ("Q0" in self.layout.shapes or has_urls) and not self.doubts

    @cached_property
    def doubts(self) -> int:
        rows = np.flatnonzero(self._rows).tolist()
        named = zip(self.layout.shapes, self._texts, strict=True)
        columns = {shape: [texts[row] for row in rows] for shape, texts in named}
        # A URL may hold a blank or a comma, but not every URL of a file.
        spans = self._spans
        all_stretch = len(rows) > 2 and not spans.kind.holds_prose and spans.shifts.all()
        return count_doubts(columns, self.layout.is_standard) + int(all_stretch)


def _sample(table: Table) -> Table:
    if len(table) <= _SAMPLED_ROWS:
        return table
    extremes = [table.widths.argmin(), table.widths.argmax()]
    rows = {*range(_SAMPLED_ROWS - 8), *range(len(table))[-8:], *extremes}
    return table[np.array(sorted(rows))]


def choose_roles(table: Table, kind: Kind) -> Roles:
    """Return the one way to read a table, or raise `ColumnsError` with the likely ones."""
    named = kind.columns_named(table.header)
    roles = _named_roles(table, named)
    if kind.is_complete(roles) and all(len(columns) == 1 for columns in named.values()):
        for other in (RUNS, JUDGMENTS):
            rival = other.columns_named(table.header)
            if other.is_complete(list(rival)) and len(rival) > len(named):
                raise ColumnsError(table.path, _(_LOOKS_LIKE[other.name]), [roles], True)
        return roles
    if certain := _certain_roles(table, kind):
        return certain
    choices = likely_roles(table, kind)
    if table.header:
        if not choices and kind is JUDGMENTS and {"topic", "id"} <= set(roles):
            choices = [roles]
        reason = _("The header does not say which column is which: {header}")
        raise ColumnsError(table.path, reason.format(header=", ".join(table.header)), choices)
    for other in KINDS.values():
        if other is not kind and not other.holds_prose and _is_clearly(table, other):
            # Whole numbers could be anything, so there the user may know better.
            is_plain = any(re.fullmatch(r"Q0|-?\d+\.\d+", cell) for cell in table.row(0)[1:])
            choices = [] if is_plain and kind is not RUNS else choices
            raise ColumnsError(table.path, _(_LOOKS_LIKE[other.name]), choices, True)
    reason = (
        _("The columns can be read in more than one way.")
        if len(choices) > 1
        else _("The columns fit no layout that is known for certain.")
    )
    raise ColumnsError(table.path, reason, choices)


def _is_clearly(table: Table, kind: Kind) -> bool:
    roles = _certain_roles(table, kind)
    return bool(roles) and not (roles == ("topic", "id", "kind") and _is_numeric(table))


def _is_numeric(table: Table) -> bool:
    return all(SHAPES["score"](cell) for cell in table.row(0)[1:])


def given_roles(table: Table, kind: Kind, columns: Sequence[str]) -> Roles:
    """Check the roles that the user gave. A header's name for a role will do."""
    roles = tuple(
        name if name in (SKIP, *kind.roles) else kind.role_named(name) or name
        for name in (column.strip().lower() or SKIP for column in columns)
    )
    used = [role for role in roles if role != SKIP]
    needed = ["title"] if kind.holds_prose and "description" not in used else []
    needed += [] if kind.holds_prose else ["topic", "id"]
    if unknown := [role for role in used if role not in kind.roles]:
        reason = _("“{role}” is no role. The roles are: {roles}")
        reason = reason.format(role=unknown[0], roles=", ".join(kind.roles))
    elif twice := [role for role in used if used.count(role) > 1]:
        reason = _("Two columns have the role “{role}”.").format(role=twice[0])
    elif missing := [role for role in needed if role not in used]:
        reason = _("No column has the role “{role}”.").format(role=missing[0])
    elif table.header and table.delimiter != BLANKS and len(roles) != len(table.header):
        reason = _("The file has {count} columns, and roles were given for {given}.")
        reason = reason.format(count=len(table.header), given=len(roles))
    else:
        return roles
    raise ColumnsError(table.path, reason, likely_roles(table, kind))


def nearest_roles(table: Table, kind: Kind) -> Roles | None:
    """Return the known layout whose faults are worth telling, where none fits the table."""
    fits = list(_fits(table, kind))
    if table.header or any(fit.share == 1 for fit in fits):
        return None
    fits = [fit for fit in fits if fit.layout.is_certain]
    nearest = max(fits, key=lambda fit: (fit.nearness, fit.share), default=None)
    return nearest.roles if nearest and nearest.nearness > 0.5 else None


def likely_roles(table: Table, kind: Kind) -> list[Roles]:
    """Return the readings that fit nearly every row, the least doubtful first."""
    fits = [fit for fit in _fits(table, kind) if fit.share >= 0.5]
    trials = (Fit(table, kind, layout) for layout in islice(_any_order(table, kind), _MAX_TRIALS))
    fits += [fit for fit in trials if fit.share > 0.9]
    fits.sort(key=lambda fit: (fit.doubts, -fit.share, fit.roles.count(SKIP)))
    sound = [fit for fit in fits if not fit.doubts] or fits
    return list(dict.fromkeys(fit.roles for fit in sound))[:MAX_CHOICES]


def _names(table: Table, kind: Kind) -> dict[str, list[int]]:
    """Return the columns that the header names. A rank is never anything else."""
    ranks = RUNS.columns_named(table.header).get("rank", [])
    return kind.columns_named(table.header) | ({} if kind is RUNS else {SKIP: ranks})


def _named_roles(table: Table, named: dict[str, list[int]]) -> Roles:
    role_of = {columns[0]: role for role, columns in named.items()}
    return tuple(role_of.get(column, SKIP) for column in range(len(table.header)))


def _certain_roles(table: Table, kind: Kind) -> Roles | None:
    fits, widths = [], _sample(table).widths.tolist()
    for fit in _fits(table, kind, median_high(widths)):
        if fit.is_beyond_doubt:
            return fit.roles  # the usual case, in which no other layout needs trying
        fits.append(fit)
    closest = max((fit.closeness for fit in fits), default=(0, 0))
    has_other_names = bool(table.header) and not kind.holds_prose
    sound = {
        fit.roles: fit.layout.is_certain and (fit.layout.is_standard or not has_other_names)
        for fit in fits
        if fit.share >= 0.5 and fit.closeness == closest and not fit.doubts
    }
    # Any text fits any role, so under unknown names only a pair of columns is beyond doubt.
    is_unnamed_prose = kind.holds_prose and len(table.header) > 2
    return next(iter(sound)) if list(sound.values()) == [True] and not is_unnamed_prose else None


def _fits(table: Table, kind: Kind, usual_width: int = _MAX_COLUMNS) -> Iterator[Fit]:
    """Try each known layout that agrees with the header, as far as that goes."""
    named = _names(table, kind)
    for layout in kind.layouts:
        roles = kind.roles_of(layout)
        if table.header and len(table.header) not in (len(roles), len(roles) - ("kind" in roles)):
            continue
        if len(roles) - len(OPTIONAL.intersection(roles)) > usual_width:
            continue
        if any(roles[n] != role for role, columns in named.items() for n in columns):
            continue
        # Between blanks or colons, nothing shows where a title ends.
        is_loose = kind.holds_prose and table.delimiter in LOOSE_DELIMITERS
        most = 2 if table.delimiter == BLANKS else 3
        if not is_loose or (roles[-1] == "title" and len(roles) <= most):
            yield Fit(table, kind, layout)


def _any_order(table: Table, kind: Kind) -> Iterator[Layout]:
    """Yield the layouts that put each role in a column of its shape, or of its name."""
    if kind.holds_prose and table.delimiter == BLANKS:
        return
    sample, named = _sample(table), _names(table, kind)
    width = len(table.header) or int(np.bincount(table.widths).argmax())
    if width > _MAX_COLUMNS:
        return
    taken = {column for columns in named.values() for column in columns}
    free = {n: list(map(plain, sample.texts(n))) for n in range(width) if n not in taken}

    def places(role: str) -> list[int]:
        shape = SHAPES["topic" if kind.holds_prose and role == "id" else role]
        found = [n for n, cells in free.items() if mostly(cell and shape(cell) for cell in cells)]
        is_key = role == kind.roles[0]
        return named.get(role) or (found[:1] if is_key and found[:1] == [0] else found)

    for essential in kind.essentials[: 1 if kind.holds_prose else None]:
        roles = [role for role in kind.roles if role in essential.split() or role in named]
        for columns in islice(product(*map(places, roles)), 10 * _MAX_TRIALS):
            if len(set(columns)) == len(columns):
                role_of = dict(zip(columns, roles, strict=True))
                yield Layout("", " ".join(role_of.get(n, "any") for n in range(width)))
