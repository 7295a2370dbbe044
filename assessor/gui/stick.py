"""The stick in the window: putting the program on one, and starting from one."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QSize
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from assessor.campaign.stick import OwnedPack, newest_packs
from assessor.gui.jobs import Worker
from assessor.gui.start import recent_files
from assessor.gui.theme import GRID, Tone
from assessor.gui.widgets.basics import ElidedLabel, column, embolden, link_button, row, styled
from assessor.gui.widgets.dialogs import Form, pick_folder, present
from assessor.judging.events import Role
from assessor.support.errors import InputError
from assessor.support.i18n import _, listed
from assessor.support.portable import own_folder, programs_in

_PORTABLE_SETTING = "portable"


class ProgramField(QWidget):
    """The choice to copy a portable folder with the packs: the one used last, or this program's."""

    def __init__(self) -> None:
        super().__init__()
        self._folder: Path | None = None
        self._box = QCheckBox(_("Add the program, so that nothing needs installing"))
        self._box.toggled.connect(self._require_folder)
        self._source = styled(ElidedLabel(), tone=Tone.MUTED)
        self._source.setText(_("It is copied from a portable folder."))
        choose = link_button(_("Portable folder…"), self._pick)
        self.setLayout(column(self._box, row(self._source, choose)))
        for folder in filter(None, (own_folder(), QSettings().value(_PORTABLE_SETTING))):
            with suppress(InputError, OSError):
                self._use(Path(str(folder)))

    @property
    def folder(self) -> Path | None:
        return self._folder if self._box.isChecked() else None

    def _require_folder(self, is_ticked: bool) -> None:
        if is_ticked and not self._folder:
            self._pick()

    def _pick(self) -> None:
        for folder in pick_folder(self, _("Choose the portable folder")):
            try:
                self._use(folder)
                QSettings().setValue(_PORTABLE_SETTING, str(folder))
            except InputError as error:
                present(self, error)
        self._box.setChecked(self._folder is not None)

    def _use(self, folder: Path) -> None:
        systems = listed(layout.system for layout in programs_in(folder))
        self._folder = folder
        self._source.setText(_("For {system}, from {folder}").format(system=systems, folder=folder))


class OwnerForm(Form):
    """It asks even who was here last, since people share both sticks and laptops."""

    def __init__(self, parent: QWidget, packs: list[OwnedPack]) -> None:
        super().__init__(parent, _("Who are you?"), _("Choose your name."), _("Start"))
        self.names = QListWidget()
        embolden(self.names, 1.2)
        for title in _titles(packs):
            QListWidgetItem(title, self.names).setSizeHint(QSize(0, 5 * GRID))
        self.add(self.names)
        self.confirm.setEnabled(False)
        self.names.itemSelectionChanged.connect(
            lambda: self.confirm.setEnabled(bool(self.names.selectedItems()))
        )
        self.names.itemDoubleClicked.connect(self.accept)
        self.names.setFocus()
        # A stick's drive letter changes, so a recent pack is known by its name alone.
        files = [pack.path.name for pack in packs]
        if last := next((path.name for path in recent_files() if path.name in files), None):
            self.names.setCurrentRow(files.index(last))


def open_own_pack(
    window: QWidget, worker: Worker, stick: Path, open_file: Callable[[Path], object]
) -> None:
    """Open the only person's pack on a stick, or ask whose to open."""

    def choose(packs: list[OwnedPack]) -> None:
        if len(packs) == 1:
            open_file(packs[0].path)
        elif packs and (form := OwnerForm(window, packs)).ask():
            open_file(packs[form.names.currentRow()].path)

    worker.start_modal(window, lambda _progress: newest_packs(stick), choose)


def _titles(packs: list[OwnedPack]) -> list[str]:
    """Name each pack by its owner, and by its file where that does not tell it from the others."""
    names = [
        _("{name}, as lead").format(name=pack.owner) if pack.role is Role.RULING else pack.owner
        for pack in packs
    ]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name} ({pack.path.name})".strip()
        for name, pack in zip(names, packs, strict=True)
    ]
