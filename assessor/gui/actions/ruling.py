"""The lead's rulings: giving their name, and opening their desk on some pages."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QLineEdit

from assessor import Campaign
from assessor.campaign.workloads import Pages
from assessor.gui.actions.work import tell_written
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import Form, pick_folder
from assessor.judging.workload import Topic
from assessor.support.i18n import _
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


def rule_on_open(session: Session) -> None:
    def find(campaign: Campaign, _progress: Progress) -> Pages:
        with campaign.snapshot() as snapshot:
            return {state.key: state.open for state in snapshot.judgments.states(task)}

    task = session.task_name
    session.run(find, lambda pages: rule_on(session, pages))


def rule_on_practice(session: Session, topic: Topic) -> None:
    if lead := ask_lead(session):
        session.desk_requested.emit(
            lambda campaign, _progress: campaign.practice.lead_desk(*topic.key, lead)
        )


def pack_disputes(session: Session) -> None:
    if (lead := ask_lead(session)) and (folders := pick_folder(session.window, _("Write packs"))):
        session.write(
            lambda campaign, progress: campaign.packs.write_for_lead(
                folders[0], lead, progress=progress
            ),
            lambda path: tell_written(session, [path]),
        )
