"""What the desk can ask. It shows one of these at a time, and keys answer only that one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from assessor.judging.choices import Choice, Key, Kind, grades_and_reasons, harmless, ways_out
from assessor.judging.desk import DeskPage
from assessor.judging.listing import address
from assessor.judging.topic_progress import TopicProgress
from assessor.judging.workload import Item
from assessor.pages.page import Page
from assessor.support.i18n import _, plural


@dataclass(eq=False)
class Offer:
    """Pages to settle at once: as part of the key resource `parent`, or else as not relevant."""

    page: DeskPage
    items: list[Item]
    ticked: set[str]
    parent: DeskPage | None = None
    parents: list[DeskPage] = field(default_factory=list)
    """Where the pages were picked by hand, any of these can be made the parent."""
    copies: set[str] = field(default_factory=set)
    is_ready: bool = True
    """This is false while the pages are being compared with the parent."""

    @property
    def chosen(self) -> list[Item]:
        return [item for item in self.items if item.doc in self.ticked]

    @property
    def chosen_parts(self) -> list[Item]:
        return [item for item in self.chosen if item.doc not in self.copies]

    @property
    def chosen_copies(self) -> list[Item]:
        return [item for item in self.chosen if item.doc in self.copies]

    @property
    def heading(self) -> str:
        if self.parents:
            return _("These pages are part of:")
        return _("Pages beneath your key resource") if self.parent else _("Pages to reject")

    @property
    def text(self) -> str:
        count = len(self.ticked)
        if self.parent:
            return plural(
                "Is the ticked page part of {url}?",
                "Are the {count} ticked pages part of {url}?",
                count,
                url=address(self.parent.item),
            )
        return plural("Say no to the ticked page?", "Say no to the {count} ticked pages?", count)

    @property
    def choices(self) -> list[Choice]:
        accept = _("Yes, settle them") if self.parent else _("Reject them")
        return [
            Choice(
                Key.YES, accept, Kind.YES if self.parent else Kind.NO, _("Enter does the same.")
            ),
            harmless(Key.NO, _("Judge them one by one"), Kind.PLAIN, _("Esc does the same.")),
        ]


class InnerPages(Offer):
    """An offer to reject pages. Nobody asked for it, so a digit meant for a page does nothing."""

    @property
    def heading(self) -> str:
        return _("These pages lie inside sites, and their titles do not name the topic.")

    @property
    def choices(self) -> list[Choice]:
        return [
            Choice(Key.ENTER, _("Reject them"), Kind.NO),
            harmless(Key.ESCAPE, _("Judge them one by one"), Kind.PLAIN),
        ]


@dataclass(eq=False)
class PageQuestion:
    """The task's question about one page."""

    page: DeskPage
    is_lead: bool
    has_offers: bool
    site: Offer | None
    """These are the open pages beneath this one, which a yes can settle in the same press."""

    @property
    def text(self) -> str:
        return _(self.page.progress.task.question)

    @property
    def choices(self) -> list[Choice]:
        choices = grades_and_reasons(self.page.progress.task)
        if self.has_offers:
            meaning = _("List the open pages of this site, to say no to them at once.")
            choices.append(harmless(Key.REJECT, _("No to the whole site…"), Kind.ASIDE, meaning))
        choices += ways_out(self.is_lead)
        if self.site and self.site.is_ready:
            count = len(self.site.items)
            text = plural("Yes, with the marked page", "Yes, with {count} marked pages", count)
            meaning = _("Say yes, and settle the pages beneath it as the list shows.")
            choices.append(Choice(Key.WITH_SITE, text, Kind.WHOLE_SITE, meaning))
        return choices


@dataclass(eq=False)
class Selection:
    """Some rows of the list are selected, so the keys are about them."""

    page: DeskPage
    items: list[Item]

    @property
    def text(self) -> str:
        return plural("{count} page is selected.", "{count} pages are selected.", len(self.items))

    @property
    def choices(self) -> list[Choice]:
        return [
            harmless(Key.PART, _("Part of a key resource…"), Kind.PLAIN),
            harmless(Key.REJECT, _("No to these…"), Kind.NO),
            harmless(Key.ESCAPE, _("Cancel"), Kind.PLAIN),
        ]


@dataclass(eq=False)
class LinkedPage:
    """Another page is being read, so a digit could be meant for either, and none answers."""

    page: DeskPage
    is_lead: bool
    linked: Page | None

    @property
    def text(self) -> str:
        return _("You are reading a linked page.")

    @property
    def choices(self) -> list[Choice]:
        progress = self.page.progress
        choices = [harmless(Key.ESCAPE, _("Back to judging"), Kind.ONWARD)]
        if not (self.is_lead or progress.work.target or progress.topic.is_practice):
            label = progress.task.label_name(progress.task.top_grade)
            text = _("Nominate as “{label}”").format(label=label)
            meaning = _("Answer “{label}” for the linked page, even if it is not in your list.")
            choices.append(Choice(Key.NOMINATE, text, Kind.YES, meaning.format(label=label)))
        return choices + ways_out(self.is_lead)


@dataclass(eq=False)
class NestedYes:
    """A yes to `subject` waits here, because that page lies beneath the key resource `parent`."""

    page: DeskPage
    subject: DeskPage
    parent: DeskPage
    store_yes: Callable[[], object]

    @property
    def text(self) -> str:
        return _("This lies beneath a key resource. Is it a site of its own?")

    @property
    def choices(self) -> list[Choice]:
        others = [
            Choice(Key.NO, _("No, a part of it"), Kind.NO),
            Choice(Key.COPY, _("No, a copy of it"), Kind.NO),
        ]
        return [
            Choice(Key.YES, _("Yes, a key resource too"), Kind.YES),
            *(others if self.subject.is_listed else []),
            harmless(Key.ESCAPE, _("Cancel"), Kind.PLAIN),
        ]


@dataclass(eq=False)
class PracticeResult:
    """The lead's ruling on a practice page that was just answered."""

    page: DeskPage

    @property
    def is_right(self) -> bool:
        solution = self.page.item.solution
        return solution is not None and solution.grade == self.page.answer.grade

    @property
    def text(self) -> str:
        return _("The lead agrees with you.") if self.is_right else _("The lead ruled otherwise.")

    @property
    def choices(self) -> list[Choice]:
        return [Choice(Key.ENTER, _("Next page"), Kind.ONWARD)]


@dataclass(eq=False)
class TopicCard:
    """It introduces the topic of `page`, and sums up the one that was just `finished`."""

    page: DeskPage
    finished: TopicProgress | None
    is_first_of_task: bool

    @property
    def text(self) -> str:
        return _("Read the topic, then start.")

    @property
    def choices(self) -> list[Choice]:
        start = _("Continue") if self.page.progress.done else _("Start judging")
        return [Choice(Key.ENTER, start, Kind.ONWARD)]


@dataclass(eq=False)
class AllDone:
    finished: TopicProgress | None
    page: None = None

    @property
    def text(self) -> str:
        return _("No page is waiting.")

    @property
    def choices(self) -> list[Choice]:
        return []


Question = (
    Offer | PageQuestion | Selection | LinkedPage | NestedYes | PracticeResult | TopicCard | AllDone
)
