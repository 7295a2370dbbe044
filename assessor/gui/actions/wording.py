"""Changing a topic's wording and guidance."""

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from assessor.campaign.topics import Change
from assessor.gui.session import Session
from assessor.gui.theme import GRID
from assessor.gui.widgets.dialogs import Form
from assessor.judging.workload import Topic
from assessor.support.i18n import _


def reword(session: Session, topic: Topic) -> None:
    form = Form(
        session.window,
        _("Topic {topic}").format(topic=topic.id),
        _("Assessors see the guidance on their desk. Every wording is kept."),
        _("Store"),
    )
    title = QLineEdit(topic.title)
    form.fields.addRow(_("Title"), title)
    boxes = {}
    for field, name in (
        ("description", _("Description")),
        ("narrative", _("Narrative")),
        ("guidance", _("Guidance")),
    ):
        boxes[field] = QPlainTextEdit(getattr(topic, field), tabChangesFocus=True)
        boxes[field].setFixedHeight(9 * GRID)
        form.fields.addRow(name, boxes[field])
    choice = QComboBox(placeholderText=_("Choose…"))
    choice.addItem(_("Cosmetic: keep the judgments"), Change.COSMETIC.value)
    choice.addItem(_("Substantive: reopen the judgments"), Change.SUBSTANTIVE.value)
    form.fields.addRow(_("The change is"), choice)

    def check() -> None:
        form.confirm.setEnabled(choice.currentIndex() >= 0 and bool(title.text().strip()))

    choice.currentIndexChanged.connect(check)
    title.textChanged.connect(check)
    check()
    if form.ask():
        texts = {field: " ".join(box.toPlainText().split()) for field, box in boxes.items()}
        edited, change = (
            replace(topic, title=title.text().strip(), **texts),
            Change(choice.currentData()),
        )
        session.write(lambda campaign, _progress: campaign.topics.reword(edited, change))
