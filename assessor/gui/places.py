"""The places of a campaign, and the side bar that leads through them."""

from enum import Enum
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLayout

from assessor.gui import theme
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    clear,
    column,
    embolden,
    row,
    styled,
)
from assessor.gui.widgets.surfaces import Icon, chip
from assessor.support.i18n import N_, _, plural

_WIDTH = 22 * GRID


class Place(Enum):
    OVERVIEW = N_("Overview"), "view-dashboard-outline"
    TASKS = N_("Tasks"), "clipboard-text-outline"
    COLLECTION = N_("Collection"), "database-outline"
    TOPICS = N_("Topics"), "text-search"
    RUNS = N_("Runs"), "format-list-numbered"
    POOLS = N_("Pools"), "layers-outline"
    ASSESSORS = N_("Assessors"), "account-multiple-outline"
    JUDGE = N_("Judge"), "check-decagram-outline"
    AUDIT = N_("Audit"), "scale-balance"
    RESULTS = N_("Results"), "chart-bar"

    def __init__(self, title: str, icon: str) -> None:
        self.title, self.icon = title, icon

    @property
    def needs_task(self) -> bool:
        return self not in (Place.OVERVIEW, Place.TASKS, Place.COLLECTION)


class SideBar(QFrame):
    chosen = Signal(object)

    def __init__(self, campaign_name: str) -> None:
        super().__init__()
        name = ElidedLabel()
        name.setText(campaign_name)
        name.setContentsMargins(GRID, GRID, 0, GRID)
        embolden(name, 1.1)
        # The blank keeps the text clear of the icon, which Qt sets close against it.
        self.buttons = {
            place: button(f" {_(place.title)}", partial(self.chosen.emit, place)) for place in Place
        }
        self._badges: dict[Place, QLayout] = {}
        for number, (place, each) in enumerate(self.buttons.items(), 1):
            styled(each, role="place").setCheckable(True)
            each.setIconSize(QSize(18, 18))
            each.setAccessibleName(_(place.title))
            keys = QKeySequence(f"Ctrl+{number % 10}")
            QShortcut(keys, each).activated.connect(each.click)
            each.setToolTip(keys.toString(QKeySequence.SequenceFormat.NativeText))
            self._badges[place] = row()
            layout = row(STRETCH, self._badges[place])
            layout.setContentsMargins(0, 0, GRID, 0)
            each.setLayout(layout)
        layout = column(name, *self.buttons.values(), STRETCH, margin=GRID, spacing=0)
        styled(self, role="bar").setLayout(layout)
        self.setFixedWidth(_WIDTH)

    def show_badges(self, badges: dict[Place, int]) -> None:
        """Show how many things wait in each place. A count of 0 is a tick."""
        for place, holder in self._badges.items():
            clear(holder)
            count, description = badges.get(place), ""
            if count:
                holder.addWidget(chip(f"{count:,}", Tone.WARNING))
                description = plural("{count} thing to do", "{count} things to do", count)
            elif count == 0:
                holder.addWidget(Icon("check", Colour.GREEN))
                description = _("Done")
            self.buttons[place].setAccessibleDescription(description)

    def mark(self, current: Place, has_task: bool) -> None:
        for place, each in self.buttons.items():
            each.setChecked(place is current)
            each.setEnabled(has_task or not place.needs_task)
            each.setIcon(theme.icon(place.icon, Colour.ACCENT if place is current else Colour.TEXT))
