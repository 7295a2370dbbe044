"""The lead's rulings: giving their name, and opening their desk on some pages."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QComboBox, QLineEdit

from assessor import Campaign
from assessor.campaign.disputes import Dispute
from assessor.campaign.workloads import Pages
from assessor.gui.actions.work import write_packs
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import Form
from assessor.judging.events import NoGrade
from assessor.judging.workload import Topic
from assessor.support.i18n import _, plural
from assessor.support.progress import Progress


def ask_lead(session: Session) -> str:
    """Return the lead's name, which is asked for once. It is empty if they decline."""
    if not session.lead:
        explanation = _("A ruling overrides the votes, and is kept under your name.")
        form = Form(session.window, _("Rulings"), explanation, _("Continue"))
        name = QLineEdit(str(QSettings().value("lead", "")))
        form.fields.addRow(_("Your name"), name)
        form.require(name)
        if form.ask():
            session.lead = name.text().strip()
            QSettings().setValue("lead", session.lead)
    return session.lead


def rule_on(session: Session, pages: Pages | None = None) -> None:
    """Open the lead's desk on some pages, or else on the disputes of the task on screen."""
    if pages is not None and not any(pages.values()):
        session.said.emit(_("There is no such page to look at."))
    elif lead := ask_lead(session):
        task = session.task_name
        session.desk_requested.emit(
            lambda campaign, progress: campaign.judgments.lead_desk(
                lead, pages, task, progress=progress
            )
        )


def rule_on_page(session: Session, task: str, topic: str, doc: str) -> None:
    rule_on(session, {(task, topic): [doc]})


def settle_together(session: Session, disputes: list[Dispute]) -> None:
    """Settle some disputes by one ruling, without looking at their pages."""
    task = session.task
    if not (task and (lead := ask_lead(session))):
        return
    explanation = plural(
        "This rules on {count} page without showing it. The reason is kept with the ruling.",
        "This rules on {count} pages without showing them. The reason is kept with each ruling.",
        len(disputes),
    )
    form = Form(session.window, _("Settle disputes"), explanation, _("Rule"))
    choice, field = QComboBox(placeholderText=_("Choose…")), QLineEdit()
    if not task.is_binary:
        choice.addItem(_("The higher of its middle votes"), "higher")
        choice.addItem(_("The lower of its middle votes"), "lower")
    for grade in reversed(task.grades):
        choice.addItem(task.label_name(grade), str(grade))
    choice.addItem(_("Unjudgeable"), NoGrade.UNJUDGEABLE.value)
    form.fields.addRow(_("Each page gets"), choice)
    form.fields.addRow(_("Reason"), field)
    form.require(choice)
    form.require(field)
    if form.ask():
        answer, reason = choice.currentData(), field.text().strip()
        session.write(
            lambda campaign, _progress: campaign.disputes.settle(
                task.name, answer, lead, reason, disputes
            ),
            lambda count: session.said.emit(
                plural("{count} dispute was settled.", "{count} disputes were settled.", count)
            ),
        )


def rule_on_open(session: Session) -> None:
    def find(campaign: Campaign, _progress: Progress) -> Pages:
        with campaign.at_one_moment() as snapshot:
            return {state.key: state.open for state in snapshot.judgments.states(task)}

    task = session.task_name
    session.run(find, lambda pages: rule_on(session, pages))


def rule_on_practice(session: Session, topic: Topic) -> None:
    if lead := ask_lead(session):
        session.desk_requested.emit(
            lambda campaign, _progress: campaign.practice.lead_desk(*topic.key, lead)
        )


def pack_disputes(session: Session) -> None:
    if lead := ask_lead(session):
        write_packs(
            session, lambda campaign, progress: campaign.packs.plan_for_lead(lead, progress)
        )
