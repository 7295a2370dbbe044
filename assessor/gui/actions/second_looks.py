"""Asking more people about pages that have votes already."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from assessor import Campaign
from assessor.campaign.second_looks import Rechecks
from assessor.gui.actions.work import NamesField
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import Form, tell
from assessor.support.i18n import _
from assessor.support.progress import Progress

_USUAL_PERCENT = 20


def recheck(session: Session) -> None:
    def ask(models: list[str]) -> None:
        explanation = _(
            "Pages go to someone who has not seen them, unmarked and mixed with random ones. "
            "Write new packs afterwards."
        )
        form, which = Form(session.window, _("Second looks"), explanation, _("Assign")), QComboBox()
        which.addItem(_("The relevant ones, then those in the most top tens"), "")
        for name in models:
            which.addItem(
                _("Where the model {name} disagrees with the verdict").format(name=name), name
            )
        percent = QSpinBox(minimum=1, maximum=100, suffix=" %", value=_USUAL_PERCENT)
        which.currentIndexChanged.connect(lambda: percent.setEnabled(not which.currentData()))
        form.fields.addRow(_("Pages"), which)
        form.fields.addRow(_("Share of the judged pool"), percent)
        field = _add_names(form)

        def deal(campaign: Campaign, progress: Progress) -> Rechecks:
            if model:
                return campaign.assignments.recheck_against(model, task, names)
            return campaign.assignments.recheck(share, names, progress, task)

        if form.ask():
            model, share, names = which.currentData(), percent.value() / 100, field.names
            session.write(deal, lambda given: tell(session.window, given.summary()))

    task = session.task_name
    session.run(lambda campaign, _progress: campaign.judgments.models(task), ask)


def break_ties(session: Session) -> None:
    explanation = _(
        "Each tie goes to someone who has not seen the page, and their vote decides it. "
        "Write new packs afterwards."
    )
    form = Form(session.window, _("Send ties to a third person"), explanation, _("Assign"))
    field = _add_names(form)
    if form.ask():
        names, task = field.names, session.task_name
        session.write(
            lambda campaign, _progress: campaign.assignments.break_ties(names, task),
            lambda given: tell(session.window, given.summary()),
        )


def _add_names(form: Form) -> NamesField:
    field = NamesField(hint=_("One name on each line. With none, those who have work already."))
    form.fields.addRow(_("Names"), field)
    return field
