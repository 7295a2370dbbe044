"""The Topics screen, with guidance and navigation targets."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit

from assessor.campaign.register import Register
from assessor.campaign.targets import Target, TargetImport, list_targets, review_targets, set_target
from assessor.campaign.topic_import import TopicImport, review_topics
from assessor.campaign.topics import Change, reword
from assessor.campaign.withdrawal import Subject
from assessor.formats.targets import KINDS
from assessor.gui.screens.browsing import browse
from assessor.gui.screens.previews import preview_form
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import Form, pick_file
from assessor.gui.widgets.tables import TableView
from assessor.judging.tasks import NAV, TASKS
from assessor.judging.work import Topic
from assessor.pages.page import Page
from assessor.pages.urls import readable
from assessor.report.campaign_tables import topics_table
from assessor.report.table import Table
from assessor.report.words import word
from assessor.support.i18n import N_, _


class TopicsScreen(Screen):
    title = N_("Topics")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session.save, titled=False)
        self.add_button(
            _("Import topics…"), lambda: self._import_topics(pick_file(self, _("Import topics")))
        )
        self._targets = self.add_button(
            _("Import targets…"), lambda: self._import_targets(pick_file(self, _("Import targets")))
        )
        self._picker = self.add_button(_("Pick the target…"), self._pick_target)
        self._editor = self.add_button(_("Wording and guidance…"), self._edit)
        self.add_withdrawal(self.table, Subject.TOPIC, _identify)
        self.body.addWidget(self.table, 1)
        self.table.activated.connect(self._edit)
        self.table.selection_changed.connect(self._enable)

    def refresh(self) -> None:
        task = self.session.task
        self._targets.setVisible(task == NAV)
        self._picker.setVisible(task == NAV)
        self.load(lambda campaign, _progress: topics_table(campaign, task), self.table.show_table)

    def drop(self, paths: list[Path]) -> None:
        is_targets = self.session.task == NAV and "target" in paths[0].name.lower()
        (self._import_targets if is_targets else self._import_topics)(paths)

    def _enable(self) -> None:
        self._targets.setEnabled(bool(self.table.table.rows))
        for each in (self._picker, self._editor):
            each.setEnabled(self.table.selected() is not None)

    def _import_topics(self, paths: list[Path]) -> None:
        task = self.session.task
        if paths:
            self.session.run(
                lambda campaign, _progress: review_topics(campaign, paths[0], task),
                self._preview_topics,
            )

    def _preview_topics(self, review: TopicImport) -> None:
        groups = (
            (_("new"), review.new),
            (_("reworded"), review.reworded),
            (_("unchanged"), review.unchanged),
        )
        rows = [[t.id, state, t.title, t.description] for state, topics in groups for t in topics]
        counts = _("New topics: {new}. Reworded: {reworded}. Unchanged: {unchanged}.").format(
            new=len(review.new), reworded=len(review.reworded), unchanged=len(review.unchanged)
        )
        table = Table("", [_("Topic"), _("State"), _("Title"), _("Description")], rows)
        form = preview_form(
            self,
            _("Import topics"),
            f"{_(TASKS[review.task].title)}\n{counts}",
            review.notes,
            table,
        )
        choice = _change_box(form) if review.reworded else None
        if form.ask():
            change = Change(choice.currentData()) if choice else None
            self.session.write(lambda campaign, _progress: review.store(campaign, change))

    def _import_targets(self, paths: list[Path]) -> None:
        if paths:
            self.session.run(
                lambda campaign, _progress: review_targets(campaign, paths[0]),
                self._preview_targets,
            )

    def _preview_targets(self, review: TargetImport) -> None:
        rows = [
            [
                topic,
                word(kind),
                _("replaces the stored target") if topic in review.changed else "",
                " ".join(map(readable, docs)),
            ]
            for topic, (docs, kind) in review.targets.items()
        ]
        summary = _("Topics with a target: {targets}.").format(targets=len(rows))
        table = Table("", [_("Topic"), _("Kind"), _("State"), _("Target")], rows)
        form = preview_form(self, _("Import targets"), summary, review.notes, table)
        if review.changed:
            form.confirm.setText(_("Import and replace"))
        if form.ask():
            self.session.write(lambda campaign, _progress: review.store(campaign, replace=True))

    def _pick_target(self) -> None:
        topic: Topic = self.table.selected()[0]
        kind = QComboBox()
        for name in KINDS:
            kind.addItem(word(name), name)

        def make_form() -> Form:
            form = Form(
                self,
                _("Pick the target"),
                f"{topic.id}  {topic.title}\n"
                + _("Another page as the target reopens the judgments of topics {topics}.").format(
                    topics=topic.id
                ),
                _("Make this page the target"),
            )
            form.fields.addRow(_("Kind"), kind)
            return form

        def store(page: Page) -> None:
            target = Target([page.id], kind.currentData())
            self.session.write(lambda campaign, _progress: set_target(campaign, topic.id, target))

        def start(stored: Target | None) -> None:
            kind.setCurrentIndex(max(0, kind.findData(stored.kind if stored else "")))
            browse(self.session, make_form, stored.docs[0] if stored else "", store)

        self.session.run(
            lambda campaign, _progress: list_targets(campaign, Register(campaign)).get(topic.id),
            start,
        )

    def _edit(self) -> None:
        topic: Topic = self.table.selected()[0]
        form = Form(
            self,
            _("Topic {topic}").format(topic=topic.id),
            _("Assessors see the guidance on their desk. Every wording is kept."),
            _("Store"),
        )
        title = QLineEdit(topic.title)
        form.fields.addRow(_("Title"), title)
        texts = [
            QPlainTextEdit(text, tabChangesFocus=True)
            for text in (topic.description, topic.narrative, topic.guidance)
        ]
        for name, text in zip(
            (_("Description"), _("Narrative"), _("Guidance")), texts, strict=True
        ):
            text.setFixedHeight(80)
            form.fields.addRow(name, text)
        choice = _change_box(form)
        if form.ask():
            description, narrative, guidance = (
                " ".join(text.toPlainText().split()) for text in texts
            )
            edited = topic._replace(
                title=title.text().strip(),
                description=description,
                narrative=narrative,
                guidance=guidance,
            )
            change = Change(choice.currentData())
            self.session.write(lambda campaign, _progress: reword(campaign, edited, change))


def _identify(key: tuple[Topic, bool]) -> tuple[str, bool]:
    return key[0].id, key[1]


def _change_box(form: Form) -> QComboBox:
    """The form cannot be accepted until the kind of change is declared."""
    box = QComboBox(placeholderText=_("Choose…"))
    box.addItem(_("Cosmetic: keep the judgments"), Change.COSMETIC.value)
    box.addItem(_("Substantive: reopen the judgments"), Change.SUBSTANTIVE.value)
    form.fields.addRow(_("The change is"), box)
    form.confirm.setEnabled(False)
    box.currentIndexChanged.connect(lambda: form.confirm.setEnabled(True))
    return box
