"""Writing a topic, changing its wording and guidance, and exporting the topics."""

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from assessor import Campaign
from assessor.campaign.targets import Target
from assessor.campaign.topics import Change
from assessor.formats.topics import format_topics
from assessor.gui.session import Session
from assessor.gui.theme import GRID
from assessor.gui.widgets.dialogs import Form, describe
from assessor.judging.workload import Topic
from assessor.support.errors import RefusedError
from assessor.support.i18n import N_, _
from assessor.support.progress import Progress

_TEXTS = {
    "description": N_("Description"),
    "narrative": N_("Narrative"),
    "guidance": N_("Guidance"),
}


class _TopicForm(Form):
    def __init__(
        self, session: Session, title: str, explanation: str, topic: Topic, texts: list[str]
    ) -> None:
        super().__init__(session.window, title, explanation, _("Store"))
        self._topic, self.title = topic, QLineEdit(topic.title)
        self.fields.addRow(_("Title"), self.title)
        self._boxes = {}
        for field in texts:
            self._boxes[field] = box = QPlainTextEdit(getattr(topic, field), tabChangesFocus=True)
            box.setFixedHeight(8 * GRID)
            self.fields.addRow(_(_TEXTS[field]), box)
        self.require(self.title)

    @property
    def topic(self) -> Topic:
        texts = {field: " ".join(box.toPlainText().split()) for field, box in self._boxes.items()}
        return replace(self._topic, title=" ".join(self.title.text().split()), **texts)


def write_topic(
    session: Session, start: Topic, target: Target | None = None, fault: str = ""
) -> None:
    """Add a topic like `start` to its task. With a `fault`, the form has been refused once."""

    def store(campaign: Campaign, _progress: Progress) -> Topic:
        return campaign.topics.write(
            draft.task, draft.title, draft.description, draft.narrative, draft.id, target
        )

    def finish(topic: Topic) -> None:
        session.choose_task(topic.task)
        session.said.emit(_("Topic {topic} is stored.").format(topic=topic.id))

    def fail(error: BaseException) -> None:
        if isinstance(error, RefusedError):
            write_topic(session, draft, target, describe(error))
        else:
            session.fail(error)

    hint = _("The title is the query. Participants see the description and the narrative too.")
    form = _TopicForm(session, _("New topic"), hint, start, ["description", "narrative"])
    number = QLineEdit(start.id, placeholderText=_("The next free one"))
    form.fields.addRow(_("Number"), number)
    form.notice.say(fault)
    if form.ask():
        draft = replace(form.topic, id=number.text())
        session.write(store, finish, fail)


def edit_topic(session: Session, task: str, label: str) -> None:
    def read(campaign: Campaign, _progress: Progress) -> tuple[Topic, bool]:
        return campaign.topics.find(task, label), campaign.topics.is_untouched(task, label)

    def ask(topic: Topic, is_untouched: bool) -> None:
        """Ask what the change means, unless nobody can have judged the topic."""
        hint = _("Assessors see the guidance on their desk. Every wording is kept.")
        form = _TopicForm(
            session, _("Topic {topic}").format(topic=label), hint, topic, list(_TEXTS)
        )
        choice = QComboBox(placeholderText=_("Choose…"))
        choice.addItem(_("Cosmetic: keep the judgments"), Change.COSMETIC.value)
        choice.addItem(_("Substantive: reopen the judgments"), Change.SUBSTANTIVE.value)
        if not is_untouched:
            form.fields.addRow(_("The change is"), choice)
            form.require(choice)
        if form.ask():
            edited, change = form.topic, Change(choice.currentData() or Change.COSMETIC)
            session.write(lambda campaign, _progress: campaign.topics.reword(edited, change))

    session.run(read, lambda found: ask(*found))


def export_topics(session: Session) -> None:
    task = session.task_name
    session.export(
        f"topics.{task}.txt",
        lambda campaign, _progress: format_topics(campaign.topics.for_participants(task)),
    )
