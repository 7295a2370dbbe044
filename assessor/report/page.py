"""Findings, tables and charts as one self-contained HTML page."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from assessor.report.drafts import draft_title
from assessor.report.table import Block, Chart, Finding, Table, heat_colours, show
from assessor.support.i18n import _
from assessor.support.resources import RESOURCES

_CHARACTERS_ON_PAPER = 125
"""A heat map is cut up where the cells of a row would hold more than this."""


class Chapter(NamedTuple):
    title: str
    blocks: Sequence[Block]


def render_page(
    title: str, byline: str, chapters: Sequence[Chapter], *, is_draft: bool, language: str
) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        show=show, heat_colours=heat_colours, in_view=_in_view, folded=_folded
    )
    environment.tests["chart"] = lambda block: isinstance(block, Chart)
    environment.tests["finding"] = lambda block: isinstance(block, Finding)
    page = environment.get_template("report.html").render(
        language=language.replace("_", "-"),
        title=draft_title(title, is_draft),
        byline=byline,
        banner=_("Draft: these figures can still change.") if is_draft else "",
        more=_("More columns"),
        chapters=chapters,
    )
    return page.encode("utf-8", "replace")


def _in_view(table: Table) -> list[list[int]]:
    """Return the columns to print. A wide heat map is cut up, and repeats its first."""
    if not table.is_heat_map:
        filled = filter(table.is_filled, range(len(table.columns)))
        return [[i for i in filled if table.columns[i] not in table.folded]]
    cells = [*table.columns[1:], *(show(cell, table.decimals) for cell in table.rows[0][1:])]
    most = max(1, _CHARACTERS_ON_PAPER // (1 + max(map(len, cells))))
    rest = list(range(1, len(table.columns)))
    return [[0, *piece.tolist()] for piece in np.array_split(rest, math.ceil(len(rest) / most))]


def _folded(table: Table) -> list[int]:
    """Return the folded columns that hold anything, after the leading ones that name a row."""
    folded = [
        i for i, name in enumerate(table.columns) if name in table.folded and table.is_filled(i)
    ]
    names = [i for i in (0, 1) if i == 0 or not table.is_numeric(i)]
    return [*names, *folded] if folded else []
