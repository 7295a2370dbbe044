"""Charts, as SVG whose text is drawn by the viewer, in the viewer's own Chinese fonts."""

import io
import re
import warnings
from collections.abc import Callable

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import MaxNLocator

from assessor.evaluation.bounds import Stopping
from assessor.evaluation.evidence import Evidence
from assessor.evaluation.scores import Scores
from assessor.report.drafts import run_cell
from assessor.report.table import Figure, show
from assessor.support.i18n import _

_INK = "#1f5fa8"
_WIDTH_INCHES = 8.5
_LONGEST_NAME = 32


def score_chart(scores: Scores, evidence: Evidence) -> Figure:
    measure, order = scores.first_measure, scores.order[::-1]
    spans, runs = scores.intervals, [run_cell(scores.runs[i], evidence.unpooled) for i in order]
    names = [show(run._replace(text=run.text[:_LONGEST_NAME])) for run in runs]

    def draw(axes: Axes) -> None:
        rows = [(row, span) for row, i in enumerate(order) if (span := spans[i])]
        axes.hlines(
            [row for row, _span in rows],
            [s[0] for _row, s in rows],
            [s[1] for _row, s in rows],
            color=_INK,
            alpha=0.45,
            linewidth=3,
        )
        axes.plot(scores.means[measure][order], range(len(order)), "o", color=_INK, clip_on=False)
        axes.set_yticks(range(len(order)), names)
        axes.set(xlabel=measure, xlim=(0, None), ylim=(-0.7, len(order) - 0.3))
        axes.grid(axis="x", alpha=0.3)

    title = _("{measure} with 95% intervals").format(measure=measure) if any(spans) else measure
    return Figure(title, _svg(draw, 0.9 + 0.22 * len(order)))


def depth_chart(stopping: Stopping) -> Figure:
    def draw(axes: Axes) -> None:
        found = stopping.new_positives
        axes.stairs(found, [depth + 0.5 for depth in range(len(found) + 1)], fill=True, color=_INK)
        axes.set(xlabel=_("Depth"), ylabel=_("New positives"), xlim=(0.5, len(found) + 0.5))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True))

    note = _(
        "Each relevant page counts at the best rank that any run gave it. Positives that keep"
        " coming at the pool's depth call for a deeper pool."
    )
    return Figure(_("New positives by depth"), _svg(draw, 2.3), note)


def _svg(draw: Callable[[Axes], None], height: float) -> str:
    matplotlib.rcParams.update(
        {
            "svg.fonttype": "none",
            "svg.hashsalt": "assessor",
            "text.parse_math": False,
            "font.size": 9,
        }
    )
    canvas, text = Canvas((_WIDTH_INCHES, height), layout="constrained"), io.StringIO()
    axes = canvas.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    draw(axes)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # matplotlib only measures the text
        canvas.savefig(
            text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    svg = text.getvalue()
    return re.sub(r"font-family: [^;\"]+", "font-family: sans-serif", svg[svg.index("<svg") :])
