"""A file's first rows, under headers whose roles can be changed."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QTableWidget, QTableWidgetItem

from assessor.formats.tables.layouts import ROLE_TITLES, SKIP, Kind
from assessor.gui.theme import Colour
from assessor.gui.widgets.basics import embolden, ignore_wheel, tooltip
from assessor.importing.preview import Preview
from assessor.support.i18n import _

_WIDEST_COLUMN = 320


class RolesTable(QTableWidget):
    """The first row holds a choice of role for each column."""

    roles_changed = Signal(tuple)

    def __init__(self) -> None:
        super().__init__()
        self.choices: list[QComboBox] = []
        self._roles: tuple[str, ...] = ()
        self.setAccessibleName(_("The first rows"))
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_preview(self, preview: Preview, kind: Kind) -> None:
        self._roles, focused = preview.roles, self.window().focusWidget()
        kept = [column for column, choice in enumerate(self.choices) if choice is focused]
        self.setRowCount(0)
        self.setColumnCount(len(preview.roles))
        self.setRowCount(len(preview.rows) + 1)
        self.setHorizontalHeaderLabels([*preview.header, *[""] * len(preview.roles)])
        self.horizontalHeader().setVisible(bool(preview.header))
        self.choices = [self._choice(column, kind) for column in range(len(preview.roles))]
        for row, cells in enumerate(preview.rows, 1):
            for column, text in enumerate(cells):
                item = QTableWidgetItem(text)
                item.setToolTip(tooltip(text))
                if preview.roles[column] == SKIP:
                    item.setForeground(Colour.MUTED.now)
                self.setItem(row, column, item)
        self.resizeColumnsToContents()
        for column, choice in enumerate(self.choices):
            self.setCellWidget(0, column, choice)
            fitted = min(self.columnWidth(column), _WIDEST_COLUMN)
            self.setColumnWidth(column, max(fitted, choice.sizeHint().width() + 16))
            self.setRowHeight(0, choice.sizeHint().height() + 8)
            if column in kept:
                choice.setFocus()

    def _choice(self, column: int, kind: Kind) -> QComboBox:
        choice = QComboBox()
        embolden(choice)
        choice.setAccessibleName(_("Role of column {number}").format(number=column + 1))
        for role in kind.roles:
            choice.addItem(_(ROLE_TITLES[role]), role)
        choice.addItem(_("(skip)"), SKIP)
        choice.setCurrentIndex(choice.findData(self._roles[column]))
        choice.currentIndexChanged.connect(partial(self._change, column))
        ignore_wheel(choice)
        return choice

    def _change(self, column: int, _index: int) -> None:
        """The column that had the chosen role takes this one's in exchange."""
        role, roles = self.choices[column].currentData(), list(self._roles)
        if role != SKIP and role in roles:
            roles[roles.index(role)] = roles[column]
        roles[column] = role
        self.roles_changed.emit(tuple(roles))
