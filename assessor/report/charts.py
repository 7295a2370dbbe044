"""The charts of the Results screen, the report and the teams' folders."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from assessor.campaign.rounds import AUTOMATIC, DEPTH
from assessor.report.analysis import Analysis
from assessor.report.drafts import run_cell, with_evidence
from assessor.report.drawing import ACCENT, MUTED, TEXT, to_svg
from assessor.report.table import Chart, show
from assessor.support.arrays import Array
from assessor.support.i18n import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LONGEST_NAME, _MOST_TOPICS_NAMED = 32, 60


def score_chart(analysis: Analysis) -> Chart:
    scores, evidence = analysis.scores, analysis.evidence
    measure, order = scores.first_measure, scores.order[::-1]
    runs = [run_cell(scores.runs[i], evidence.unpooled) for i in order]
    names = [show(run._replace(text=run.text[:_LONGEST_NAME])) for run in runs]

    def draw(axes: "Axes") -> None:
        for row, i in enumerate(order):
            if span := scores.intervals[i]:
                axes.plot(span, [row, row], color=ACCENT, alpha=0.4, linewidth=3)
        axes.plot(scores.means[measure][order], range(len(order)), "o", color=ACCENT, clip_on=False)
        axes.set_yticks(range(len(order)), names)
        axes.set(xlabel=measure, xlim=(0, None), ylim=(-0.7, len(order) - 0.3))
        axes.grid(axis="x")

    title = _("{measure} with 95% intervals") if any(scores.intervals) else "{measure}"
    drawing = partial(to_svg, draw, 0.8 + 0.19 * len(order))
    return with_evidence(Chart(title.format(measure=measure), drawing), evidence)


def depth_chart(analysis: Analysis) -> Chart:
    found = analysis.stopping.new_positives[: _pool_depth(analysis)]

    def draw(axes: "Axes") -> None:
        axes.bar(range(1, len(found) + 1), found, color=ACCENT, linewidth=0)
        axes.set(xlabel=_("Depth"), ylabel=_("New positives"), xlim=(0.4, len(found) + 0.6))
        axes.set_ylim(0, 1.05 * max(1, *found))
        axes.grid(axis="y")
        axes.locator_params(integer=True, min_n_ticks=1)

    note = _(
        "Each relevant page counts at the best rank that any run gave it. Positives that keep"
        " coming at the pool's depth call for a deeper pool."
    )
    return with_evidence(
        Chart(_("New positives by depth"), partial(to_svg, draw, 2.3), note), analysis.evidence
    )


def topics_chart(measure: str, topics: list[str], series: list[tuple[str, Array]]) -> str:
    """Draw a run's score on each topic as a bar, with marks for the median and the best.

    `series` has the name and the scores of each of those three.
    """
    (run, scores), *others = series

    def draw(axes: "Axes") -> None:
        positions = np.arange(len(topics))
        shown: list[Any] = [axes.bar(positions, scores, color=ACCENT, alpha=0.75, linewidth=0)]
        for (_name, values), marker, colour in zip(others, "_v", (TEXT, MUTED), strict=True):
            shown += axes.plot(positions, values, marker, color=colour, markersize=5, clip_on=False)
        step = -(-len(topics) // _MOST_TOPICS_NAMED)
        axes.set_xticks(positions[::step], topics[::step], rotation=90 if len(topics) > 12 else 0)
        axes.set(xlabel=_("Topic"), ylabel=measure, xlim=(-0.7, len(topics) - 0.3), ylim=(0, None))
        axes.grid(axis="y")
        names = [f" {run}", *(name for name, _values in others)]
        axes.legend(shown, names, loc="lower left", bbox_to_anchor=(0, 1.02), ncols=len(names))

    return to_svg(draw, 3.2)


def _pool_depth(analysis: Analysis) -> int:
    """Return the pool's depth, or where it has none the rank of the last new positive."""
    rounds = [r for r in analysis.campaign.pools.rounds(analysis.task.name) if not r.withdrawn]
    by_depth = (DEPTH,) if analysis.task.targets else (DEPTH, AUTOMATIC)
    if rounds and all(each.strategy in by_depth for each in rounds):
        return max(each.size for each in rounds)
    return int(np.flatnonzero(analysis.stopping.new_positives).max(initial=0)) + 1
