"""Charts, as SVG whose text is drawn by the viewer, in the viewer's own Chinese fonts."""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from assessor.campaign.rounds import AUTOMATIC, DEPTH
from assessor.report.analysis import Analysis
from assessor.report.drafts import run_cell, with_evidence
from assessor.report.table import Chart, show
from assessor.support.arrays import Array
from assessor.support.i18n import _

# These are the light theme's colours, which the window swaps for those of its own theme.
_TEXT, _MUTED, _GRID, _ACCENT = "#1c2430", "#5d6877", "#dfe3e8", "#1f5fb8"
_STYLE: dict[Any, object] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "assessor",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": _TEXT,
    "axes.labelcolor": _MUTED,
    "axes.edgecolor": _GRID,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": _GRID,
    "legend.frameon": False,
    "xtick.color": _GRID,
    "ytick.color": _GRID,
    "xtick.labelcolor": _TEXT,
    "ytick.labelcolor": _TEXT,
}
_WIDTH_INCHES = 8.5
_LONGEST_NAME, _MOST_TOPICS_NAMED = 32, 60


def score_chart(analysis: Analysis) -> Chart:
    scores, evidence = analysis.scores, analysis.evidence
    measure, order = scores.first_measure, scores.order[::-1]
    runs = [run_cell(scores.runs[i], evidence.unpooled) for i in order]
    names = [show(run._replace(text=run.text[:_LONGEST_NAME])) for run in runs]

    def draw(axes: Axes) -> None:
        for row, i in enumerate(order):
            if span := scores.intervals[i]:
                axes.plot(span, [row, row], color=_ACCENT, alpha=0.4, linewidth=3)
        axes.plot(
            scores.means[measure][order], range(len(order)), "o", color=_ACCENT, clip_on=False
        )
        axes.set_yticks(range(len(order)), names)
        axes.set(xlabel=measure, xlim=(0, None), ylim=(-0.7, len(order) - 0.3))
        axes.grid(axis="x")

    title = _("{measure} with 95% intervals") if any(scores.intervals) else "{measure}"
    return with_evidence(
        Chart(title.format(measure=measure), _svg(draw, 0.8 + 0.19 * len(order))), evidence
    )


def depth_chart(analysis: Analysis) -> Chart:
    found = analysis.stopping.new_positives[: _pool_depth(analysis)]

    def draw(axes: Axes) -> None:
        axes.bar(range(1, len(found) + 1), found, color=_ACCENT, linewidth=0)
        axes.set(xlabel=_("Depth"), ylabel=_("New positives"), xlim=(0.4, len(found) + 0.6))
        axes.set_ylim(0, 1.05 * max(1, *found))
        axes.grid(axis="y")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))

    note = _(
        "Each relevant page counts at the best rank that any run gave it. Positives that keep"
        " coming at the pool's depth call for a deeper pool."
    )
    return with_evidence(
        Chart(_("New positives by depth"), _svg(draw, 2.3), note), analysis.evidence
    )


def topics_chart(measure: str, topics: list[str], series: list[tuple[str, Array]]) -> str:
    """Draw a run's score on each topic as a bar, with marks for the median and the best.

    `series` has the name and the scores of each of those three.
    """
    (run, scores), *others = series

    def draw(axes: Axes) -> None:
        positions = np.arange(len(topics))
        shown: list[Any] = [axes.bar(positions, scores, color=_ACCENT, alpha=0.75, linewidth=0)]
        for (_name, values), marker, colour in zip(others, "_v", (_TEXT, _MUTED), strict=True):
            shown += axes.plot(positions, values, marker, color=colour, markersize=5, clip_on=False)
        step = -(-len(topics) // _MOST_TOPICS_NAMED)
        axes.set_xticks(positions[::step], topics[::step], rotation=90 if len(topics) > 12 else 0)
        axes.set(xlabel=_("Topic"), ylabel=measure, xlim=(-0.7, len(topics) - 0.3), ylim=(0, None))
        axes.grid(axis="y")
        names = [f" {run}", *(name for name, _values in others)]
        axes.legend(shown, names, loc="lower left", bbox_to_anchor=(0, 1.02), ncols=len(names))

    return _svg(draw, 3.2)


def _pool_depth(analysis: Analysis) -> int:
    """Return the pool's depth, or where it has none the rank of the last new positive."""
    rounds = [r for r in analysis.campaign.pools.rounds(analysis.task.name) if not r.withdrawn]
    by_depth = (DEPTH,) if analysis.task.targets else (DEPTH, AUTOMATIC)
    if rounds and all(each.strategy in by_depth for each in rounds):
        return max(each.size for each in rounds)
    return int(np.flatnonzero(analysis.stopping.new_positives).max(initial=0)) + 1


def _svg(draw: Callable[[Axes], None], height: float) -> str:
    matplotlib.rcParams.update(_STYLE)
    canvas, text = Figure((_WIDTH_INCHES, height), layout="constrained"), io.StringIO()
    draw(canvas.subplots())
    metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # matplotlib only measures the text
        canvas.savefig(text, format="svg", transparent=True, metadata=metadata)
    svg = text.getvalue()
    return re.sub(r"font-family: [^;\"]+", "font-family: sans-serif", svg[svg.index("<svg") :])
