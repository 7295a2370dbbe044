"""What fills the desk between pages: the card of a topic, and the end of the work."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QWidget

from assessor.gui.desk.header import topic_position
from assessor.gui.theme import GRID, Colour, Tone
from assessor.gui.widgets.basics import STRETCH, Member, button, column, label, link_button, row
from assessor.gui.widgets.surfaces import Icon, card, chip
from assessor.judging.desk import Desk, DeskPage
from assessor.judging.listing import address
from assessor.judging.questions import AllDone, PracticeResult, TopicCard
from assessor.judging.topic_progress import TopicProgress
from assessor.judging.workload import Topic
from assessor.support.i18n import _, abbreviate, plural
from assessor.tasks.task import Task

_CARD_WIDTH = 96 * GRID


def topic_card(desk: Desk, question: TopicCard, review: Callable[[], object]) -> list[QWidget]:
    progress = question.page.progress
    topic, left = progress.topic, len(progress.items) - progress.done
    facts = [
        f"{_(progress.task.title)} {topic.id}",
        plural("{count} page to judge", "{count} pages to judge", left),
    ]
    position = chip(topic_position(desk, progress), Tone.ACCENT)
    members: list[Member] = [
        row(position, label(" · ".join(facts), wrap=True, tone=Tone.MUTED)),
        label(topic.title, wrap=True, scale=1.9),
        *topic_details(topic),
    ]
    if topic.is_practice and not desk.is_lead:
        text = _(
            "This topic is for practice, and does not count. After each answer you see the lead's."
        )
        members.append(label(text, wrap=True, tone=Tone.ACCENT))
    cards = [*_summary(desk, question.finished, review), card(*members, margin=3 * GRID)]
    if question.is_first_of_task:
        keys = label(_("Keys (F1)"), tone=Tone.MUTED)
        heading = row(label(_("How to judge"), scale=1.25), STRETCH, keys)
        asked = label(_(progress.task.question), wrap=True, scale=1)
        cards.append(card(heading, asked, *instructions(progress.task), margin=3 * GRID))
    return _narrowed(cards)


def closing_card(
    desk: Desk,
    question: AllDone,
    review: Callable[[], object],
    hand_in: Callable[[], object] | None,
    go_back: Callable[[], object] | None,
) -> list[QWidget]:
    if desk.is_lead and not hand_in:
        text = _("Nothing waits for a ruling.")
    elif not desk.topics:
        text = _("There is no work for {name}. The organizer builds a pool and assigns it.")
        text = text.format(name=desk.workload.assessor)
    elif hand_in:
        text = _("All pages are judged. The organizer needs your latest hand-in.")
    else:
        text = _("All pages are judged, and every answer is stored.")
    action = row()
    if hand_in:
        write = button(_("Hand in…"), hand_in, "Ctrl+S", focus=False, primary=True)
        action = row(write, label("Ctrl+S", tone=Tone.MUTED), STRETCH)
    elif go_back:
        action = row(button(_("Back to the campaign"), go_back, focus=False, primary=True), STRETCH)
    last = card(label(text, wrap=True, scale=1.25), action, margin=3 * GRID, spacing=2 * GRID)
    return _narrowed([*_summary(desk, question.finished, review), last])


def topic_details(topic: Topic) -> list[QLabel]:
    lines = [label(text, wrap=True) for text in (topic.description, topic.narrative) if text]
    if topic.guidance:
        text = _("Guidance: {text}").format(text=topic.guidance)
        lines.append(label(text, wrap=True, tone=Tone.WARNING))
    return lines


def instructions(task: Task) -> list[Member]:
    """Return a task's instructions, followed by what each grade means."""
    members: list[Member] = [label(_(task.instructions), wrap=True)] if task.instructions else []
    for each in reversed(task.labels):
        if each.meaning:
            name = label(f"{each.grade}  {_(each.name)}", wrap=True, scale=1)
            members.append(column(name, label(_(each.meaning), wrap=True), spacing=0))
    return members


def _summary(
    desk: Desk, finished: TopicProgress | None, review: Callable[[], object]
) -> list[QWidget]:
    if finished is None or desk.is_lead:
        return []
    positives = finished.positives()
    text = plural(
        "You have finished “{title}”, with {count} relevant page.",
        "You have finished “{title}”, with {count} relevant pages.",
        len(positives),
        title=finished.topic.title,
    )
    if finished.topic.is_practice:
        results = [PracticeResult(DeskPage(finished, item)) for item in finished.items]
        text = plural(
            "The practice is over. You agree with the lead on {right} of {count} page.",
            "The practice is over. You agree with the lead on {right} of {count} pages.",
            len(results),
            right=sum(result.is_right for result in results),
        )
        positives = []
    lines = [label(text, wrap=True)]
    if positives and finished.task.sites:
        lines.append(label(abbreviate(map(address, positives)), wrap=True, tone=Tone.MUTED))
    layout = row(Icon("check-circle", Colour.GREEN), column(*lines, spacing=2))
    layout.setStretch(1, 1)
    if positives:
        layout.addWidget(link_button(_("Review them (Ctrl+J)"), review, focus=False))
    return [card(layout)]


def _narrowed(cards: list[QWidget]) -> list[QWidget]:
    for each in cards:
        each.setMaximumWidth(_CARD_WIDTH)
    return cards
