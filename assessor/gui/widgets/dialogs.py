"""Messages, small forms and file pickers."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)

from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import column, label, styled
from assessor.gui.widgets.surfaces import Notice
from assessor.support.errors import CancelledError, explain, report_bug
from assessor.support.i18n import _

_LINES_SHOWN = 12
_FOLDER_SETTING = "folder"


def tell(
    parent: QWidget | None, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Information
) -> None:
    """Show a message, if there is one."""
    if not text:
        return
    lines = text.split("\n")
    box = QMessageBox(icon, "Assessor", "\n".join(lines[:_LINES_SHOWN]), parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if len(lines) > _LINES_SHOWN:
        box.setDetailedText(text)
    box.exec()
    box.deleteLater()


def describe(error: BaseException) -> str:
    return explain(error) or report_bug(error)


def present(parent: QWidget | None, error: BaseException, consequence: str = "") -> None:
    """Show an error in plain words. All of the window's errors come through here."""
    if not isinstance(error, CancelledError):
        tell(parent, f"{describe(error)}\n{consequence}".strip(), QMessageBox.Icon.Warning)


class Form(QDialog):
    """An explanation, some fields, and a button that says what it does."""

    enter_accepts = True
    """Turn this off where a stray Enter in a field must not press the button."""

    def __init__(self, parent: QWidget, title: str, explanation: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.fields = QFormLayout()
        self.fields.setSpacing(GRID)
        self.buttons = QDialogButtonBox()
        # Tab follows the order of making, and must reach Cancel last.
        self.confirm = self.buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel = self.buttons.addButton(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.explanation = label(explanation, wrap=True)
        self.explanation.setVisible(bool(explanation))
        self.notice = Notice(tone=Tone.BAD)
        self._required: list[QLineEdit | QPlainTextEdit | QComboBox] = []
        self.body = column(
            self.notice, self.explanation, self.fields, self.buttons, margin=2 * GRID
        )
        self.body.setSpacing(2 * GRID)
        styled(self.confirm, role="primary")
        self.setLayout(self.body)
        self.confirm.setDefault(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.enter_accepts or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def require(self, field: QLineEdit | QPlainTextEdit | QComboBox) -> None:
        """Keep the form from being accepted while the field is empty."""
        self._required.append(field)
        changed = field.currentTextChanged if isinstance(field, QComboBox) else field.textChanged
        changed.connect(self._check_required)
        self._check_required()

    def _check_required(self) -> None:
        self.confirm.setEnabled(all(_text_of(field).strip() for field in self._required))

    def fill_parent(self, width: int = 10_000, height: int = 10_000) -> None:
        """Take this size, or most of the parent's window if that is smaller."""
        if parent := self.parentWidget():
            self.resize(QSize(width, height).boundedTo(parent.window().size() * 0.94))

    def add(self, widget: QWidget) -> None:
        """Put a widget that takes all spare room above the buttons."""
        self.body.insertWidget(self.body.count() - 1, widget, 1)

    def ask(self) -> bool:
        first = self.fields.itemAt(0, QFormLayout.ItemRole.FieldRole)
        if self.focusWidget() is None:
            ((first and first.widget()) or self.confirm).setFocus()
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


def _text_of(field: QLineEdit | QPlainTextEdit | QComboBox) -> str:
    if isinstance(field, QComboBox):
        return field.currentText()
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


def pick_files(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    return _pick(QFileDialog(parent, title, _folder(), kinds), QFileDialog.FileMode.ExistingFiles)


def pick_file(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    return _pick(QFileDialog(parent, title, _folder(), kinds), QFileDialog.FileMode.ExistingFile)


def pick_folder(parent: QWidget, title: str) -> list[Path]:
    dialog = QFileDialog(parent, title, _folder())
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _pick(dialog, QFileDialog.FileMode.Directory)


def pick_new_file(
    parent: QWidget, title: str, suggested: Path | str, *, confirm: bool = True
) -> Path | None:
    """Ask for a name to save under. One typed without an ending gets that of `suggested`.

    Turn off `confirm`, the question before replacing, where the writer itself refuses to replace.
    """
    dialog = QFileDialog(parent, title, str(Path(_folder(), suggested)))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    dialog.setDefaultSuffix(Path(suggested).suffix)
    return next(iter(_pick(dialog, QFileDialog.FileMode.AnyFile)), None)


def _folder() -> str:
    return str(QSettings().value(_FOLDER_SETTING, os.curdir))


def _pick(dialog: QFileDialog, mode: QFileDialog.FileMode) -> list[Path]:
    dialog.setFileMode(mode)
    # Qt's own catalogues lack these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of &type:"))
    paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        QSettings().setValue(_FOLDER_SETTING, str(paths[0].parent))
    return paths
