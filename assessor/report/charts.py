"""The charts of the Results screen, the report and the teams' folders."""

from collections.abc import Iterable, Iterator

import numpy as np

from assessor.campaign.rounds import AUTOMATIC, DEPTH
from assessor.report.analysis import Analysis
from assessor.report.drafts import run_cell, with_evidence
from assessor.report.drawing import ACCENT, MUTED, TEXT, new_axes, to_svg
from assessor.report.table import Chart, show
from assessor.support.arrays import Array
from assessor.support.i18n import _

_LONGEST_NAME, _MOST_TOPICS_NAMED = 32, 60


def score_chart(analysis: Analysis) -> Chart:
    scores, evidence = analysis.scores, analysis.evidence
    measure, order = scores.first_measure, scores.order[::-1]
    runs = [run_cell(scores.runs[i], evidence.unpooled) for i in order]
    names = [show(run._replace(text=run.text[:_LONGEST_NAME])) for run in runs]

    def draw() -> str:
        axes = new_axes(0.8 + 0.19 * len(order))
        spans = [(row, *span) for row, i in enumerate(order) if (span := scores.intervals[i])]
        rows, lows, highs = np.reshape(spans, (-1, 3)).T
        axes.hlines(rows, lows, highs, color=ACCENT, alpha=0.4, linewidth=3)
        axes.plot(scores.means[measure][order], range(len(order)), "o", color=ACCENT, clip_on=False)
        axes.set_yticks(range(len(order)), names)
        axes.set(xlabel=measure, xlim=(0, None), ylim=(-0.7, len(order) - 0.3))
        axes.grid(axis="x")
        return to_svg(axes)

    title = _("{measure} with 95% intervals") if any(scores.intervals) else "{measure}"
    return with_evidence(Chart(title.format(measure=measure), draw), evidence)


def depth_chart(analysis: Analysis) -> Chart:
    found = analysis.stopping.new_positives[: _pool_depth(analysis)]

    def draw() -> str:
        axes = new_axes(2.3)
        axes.bar(range(1, len(found) + 1), found, color=ACCENT, linewidth=0)
        axes.set(xlabel=_("Depth"), ylabel=_("New positives"), xlim=(0.4, len(found) + 0.6))
        axes.set_ylim(0, 1.05 * max(1, *found))
        axes.grid(axis="y")
        axes.locator_params(integer=True, min_n_ticks=1)
        return to_svg(axes)

    note = _(
        "Each relevant page counts at the best rank that any run gave it. Positives that keep"
        " coming at the pool's depth call for a deeper pool."
    )
    return with_evidence(Chart(_("New positives by depth"), draw, note), analysis.evidence)


def topics_charts(
    measure: str, topics: list[str], runs: Iterable[tuple[str, Array]], marks: dict[str, Array]
) -> Iterator[str]:
    """Yield a chart of each run's scores as bars, with `marks` for the median and the best.

    Making a chart takes far longer than drawing it, so one is made, and its bars are moved.
    """
    axes, positions = new_axes(3.2), np.arange(len(topics))
    bars = axes.stairs([0], fill=True, color=ACCENT, alpha=0.75, linewidth=0)
    edges = np.add.outer(positions, (-0.4, 0.4)).ravel()
    lines = [
        axes.plot(positions, values, marker, color=colour, markersize=5, clip_on=False)[0]
        for values, marker, colour in zip(marks.values(), "_v", (TEXT, MUTED), strict=True)
    ]
    step = -(-len(topics) // _MOST_TOPICS_NAMED)
    axes.set_xticks(positions[::step], topics[::step], rotation=90 if len(topics) > 12 else 0)
    axes.set(xlabel=_("Topic"), ylabel=measure, xlim=(-0.7, len(topics) - 0.3), ylim=(0, None))
    axes.grid(axis="y")
    legend = axes.legend(
        [*lines, bars], [*marks, ""], loc="lower left", bbox_to_anchor=(0, 1.02), ncols=3
    )
    to_svg(axes)  # this lays it out, so that no run's name bears on another's chart
    for name, scores in runs:
        bars.set_data(np.outer(scores, (1, 0)).ravel()[:-1], edges)  # a gap follows each bar
        legend.get_texts()[-1].set_text(name)
        yield to_svg(axes)


def _pool_depth(analysis: Analysis) -> int:
    """Return the pool's depth, or where it has none the rank of the last new positive."""
    rounds = [r for r in analysis.campaign.pools.rounds(analysis.task.name) if not r.withdrawn]
    by_depth = (DEPTH,) if analysis.task.targets else (DEPTH, AUTOMATIC)
    if rounds and all(each.strategy in by_depth for each in rounds):
        return max(each.size for each in rounds)
    return int(np.flatnonzero(analysis.stopping.new_positives).max(initial=0)) + 1
