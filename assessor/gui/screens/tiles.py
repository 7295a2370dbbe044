"""The Overview's row of figures. Each says what it rests on."""

from math import ceil

from PySide6.QtWidgets import QFrame, QWidget

from assessor.campaign.status import TaskStatus, TopicStatus
from assessor.evaluation.agreement import Overall
from assessor.evaluation.estimates import FEWEST_PAGES
from assessor.evaluation.warning_signs import alpha
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import STRETCH, column, label, row, styled
from assessor.report.words import duration
from assessor.support.i18n import _, plural

_GAP = GRID + GRID // 2
_NO_FIGURE = "–"


class _Tile(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._figure, self._basis = (
            label(_NO_FIGURE, scale=1.9),
            label(" ", wrap=True, tone=Tone.MUTED),
        )
        lines = label(name, tone=Tone.MUTED), self._figure, self._basis, STRETCH
        styled(self, role="card").setLayout(column(*lines, margin=_GAP, spacing=0))

    def say(self, figure: str, basis: str) -> None:
        self._figure.setText(figure)
        self._basis.setText(basis)


class Tiles(QWidget):
    def __init__(self, totals: TaskStatus, topics: list[TopicStatus]) -> None:
        super().__init__()
        names = _("Judged"), _("Work left"), _("Relevant pages"), _("Agreement")
        judged, left, relevant, self._agreement = tiles = list(map(_Tile, names))
        layout = row(spacing=_GAP)
        for tile in tiles:
            layout.addWidget(tile, 1)
        self.setLayout(layout)
        if totals.pooled:
            pages = plural(
                "{done} of {count} page",
                "{done} of {count} pages",
                totals.pooled,
                done=f"{totals.judged:,}",
            )
            judged.say(f"{100 * totals.judged // totals.pooled}%", pages)
        else:
            judged.say(f"{totals.verdicts:,}", _("pages, with no pool"))
        if totals.answers_left:
            pace = plural(
                "at {count} second a page",
                "at {count} seconds a page",
                ceil(totals.seconds_per_page),
            )
            left.say(duration(totals.hours_left), pace)
        else:
            left.say(_NO_FIGURE, _("No page waits for an assessor."))
        found = sum(bool(topic.relevant) for topic in topics)
        spread = plural(
            "in {some} of {count} topic", "in {some} of {count} topics", totals.topics, some=found
        )
        relevant.say(f"{totals.relevant:,}", spread)

    def show_agreement(self, overall: Overall) -> None:
        if overall.items < FEWEST_PAGES:
            self._agreement.say(
                _NO_FIGURE, _("It takes {needed} pages with two votes.").format(needed=FEWEST_PAGES)
            )
        else:
            value = alpha(overall)
            basis = plural(
                "α, on {count} page judged twice", "α, on {count} pages judged twice", overall.items
            )
            self._agreement.say(_NO_FIGURE if value is None else f"{value:.2f}", basis)
