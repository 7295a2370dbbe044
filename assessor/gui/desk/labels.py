"""A label for the desk's crowded rows."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel, QSizePolicy

from assessor.gui.theme import Tone
from assessor.gui.widgets.basics import ElidedLabel, styled


class FittingLabel(ElidedLabel):
    """It takes the width of its text where there is room, and is cut short where there is not."""

    def __init__(self, tone: Tone = Tone.PLAIN) -> None:
        super().__init__()
        styled(self, tone=tone)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QLabel.sizeHint(self) + QSize(2, 0)
