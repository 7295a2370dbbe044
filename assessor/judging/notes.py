"""Notes that were typed at the desk, and are not on disk yet."""

from assessor.judging.desk import Desk, DeskPage


class NoteDrafts:
    """A draft is dropped only once it is stored. A lead's is the reason for their next ruling."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._drafts: dict[DeskPage, str] = {}

    @property
    def unstored(self) -> list[str]:
        return [text for page, text in self._drafts.items() if self.is_unstored(page)]

    def is_unstored(self, page: DeskPage) -> bool:
        return self.text(page).strip() != page.progress.note(page.item)

    def text(self, page: DeskPage) -> str:
        return self._drafts.get(page, page.progress.note(page.item))

    def edit(self, page: DeskPage, text: str) -> None:
        self._drafts[page] = text

    def reason_for_ruling(self, page: DeskPage) -> str:
        return self.text(page).strip() if self._desk.is_lead else ""

    def drop(self, page: DeskPage) -> None:
        self._drafts.pop(page, None)

    def store(self) -> None:
        if not self._desk.is_lead:
            for page, text in list(self._drafts.items()):
                self._desk.write_note(page, text.strip())
                self.drop(page)
