"""The titles of the desk's pages, which are read when they are first asked for."""

from PySide6.QtCore import QObject, QTimer, Signal

from assessor.gui.viewer.reader import Reader, Summaries, Summary


class Titles(QObject):
    """It reads the titles that are asked for, such as those of the rows that get painted."""

    found = Signal()

    def __init__(self, reader: Reader, parent: QObject) -> None:
        super().__init__(parent)
        self._summaries = Summaries(reader, self._keep)
        self._known: dict[str, Summary] = {}
        self._wanted: list[str] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._fetch)

    def of(self, doc: str) -> str:
        summary = self.summary_of(doc)
        return summary.title if summary else ""

    def summary_of(self, doc: str) -> Summary | None:
        if doc not in self._known and doc not in self._wanted:
            self._wanted.insert(0, doc)  # the rows that were scrolled past can wait
            self._timer.start()
        return self._known.get(doc)

    def _fetch(self) -> None:
        self._summaries.fetch(list(self._wanted))

    def _keep(self, doc: str, summary: Summary) -> None:
        self._known[doc] = summary
        self._wanted.remove(doc)
        self.found.emit()
