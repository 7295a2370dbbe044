"""From page to page: an answer is stored, and only then does the desk move on."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from assessor.collection.copies import resembling
from assessor.gui.desk.offer import Offer
from assessor.gui.desk.site_tree import ALL, YESES, SiteTree
from assessor.gui.desk.stage import Stage
from assessor.gui.desk.stopwatch import Stopwatch
from assessor.gui.jobs import Job
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.dialogs import present
from assessor.judging.binder import Binder, State
from assessor.judging.desk import Desk, Place
from assessor.judging.events import Answer, Role
from assessor.judging.tasks import TD
from assessor.judging.work import Item
from assessor.pages import urls
from assessor.support.i18n import _

_PRELOADED = 2


class Flow(QObject):
    moved = Signal()
    note: QLineEdit

    def __init__(
        self, desk: Desk, reader: Reader, stage: Stage, tree: SiteTree, offer: Offer, view: QWidget
    ) -> None:
        super().__init__(view)
        self.place: Place | None = None
        self._desk, self._reader, self._view = desk, reader, view
        self._stage, self._tree, self._offer = stage, tree, offer
        self._is_lead = desk.work.role == Role.RULING
        self._stopwatch, self._is_timing = Stopwatch(self), False
        self._pending_offer: Job | None = None
        stage.judged.changed.connect(self._start_timing)
        tree.place_chosen.connect(self.go)

    @property
    def can_judge(self) -> bool:
        """The page is on screen, and no other is. With no collection, its id is all there is."""
        card = self._stage.judged.card
        return self.can_defer and card is not None and (card.is_shown or self._desk.source is None)

    @property
    def can_defer(self) -> bool:
        card = self._stage.judged.card
        return bool(self.place and card and card.is_settled and not self._stage.is_previewing)

    @property
    def can_nominate(self) -> bool:
        card = self._stage.preview.card
        return bool(
            self.place
            and card
            and card.is_shown
            and not self._is_lead
            and not self.place.binder.sheet.target
        )

    @property
    def can_reject_site(self) -> bool:
        place = self.place
        if not place or self._is_lead or place.binder.topic.task != TD:
            return False
        return self.can_judge and (not place.state.is_done or bool(self._desk.open_on_site(place)))

    def start(self) -> None:
        binders = self._desk.binders
        if binders:
            self._tree.show_place(Place(binders[0], binders[0].items[0]))
        self.go(self._desk.resume())

    def go(self, place: Place | None) -> None:
        self.keep_note()
        self._offer.dismiss()
        if self._pending_offer:
            self._pending_offer.drop()
        self.place, self._is_timing = place, False
        if place:
            self._stage.show_place(place, list(islice(self._desk.upcoming(place), _PRELOADED)))
        else:
            self._stage.clear()
        self._tree.show_place(place)
        self.moved.emit()

    def go_on(self) -> None:
        """To the next open page. The last one left for later stays on screen."""
        place = self.place
        is_waiting = place and place.item.doc in place.binder.by_doc and not place.state.is_done
        self.go(next(self._desk.upcoming(place), place if is_waiting else None))

    def step(self, step: int) -> None:
        if neighbour := self._tree.neighbour(self.place, step):
            self.go(neighbour)

    def keep_note(self) -> None:
        if self.place and not self._is_lead and self.note.isModified():
            self.note.setModified(False)
            place, text = self.place, self.note.text().strip()
            self._store(lambda: self._desk.write_note(place, text))

    def answer(self, answer: Answer, criterion: int = 0) -> None:
        place, content = self.place, self._stage.judged.content
        if not place or not (
            self.can_judge if answer in (Answer.YES, Answer.NO) else self.can_defer
        ):
            return
        if criterion and place.binder.topic.task != TD:
            return
        if self._is_lead and answer is Answer.LATER:
            self.go_on()
            return
        if self._is_lead and answer is Answer.CANNOT_VIEW:
            answer = Answer.UNJUDGEABLE
        digest, reason = (
            content.page.digest if content else "",
            self.note.text().strip() if self._is_lead else "",
        )
        was_done = place.state.is_done
        if self._store(
            lambda: self._desk.answer(
                place, answer, digest, self._stopwatch.seconds(), criterion, reason
            )
        ):
            self._advance(place, is_review=was_done)
            self._offer_beneath(place)

    def nominate(self) -> None:
        place, content = self.place, self._stage.preview.content
        if not (place and content and self.can_nominate):
            return
        nominated: list[Place] = []
        if self._store(lambda: nominated.append(self._desk.nominate(place.binder, content.page))):
            self.go(place)
            self._offer_beneath(nominated[0])

    def revert(self, undo_or_redo: Callable[[], Place | None]) -> None:
        self.keep_note()
        reverted: list[Place | None] = []
        if self._store(lambda: reverted.append(undo_or_redo())):
            is_listed = self.place and self.place.item.doc in self.place.binder.by_doc
            self.go(reverted[0] or (self.place if is_listed else None))

    def offer_rejection(self) -> None:
        place = self.place
        if place and self.can_reject_site:
            items = self._desk.open_on_site(place)

            def reject(ticked: list[Item]) -> None:
                if self._store(lambda: self._desk.reject(place.binder, ticked)):
                    self._resume(place.binder)

            question = _("Open pages on {site}: {count}. Is none of them a key resource?")
            self._offer.make(
                question.format(site=place.item.site, count=len(items)),
                items,
                _("Reject them"),
                reject,
                outcome=_("no"),
            )

    def _store(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except Exception as error:
            present(self._view, error, _("That was not stored, so the desk stays where it is."))
            return False
        return True

    def _advance(self, place: Place, is_review: bool) -> None:
        """A changed answer leads on through the filtered list; a new one to the next open page."""
        if is_review and self._tree.filter.currentIndex() != ALL:
            if following := self._tree.neighbour(place, 1):
                self.go(following)
                return
            self._tree.filter.setCurrentIndex(ALL)
        self.go_on()
        if not is_review:
            self._offer_review(place.binder)

    def _resume(self, binder: Binder) -> None:
        """After several pages were settled at once."""
        self.go_on() if not self.place or self.place.state.is_done else self.go(self.place)
        self._offer_review(binder)

    def _offer_beneath(self, parent: Place) -> None:
        items = self._desk.open_beneath(parent)

        def offer(copies: list[str]) -> None:
            def settle(ticked: list[Item]) -> None:
                parts = [item for item in ticked if item.doc not in copies]
                same = [item for item in ticked if item.doc in copies]
                if self._store(lambda: self._desk.settle(parent, parts, same)):
                    self._resume(parent.binder)

            question = _(
                "Open pages beneath the key resource {url}: {count}. Are they part of its site?"
            )
            question = question.format(url=urls.brief(parent.item.url), count=len(items))
            self._offer.make(
                question,
                items,
                _("Settle them"),
                settle,
                outcome=_("no: part of this site"),
                copies=copies,
            )

        if items:
            docs = [item.doc for item in items]
            self._pending_offer = self._reader.ask(
                lambda source: resembling(source, parent.item.doc, docs), offer
            )

    def _offer_review(self, binder: Binder) -> None:
        yeses = binder.having(State.YES)
        if (
            yeses
            and binder.topic.task == TD
            and not self._is_lead
            and binder.done == len(binder.items)
        ):

            def review(_ticked: list[Item]) -> None:
                self._tree.filter.setCurrentIndex(YESES)
                self.go(Place(binder, yeses[0]))

            question = _("You have finished topic {topic}, “{title}”. Are these its key resources?")
            self._offer.make(
                question.format(topic=binder.topic.id, title=binder.topic.title),
                yeses,
                _("Review them"),
                review,
            )

    def _start_timing(self) -> None:
        if self.can_defer and not self._is_timing:
            self._is_timing = True
            self._stopwatch.restart()
