"""The preview of an import: every file, its kind, and how its columns are read."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from assessor.formats.tables.faults import Roles
from assessor.formats.tables.layouts import JUDGMENTS, KINDS, RUNS
from assessor.gui import theme
from assessor.gui.importing.roles import RolesTable
from assessor.gui.session import Session
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import STRETCH, button, column, label, panel, row, tooltip
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.surfaces import TONE_ICONS, Notice
from assessor.importing.batch import Batch, BatchFile
from assessor.importing.file_kinds import COLLECTION, KIND_TITLES, UNKNOWN
from assessor.importing.preview import Preview
from assessor.support.i18n import _, plural

_LIST_WIDTH, _SHOWN_LINES = 250, 3


class FilesForm(Form):
    def __init__(self, session: Session, batch: Batch) -> None:
        super().__init__(session.window, _("Import"), " ", _("Import"))
        self._session, self.batch = session, batch
        self.list, self.table = self._make_list(), RolesTable()
        self.kind, self.task = QComboBox(), QComboBox(placeholderText=_("Choose a task"))
        for kind, title in KIND_TITLES.items():
            self.kind.addItem(_(title), kind)
        for name, task in batch.tasks.items():
            self.task.addItem(f"{_(task.title)} ({name})", name)
        self.assessor, self.is_model = QLineEdit(), QCheckBox(_("A model's labels"))
        self.assessor.setPlaceholderText(_("Name the assessor"))
        self.is_model.setToolTip(tooltip(_("A model's labels never count.")))
        self.relevant_from = QSpinBox(minimum=1, maximum=100)
        self.agree = button(_("These are right"), lambda: self._give_roles(self.file.preview.roles))
        self.finding, self._details = Notice(self.agree), QPlainTextEdit(readOnly=True)
        self._details.setMaximumHeight(6 * self.fontMetrics().lineSpacing())
        self._name = label(scale=1.1)
        self._task_row = panel(row(label(_("Task")), self.task))
        self._threshold_row = panel(row(label(_("Relevant from grade")), self.relevant_from))
        self._person_row = panel(
            row(label(_("Assessor")), self.assessor, self.is_model, self._threshold_row)
        )
        self._filler = label()
        self.add(panel(row(self.list, self._right_side(), spacing=2 * GRID)))
        self.list.setVisible(len(batch.files) > 1)
        self.fill_parent(1100, 640)
        self._connect()
        self._select_next()
        self._show()
        if self.file.lack:
            (self.assessor if self.file.kind == JUDGMENTS.name else self.task).setFocus()

    @property
    def file(self) -> BatchFile:
        return self.batch.files[max(self.list.currentRow(), 0)]

    def _right_side(self) -> QBoxLayout:
        kinds = row(self._name, STRETCH, label(_("Kind")), self.kind, self._task_row)
        side = column(kinds, self._person_row, self.finding, self._details)
        side.addWidget(self.table, 1)
        side.addWidget(self._filler, 1)
        return side

    def _make_list(self) -> QListWidget:
        made = QListWidget()
        made.setAccessibleName(_("Files"))
        made.setFixedWidth(_LIST_WIDTH)
        made.setSpacing(GRID // 2)
        made.setIconSize(QSize(18, 18))
        made.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        made.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for file in self.batch.files:
            QListWidgetItem(made).setToolTip(tooltip(str(file.path)))
        return made

    def _connect(self) -> None:
        self.list.currentRowChanged.connect(self._show)
        self.kind.currentIndexChanged.connect(self._take_kind)
        self.task.currentIndexChanged.connect(self._take_task)
        self.table.roles_changed.connect(self._give_roles, Qt.ConnectionType.QueuedConnection)
        self.assessor.textChanged.connect(self._take_person)
        self.is_model.toggled.connect(self._take_person)
        self.relevant_from.valueChanged.connect(self._take_person)

    def _selected(self) -> list[BatchFile]:
        rows = {index.row() for index in self.list.selectedIndexes()}
        return [file for n, file in enumerate(self.batch.files) if n in rows or file is self.file]

    def _select_next(self) -> None:
        """Go to the first file that waits for the user, or else stay."""
        waiting = (n for n, file in enumerate(self.batch.files) if file.lack)
        self.list.setCurrentRow(next(waiting, max(self.list.currentRow(), 0)))

    def _take_kind(self) -> None:
        for file in (files := self._selected()):
            file.kind, file.columns, file.preview = self.kind.currentData(), (), Preview()
        self._read(files)

    def _take_task(self) -> None:
        selected = self._selected()
        for file in (files := [f for f in self.batch.files if f in selected or not f.task]):
            file.task = self.task.currentData()
        self._read([file for file in files if file.kind == JUDGMENTS.name])

    def _take_person(self) -> None:
        self.file.assessor = self.assessor.text()
        for file in self._selected():
            file.is_model = self.is_model.isChecked()
            file.relevant_from = self.relevant_from.value()
        self._show_states()

    def _give_roles(self, roles: Roles) -> None:
        self._read(self.batch.give_roles(self.file, tuple(roles)))

    def _read(self, files: Sequence[BatchFile]) -> None:
        self._session.run(
            lambda _campaign, progress: self.batch.read(files, progress),
            lambda _nothing: self._show(),
        )

    def _show(self) -> None:
        file, preview = self.file, self.file.preview
        task = self.batch.tasks.get(file.task)
        fields = self.kind, self.task, self.assessor, self.is_model, self.relevant_from
        blockers = [QSignalBlocker(field) for field in fields]
        self.kind.setCurrentIndex(self.kind.findData(file.kind))
        self.task.setCurrentIndex(self.task.findData(file.task))
        self.assessor.setText(file.assessor)
        self.is_model.setChecked(file.is_model)
        self.relevant_from.setValue(file.relevant_from)
        for blocker in blockers:
            blocker.unblock()
        self._name.setText(_short_name(file.path, self._name))
        self._task_row.setVisible(file.kind in KINDS)
        self._person_row.setVisible(file.kind == JUDGMENTS.name)
        self._threshold_row.setVisible(bool(task and task.is_binary))
        self.table.setVisible(bool(preview.rows))
        self._filler.setVisible(not preview.rows)
        if preview.rows:
            self.table.show_preview(preview, KINDS[file.kind])
        self._show_notice(file)
        self._show_states()

    def _show_notice(self, file: BatchFile) -> None:
        preview = file.preview
        lines, heading, tone = preview.notes, preview.summary, Tone.PLAIN
        if preview.problem:
            lines, heading, tone = preview.problem.split("\n"), _("This file is refused"), Tone.BAD
        elif preview.is_unsure:
            lines = [_("Change the roles below, or confirm them."), preview.summary, *lines]
            heading, tone = _("The file does not say what its columns hold"), Tone.WARNING
        elif file.kind == COLLECTION:
            lines = [_("It will be indexed where it lies.")]
        elif file.kind == UNKNOWN:
            lines = [_("This file is left out. Choose its kind to import it.")]
        is_long = len(lines) > _SHOWN_LINES
        self.finding.say("" if is_long else "\n".join(lines), tone, heading)
        self._details.setPlainText("\n".join(lines))
        self._details.setVisible(is_long)
        self.agree.setVisible(preview.is_unsure)

    def _show_states(self) -> None:
        files = self.batch.files
        for number, file in enumerate(files):
            state, tone = _state(file)
            item = self.list.item(number)
            item.setText(f"{file.path.name}\n{state}")
            item.setIcon(theme.icon(TONE_ICONS[tone], tone.colour))
        wanted = sum(file.is_wanted for file in files)
        waiting = [file for file in files if file.lack]
        sentences = [_("Nothing is stored yet.")]
        if waiting:
            sentences.append(_("{file} needs your answer first.").format(file=waiting[0].path.name))
        elif left := len(files) - wanted:
            sentences.append(
                plural("{count} file will be left out.", "{count} files will be left out.", left)
            )
        self.explanation.setText(" ".join(sentences))
        self.confirm.setText(_("Next") if self.batch.wanted(RUNS.name) else _("Import"))
        self.confirm.setEnabled(bool(wanted) and not waiting)


def _short_name(path: Path, shown_in: QWidget) -> str:
    return shown_in.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 300)


def _state(file: BatchFile) -> tuple[str, Tone]:
    if file.kind == UNKNOWN:
        return _("Left out"), Tone.MUTED
    if file.preview.problem:
        return _("Refused"), Tone.BAD
    if file.lack:
        return file.lack, Tone.WARNING
    task = [file.task] if file.kind in KINDS else []
    return " · ".join([_(KIND_TITLES[file.kind]), *task]), Tone.GOOD
