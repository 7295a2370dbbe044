"""The start screen, and the list of recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    label,
    link_button,
    literal,
    panel,
    row,
    styled,
)
from assessor.gui.widgets.surfaces import Icon, Notice, card, scrolling
from assessor.store.backups import backups_folder
from assessor.support.i18n import _

_MOST_RECENT = 8
_WIDTH = 680
Action = Callable[[], object]


def recent_files() -> list[Path]:
    return [Path(name) for name in str(QSettings().value("recent", "")).splitlines()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_MOST_RECENT]
    QSettings().setValue("recent", "\n".join(map(str, paths)))


def _is_pack(path: Path) -> bool:
    return path.suffix.lower() == ".pack"


class StartScreen(QWidget):
    def __init__(
        self, open_file: Callable[[Path], object], *, pick: Action, create: Action, demo: Action
    ) -> None:
        super().__init__()
        self._open_file = open_file
        # A campaign that has gone is still listed while it can be restored.
        paths = [
            path
            for path in recent_files()
            if path.exists() or (not _is_pack(path) and backups_folder(path).is_dir())
        ]
        last = next(filter(_is_pack, paths), paths[0] if paths else None)
        opener = button(_("Open a campaign or a pack…"), pick, primary=last is None)
        ways = row(
            _way(
                "check-decagram-outline",
                _("Judge"),
                _("Open the pack that you were given, or drop it here."),
                opener,
            ),
            _way(
                "view-dashboard-outline",
                _("Organize"),
                _("Pool runs, hand out work and publish qrels."),
                button(_("New campaign…"), create),
            ),
            _way(
                "school-outline",
                _("Look around"),
                _("A small campaign, with pages ready to judge."),
                button(_("Try the demo"), demo),
            ),
            spacing=2 * GRID,
        )
        title = column(
            label("Assessor", scale=2.4),
            label(_("From search systems' runs to trustworthy qrels."), tone=Tone.MUTED),
            spacing=0,
        )
        layout = column(title, ways, spacing=2 * GRID)
        self._first = opener
        if last:
            self._first = button(_("Continue"), partial(open_file, last), primary=True)
            resume = Notice(self._first, tone=Tone.ACCENT)
            resume.say(_("Press Enter to go on where you left off."), heading=last.name)
            layout.insertWidget(1, resume)
            layout.addWidget(
                card(label(_("Recent files"), scale=1.05), *map(self._recent, paths), spacing=2)
            )
        middle = panel(layout)
        middle.setMinimumWidth(_WIDTH)
        centred = column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH, margin=2 * GRID)
        self.setLayout(column(scrolling(centred)))

    def showEvent(self, _event: QShowEvent) -> None:
        self._first.setFocus()

    def _recent(self, path: Path) -> QLayout:
        folder = styled(ElidedLabel(Qt.TextElideMode.ElideMiddle), tone=Tone.MUTED)
        folder.setText(str(path.parent))
        icon = "package-variant-closed" if _is_pack(path) else "database-outline"
        name = link_button(literal(path.name), partial(self._open_file, path))
        return row(Icon(icon, Colour.MUTED), name, folder)


def _way(icon: str, title: str, explanation: str, action: QPushButton) -> QWidget:
    heading = row(Icon(icon, Colour.ACCENT, 22), label(title, scale=1.1), STRETCH)
    return card(heading, label(explanation, wrap=True, tone=Tone.MUTED), STRETCH, action)
