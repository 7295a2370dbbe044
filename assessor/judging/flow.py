"""What each press at the desk does. An answer is on disk before the desk moves on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial

from assessor.collection.copies import resembling
from assessor.collection.surroundings import Summary, summarize
from assessor.judging import receipts, sites
from assessor.judging.choices import Choice, Key
from assessor.judging.desk import Desk, DeskPage
from assessor.judging.events import Answer, NoGrade
from assessor.judging.inner_pages import SummaryOf
from assessor.judging.notes import NoteDrafts
from assessor.judging.offers import FindCopies, Offers
from assessor.judging.presses import Clock, Press, PressGate, Stopwatch
from assessor.judging.questions import (
    LinkedPage,
    NestedYes,
    Offer,
    PageQuestion,
    PracticeResult,
    Question,
    Selection,
    TopicCard,
)
from assessor.judging.route import Route
from assessor.judging.workload import Item
from assessor.pages.page import Page
from assessor.support.errors import AssessorError, FileReplacedError, explain
from assessor.support.i18n import _
from assessor.tasks.task import LOWEST_GRADE

_OTHER_KEYS: dict[tuple[type, str], str] = {
    (Offer, Key.ENTER): Key.YES,
    (Offer, Key.ESCAPE): Key.NO,
    (Selection, Key.NO): Key.REJECT,
}


class Flow:
    """Whoever shows `question` calls `shown` once it is on screen, and passes on each press."""

    def __init__(
        self,
        desk: Desk,
        clock: Clock = time.monotonic,
        find_copies: FindCopies | None = None,
        summary_of: SummaryOf | None = None,
        changed: Callable[[], object] = lambda: None,
    ) -> None:
        """`changed` is called when `find_copies` has called back."""
        self.desk, self.notes, self.stopwatch = desk, NoteDrafts(desk), Stopwatch(clock)
        find_copies = find_copies or self._find_copies_now
        self.offers = Offers(desk.is_lead, find_copies, summary_of or cache(self._summary), changed)
        self.route = Route(desk, self.offers, self._follow)
        self.stored = self.ignored = self.failure = ""
        """These say what was last stored, why a press did nothing, and why a write failed."""
        self.replacement: FileReplacedError | None = None
        """Once this is set, the desk must be opened again."""
        self._gate, self._digest = PressGate(clock), ""
        self._timed: DeskPage | None = None
        self.route.start()

    @property
    def question(self) -> Question:
        return self.route.question

    # What is on screen

    def shown(self, digest: str = "") -> None:
        """Note that all that the question is about is on screen. `digest` is its page's."""
        self._gate.show()
        if isinstance(self.question, PageQuestion):
            self._digest = digest
            self.stopwatch.start()

    def hidden(self, is_unviewable: bool = False) -> None:
        """Note that the page is loading, is covered, or cannot be shown at all."""
        self._gate.hide(is_unviewable)

    # Presses

    def press(self, key: str, press: Press) -> None:
        question = self.question
        meant = _OTHER_KEYS.get((type(question), key), key)
        choice = next((each for each in question.choices if each.key == meant), None)
        if choice is None and key == Key.ESCAPE:
            return
        self.ignored = self._refusal(choice, press)
        if choice and not self.ignored:
            with self._writing():
                self._choose(choice)

    def type_letter(self, press: Press) -> None:
        self._gate.note_letter(press)
        self.ignored = _("Not recorded: letters do not answer.")

    def undo(self) -> None:
        self._revert(self.desk.can_undo, self.desk.undo, receipts.of_undo)

    def redo(self) -> None:
        self._revert(self.desk.can_redo, self.desk.redo, receipts.of_redo)

    def store_notes(self) -> None:
        with self.reporting(_("The note is kept, but is not stored yet. {reason}")):
            self.notes.store()
        if self.desk.is_lead and (page := self.route.page) and self.notes.is_unstored(page):
            self.ignored = _("The reason is stored when you give your ruling.")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Store any notes that wait, and then run a block that writes. No fault is raised."""
        self.failure = ""
        self.store_notes()
        with self.reporting(_("Not stored, so the desk stays where it is. {reason}")):
            yield

    @contextmanager
    def reporting(self, failure: str) -> Iterator[None]:
        """Put the reason for any fault of a file into the text `failure`, and show that."""
        try:
            yield
        except FileReplacedError as error:
            self.replacement = error
        except (AssessorError, OSError) as error:
            self.failure = failure.format(reason=explain(error) or error)

    def _refusal(self, choice: Choice | None, press: Press) -> str:
        if choice and choice.is_harmless and not press.is_repeat:
            return ""
        needs_page = choice is not None and not isinstance(choice.answer, NoGrade)
        refusal, question = self._gate.refusal(press, needs_page), self.question
        if choice is None:
            keys = "  ".join(each.key for each in question.choices)
            text = _("Not recorded. The keys here are: {keys}").format(keys=keys)
            return text if keys else _("Not recorded: no page is waiting.")
        if isinstance(question, Offer) and not question.is_ready:
            return _("Not recorded: the pages were still being compared.")
        return refusal

    def _choose(self, choice: Choice) -> None:
        match self.question:
            case PageQuestion(site=Offer() as site) if choice.key == Key.WITH_SITE:
                self._answer_with_site(site)
            case PageQuestion(page) if choice.key == Key.REJECT:
                offer = self.offers.to_reject(page, sites.open_on_site(page))
                self._offer(offer, _("No page of this site is open."))
            case Selection(page, items) if choice.key == Key.REJECT:
                self._offer(self.offers.to_reject(page, items), "")
            case Selection(page, items) if choice.key == Key.PART:
                offer = self.offers.to_settle(page, items)
                self._offer(offer, _("Say yes to their key resource first."))
            case PageQuestion(page) | LinkedPage(page) if choice.answer is not None:
                answer = partial(self._answer, page, choice.answer, choice.reason)
                self._ask_if_nested(page, page, choice.answer, answer)
            case LinkedPage(page, linked=Page() as linked) if choice.key == Key.NOMINATE:
                nominee = DeskPage(
                    page.progress, Item(page.progress.item_doc(linked.id), linked.url)
                )
                nominate = partial(self._nominate, page, linked)
                self._ask_if_nested(page, nominee, page.progress.task.top_grade, nominate)
            case NestedYes() as question if choice.key != Key.ESCAPE:
                self._resolve_nested(question, choice.key)
            case LinkedPage(page) | NestedYes(page) | Selection(page):
                self.route.go(page)
            case Offer() as offered:
                self._close_offer(offered, is_accepted=not choice.is_harmless)
            case PracticeResult(page):
                self.route.go_past(page)
            case TopicCard(page):
                self.route.enter(page)

    def _ask_if_nested(
        self, page: DeskPage, subject: DeskPage, answer: Answer, store: Callable[[], None]
    ) -> None:
        progress = page.progress
        is_new_yes = progress.task.is_relevant(answer) and not progress.is_positive(
            subject.item.doc
        )
        parent = is_new_yes and self.offers.are_made_for(page) and sites.key_resource_above(subject)
        if parent:
            self.route.ask(NestedYes(page, subject, parent, store))
        else:
            store()

    def _resolve_nested(self, question: NestedYes, key: str) -> None:
        if key == Key.YES:
            question.store_yes()
            return
        item = question.subject.item
        parts, copies = ([], [item]) if key == Key.COPY else ([item], [])
        self.desk.settle(question.parent, parts, copies)
        self.stored = receipts.of_answer(question.subject)
        self.route.return_to(question.page)

    def _answer(self, page: DeskPage, answer: Answer, reason: int) -> None:
        if self.desk.is_lead and answer == NoGrade.LATER:
            self.route.go_on()
            self.ignored = _("Skipped: the page still waits for a ruling.")
            return
        note = self.notes.reason_for_ruling(page)
        self.desk.answer(page, answer, self._digest, self.stopwatch.seconds(), reason, note)
        if self.desk.is_lead:
            self.notes.drop(page)
        self.stored = receipts.of_answer(page)
        if page.item.solution and page.answer.grade is not None:
            self.route.ask(PracticeResult(page))
        elif offer := self.offers.after_yes(page, page):
            self.route.ask(offer)
        else:
            self.route.go_past(page)

    def _answer_with_site(self, site: Offer) -> None:
        seconds = self.stopwatch.seconds()
        self.desk.answer_with_site(
            site.page, site.chosen_parts, site.chosen_copies, self._digest, seconds
        )
        self.stored = receipts.of_whole_site(site)
        self.route.go_past(site.page)

    def _nominate(self, page: DeskPage, linked: Page) -> None:
        nominee = self.desk.nominate(page.progress, linked)
        self.stored = receipts.of_answer(nominee)
        if offer := self.offers.after_yes(page, nominee):
            self.route.ask(offer)
        else:
            self.route.go(page)

    def _close_offer(self, offer: Offer, is_accepted: bool) -> None:
        if is_accepted and offer.chosen:
            if offer.parent:
                self.desk.settle(offer.parent, offer.chosen_parts, offer.chosen_copies)
            else:
                pages = (DeskPage(offer.page.progress, item) for item in offer.chosen)
                self.desk.answer_all(pages, LOWEST_GRADE)
            self.stored = receipts.of_offer(offer)
        self.offers.close(offer)
        self.route.return_to(offer.page)

    def _revert(
        self, is_possible: bool, revert: Callable[[], DeskPage | None], say: Callable[[int], str]
    ) -> None:
        if not is_possible:
            self.ignored = _("There is nothing to take back.")
            return
        with self._writing():
            page = revert()
            self.stored = say(len(self.desk.changed_docs))
            if page:
                self.route.go(page)
            else:
                self.route.go_on()

    def _offer(self, offer: Offer | None, otherwise: str) -> None:
        if offer:
            self.route.ask(offer)
        else:
            self.ignored = otherwise

    def _follow(self, question: Question) -> None:
        self._gate.ask()
        self.ignored = ""
        page = (
            question.page if isinstance(question, PageQuestion | LinkedPage | NestedYes) else None
        )
        if page != self._timed:
            self._timed, self._digest = page, ""
            self.stopwatch.reset()

    def _find_copies_now(
        self, original: str, docs: list[str], then: Callable[[list[str]], None]
    ) -> None:
        then(resembling(self.desk.source, original, docs))

    def _summary(self, doc: str) -> Summary | None:
        return summarize(self.desk.source, doc) if self.desk.source else None
