"""The start screen, and the list of recent files."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QListWidget, QWidget

from assessor.gui.widgets.basics import STRETCH, button, column, configured, label, panel, row
from assessor.support.i18n import _

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    return [Path(name) for name in str(QSettings().value("recent", "")).splitlines()]


def remember_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_files()]))[:_MOST_RECENT]
    QSettings().setValue("recent", "\n".join(map(str, paths)))


class StartScreen(QWidget):
    def __init__(
        self, actions: dict[str, Callable[[], object]], open_file: Callable[[Path], object]
    ) -> None:
        super().__init__()
        buttons = [button(text, action) for text, action in actions.items()]
        for each in buttons:
            each.setMinimumHeight(42)
        layout = column(
            label("Assessor", scale=2.4),
            label(_("From search systems' runs to trustworthy qrels."), wrap=True),
            label(
                _(
                    "An organizer starts a new campaign. An assessor opens the pack they were "
                    "given, or drops it here."
                ),
                wrap=True,
            ),
            row(*buttons),
        )
        layout.setSpacing(14)
        if paths := [path for path in recent_files() if path.exists()]:
            recent = configured(
                QListWidget(),
                textElideMode=Qt.TextElideMode.ElideMiddle,
                horizontalScrollBarPolicy=Qt.ScrollBarPolicy.ScrollBarAlwaysOff,
            )
            recent.addItems(list(map(str, paths)))
            for signal in (recent.itemClicked, recent.itemActivated):
                signal.connect(lambda item: open_file(Path(item.text())))
            layout.addWidget(label(_("Recent files"), scale=1.05))
            layout.addWidget(recent)
        card = panel(layout)
        card.setFixedWidth(640)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
