"""The collection's browser in a dialog: for looking around, and for picking a target."""

from collections.abc import Callable
from contextlib import closing

from PySide6.QtWidgets import QComboBox, QDialogButtonBox

from assessor import Campaign
from assessor.campaign.targets import Target
from assessor.collection.index import Collection
from assessor.formats.tables.cells import KINDS
from assessor.gui.actions.topic_forms import write_topic
from assessor.gui.session import Session
from assessor.gui.viewer.browser import Browser
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import STRETCH, button, row
from assessor.gui.widgets.dialogs import Form
from assessor.judging.workload import Topic
from assessor.pages.urls import readable
from assessor.report.words import word
from assessor.support.i18n import _
from assessor.support.progress import Progress


def with_reader(session: Session, use: Callable[[Reader], object]) -> None:
    """Lend a reader of the collection to a dialog, for as long as `use` runs."""

    def connect(campaign: Campaign, _progress: Progress) -> Collection | None:
        """Open a connection for the reader, which has a thread of its own."""
        collection = campaign.collection
        return collection and Collection(campaign.index_path, collection.language)

    def lend(source: Collection | None) -> None:
        with closing(Reader(source)) as reader:
            use(reader)

    session.run(connect, lend)


def browse_collection(session: Session) -> None:
    """Look around. In a campaign with targets, the page on view can become a new topic's."""
    tasks = [task for task in (session.task, *session.tasks) if task and task.targets]

    def show(reader: Reader) -> None:
        form = Form(session.window, _("Collection"), "", _("Make a topic of this page…"))
        form.cancel.setText(_("Close"))
        form.confirm.setVisible(bool(tasks))
        form.confirm.setEnabled(False)
        pane = _add_browser(form, reader).pane
        pane.changed.connect(lambda: form.confirm.setEnabled(pane.content is not None))
        is_accepted, content = form.ask(), pane.content
        pane.clear()
        if is_accepted and content:
            write_topic(session, Topic(tasks[0].name, "", content.title), Target([content.page.id]))

    with_reader(session, show)


def pick_target(session: Session, topic: Topic) -> None:
    def start(stored: Target | None) -> None:
        with_reader(session, lambda reader: ask(reader, stored))

    def ask(reader: Reader, stored: Target | None) -> None:
        form = TargetForm(session, reader, topic, stored)
        if form.ask() and (target := form.target) and target != stored:
            session.write(lambda campaign, _progress: campaign.targets.set(*topic.key, target))

    session.run(lambda campaign, _progress: campaign.targets.all(topic.task).get(topic.id), start)


class TargetForm(Form):
    """Where the topic has a target, the main button keeps it, whichever page is on view."""

    def __init__(
        self, session: Session, reader: Reader, topic: Topic, stored: Target | None
    ) -> None:
        explanation = f"{topic.id}  {topic.title}"
        if stored:
            explanation += "\n" + _(
                "The target is {page}. Another page as the target reopens the topic's judgments."
            ).format(page=readable(stored.docs[0]))
        action = _("Keep the target") if stored else _("Make this page the target")
        super().__init__(session.window, _("Pick the target"), explanation, action)
        self._stored = stored
        self.target: Target | None = None
        self.kind = QComboBox()
        self.kind.setAccessibleName(_("Kind"))
        for name in KINDS:
            self.kind.addItem(word(name), name)
        self.kind.setCurrentIndex(max(0, self.kind.findData(stored.kind if stored else "")))
        self.fields.addRow(_("Kind"), row(self.kind, STRETCH))
        self._taker = self.confirm
        if stored:
            self._taker = button(_("Make this page the target"), self._take_page)
            self.buttons.addButton(self._taker, QDialogButtonBox.ButtonRole.ActionRole)
        start, words = (stored.docs[0], "") if stored else ("", topic.title)
        self.browser = _add_browser(self, reader, start, words)
        self.browser.pane.changed.connect(self._enable)
        self.finished.connect(self.browser.pane.clear)
        self._enable()

    def accept(self) -> None:
        if self._stored:
            self._finish(self._stored.docs)
        else:
            self._take_page()

    def _take_page(self) -> None:
        if content := self.browser.pane.content:
            self._finish([content.page.id])

    def _finish(self, docs: list[str]) -> None:
        self.target = Target(docs, self.kind.currentData())
        super().accept()

    def _enable(self) -> None:
        content, current = self.browser.pane.content, self._stored.docs if self._stored else []
        self._taker.setEnabled(content is not None and content.page.id not in current)


def _add_browser(form: Form, reader: Reader, start: str = "", words: str = "") -> Browser:
    browser = Browser(reader, start, words)
    form.add(browser)
    form.enter_accepts = False
    form.fill_parent()
    browser.search.setFocus()
    return browser
