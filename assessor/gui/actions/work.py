"""Handing work out to people, moving it between them, and taking their answers in."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QSpinBox

from assessor import Campaign
from assessor.campaign.assignments import assigned_summary, moved_summary
from assessor.campaign.merging import MergeReport
from assessor.campaign.pack_order import PackOrder
from assessor.campaign.pack_sizes import sizes_sentence
from assessor.campaign.status import Status
from assessor.gui.session import Session, Work
from assessor.gui.stick import ProgramField
from assessor.gui.widgets.basics import label
from assessor.gui.widgets.dialogs import Form, pick_files, pick_folder, tell
from assessor.judging.desk import Desk
from assessor.report.status_tables import merge_table
from assessor.support.i18n import _, plural
from assessor.support.progress import Progress


class NamesField(QPlainTextEdit):
    def __init__(self, names: Sequence[str] = (), hint: str = "") -> None:
        super().__init__("".join(f"{name}\n" for name in names), tabChangesFocus=True)
        self.moveCursor(QTextCursor.MoveOperation.End)  # so that typing adds a name
        self.setPlaceholderText(hint or _("One name on each line"))

    @property
    def names(self) -> list[str]:
        typed = re.split(r"[\n,;，；、]", self.toPlainText())
        return list(filter(None, map(str.strip, typed)))


def desk_of(name: str) -> Work[Desk]:
    return lambda campaign, progress: campaign.judgments.desk(name, progress=progress)


def assign(session: Session) -> None:
    def ask(working: list[str], kept_overlap: float) -> None:
        explanation = _(
            "Each topic that has no owner goes to one person, balanced by work. The overlap is "
            "the share of it that a second person judges too, so that agreement can be measured."
        )
        form = Form(session.window, _("Assign"), explanation, _("Assign"))
        field, shown = NamesField(working), round(100 * kept_overlap)
        percent = QSpinBox(maximum=100, suffix=" %", value=shown)
        afresh = QCheckBox(_("Also deal again the topics that nobody has begun"))
        form.fields.addRow(_("Names"), field)
        form.fields.addRow(_("Overlap"), percent)
        form.fields.addRow("", afresh)
        form.require(field)
        if form.ask():
            names, again = field.names, afresh.isChecked()
            overlap = None if percent.value() == shown else percent.value() / 100
            session.write(
                lambda campaign, progress: campaign.assignments.deal(
                    names, overlap, again, progress=progress
                ),
                report,
            )

    def report(count: int) -> None:
        session.said.emit(assigned_summary(count))

    session.run(
        lambda campaign, _progress: (campaign.assignments.people(), campaign.assignments.overlap),
        lambda found: ask(*found),
    )


def write_packs(
    session: Session,
    plan_of: Work[list[PackOrder]] = lambda campaign, progress: campaign.packs.plan((), progress),
) -> None:
    def prepare(campaign: Campaign, progress: Progress) -> tuple[list[PackOrder], dict[str, int]]:
        plan = plan_of(campaign, progress)
        return plan, campaign.packs.sizes(plan, progress)

    def ask(plan: list[PackOrder], sizes: dict[str, int]) -> None:
        def chosen() -> list[PackOrder]:
            return [order for order in plan if whose.currentData() in (None, order.name)]

        def say_size() -> None:
            size.setText(sizes_sentence({order.name: sizes[order.name] for order in chosen()}))

        explanation = _("A pack holds one person's work with its pages. Copy it to their laptop.")
        form = Form(session.window, _("Write packs"), explanation, _("Choose the folder…"))
        whose, size, program = QComboBox(), label("", wrap=True), ProgramField()
        whose.currentIndexChanged.connect(say_size)
        if len(plan) > 1:
            whose.addItem(_("Everyone"))
        for order in plan:
            whose.addItem(order.name, order.name)
        form.fields.addRow(_("For"), whose)
        form.fields.addRow("", size)
        form.fields.addRow("", program)
        if not form.ask():
            return
        orders, portable = chosen(), program.folder
        if folders := pick_folder(session.window, _("Write packs")):
            session.write(
                lambda campaign, progress: campaign.packs.store(
                    orders, folders[0], progress, portable
                ),
                report,
            )

    def report(paths: list[Path]) -> None:
        tell(session.window, "\n".join(_("Wrote {file}.").format(file=path) for path in paths))

    session.run(prepare, lambda prepared: ask(*prepared))


def pick_and_merge(session: Session) -> None:
    merge(session, pick_files(session.window, _("Merge hand-ins"), "*.handin *.pack"))


def merge(session: Session, paths: list[Path]) -> None:
    def show(report: MergeReport) -> None:
        refused = [_("Refused: {reason}").format(reason=reason) for reason in report.refusals]
        merged = [
            plural(
                "{name} ({file}): {count} new answer, change or note.",
                "{name} ({file}): {count} new answers, changes and notes.",
                each.new,
                name=each.assessor,
                file=each.path.name,
            )
            for each in report.merged
        ]
        tell(session.window, "\n".join([*refused, *merged, merge_table(report).note]))

    if paths:
        session.write(
            lambda campaign, progress: campaign.judgments.merge(paths, progress=progress), show
        )


def move(session: Session, giver: str, topic: tuple[str, str] | None = None) -> None:
    """Move a person's open work on one (task, topic). With no topic, they leave the campaign."""

    def ask(working: list[str]) -> None:
        if topic:
            title, action, others = _("Move work"), _("Move"), []
            what = _("The open work of {name} on topic {topic} goes to the people below.")
        else:
            title, action = _("Leave the campaign"), _("Move all their work")
            others = [name for name in working if name != giver]
            what = _(
                "{name} leaves, and is given no more work. Their votes still count. Their open "
                "work goes to the people below."
            )
        what = what.format(name=giver, topic=topic and topic[1])
        form = Form(session.window, title, f"{what} {_('With no name, it is cancelled.')}", action)
        field = NamesField(others)
        form.fields.addRow(_("To"), field)
        if form.ask():
            takers = field.names
            session.write(
                lambda campaign, _progress: campaign.assignments.move(giver, takers, topic), report
            )

    def report(count: int) -> None:
        session.said.emit(moved_summary(count, giver))

    session.run(lambda campaign, _progress: campaign.assignments.people(), ask)


def give_topic(session: Session, selected: tuple[str, str] | None = None) -> None:
    """Choose the owner of one topic. The form starts at the `selected` (task, topic)."""

    def ask(status: Status) -> None:
        explanation = _("The topic's open pages go to this person, and so do any that come later.")
        form = Form(session.window, _("Give a topic to someone"), explanation, _("Give"))
        topics, topic = [each for each in status.topics if each.pooled], QComboBox()
        for each in topics:
            topic.addItem(f"{_(status.tasks[each.task].title)} {each.topic}: {each.title[:60]}")
            if (each.task, each.topic) == selected:
                topic.setCurrentIndex(topic.count() - 1)
        person = QComboBox(editable=True)
        person.addItems(sorted({share.name for share in status.shares}))
        person.setCurrentText("")
        for title, field in ((_("Topic"), topic), (_("To"), person)):
            form.fields.addRow(title, field)
            form.require(field)
        if form.ask():
            chosen, name = topics[topic.currentIndex()], person.currentText()
            session.write(
                lambda campaign, _progress: campaign.assignments.give_topic(
                    chosen.task, chosen.topic, name
                ),
                lambda count: session.said.emit(assigned_summary(count)),
            )

    session.run(lambda campaign, progress: campaign.status(progress), ask)
