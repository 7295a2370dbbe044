"""The Topics screen, with guidance, targets and practice."""

from assessor import Campaign
from assessor.campaign.status import Status
from assessor.gui.actions.browsing import browse_collection, pick_target
from assessor.gui.actions.ruling import rule_on_practice
from assessor.gui.actions.topic_forms import edit_topic, export_topics, write_topic
from assessor.gui.actions.work import give_topic
from assessor.gui.importing import start_import
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.theme import Tone
from assessor.gui.widgets.basics import button
from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.surfaces import Notice
from assessor.gui.widgets.tables import TableView
from assessor.judging.workload import Topic
from assessor.report.campaign_tables import topics_table
from assessor.report.table import Table
from assessor.support.i18n import _, abbreviate, plural
from assessor.support.progress import Progress


class TopicsScreen(Screen):
    place = Place.TOPICS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session.save)
        self._revealed = ""
        self.add_button(
            _("Import topics…"), lambda: start_import(session, kind="topics"), primary=True
        )
        self.add_button(
            _("New topic…"), lambda: write_topic(session, Topic(self.task.name, "", ""))
        )
        self.follow_selection(
            self.table,
            self.add_button(_("Edit…"), self._edit, _("The wording, and guidance for assessors.")),
        )
        self._picker = self.add_button(
            _("Pick the target…"), lambda: pick_target(session, self._topic)
        )
        self.follow_selection(self.table, self._picker)
        self._targets = self.add_button(
            _("Import targets…"), lambda: start_import(session, kind="targets")
        )
        self._finder = self.add_rare(
            _("New topic from a page…"), lambda: browse_collection(session)
        )
        self._exporter = self.add_rare(
            _("Export for participants…"),
            lambda: export_topics(session),
            _("Without targets, guidance or practice topics."),
        )
        self.follow_selection(
            self.table,
            self.add_rare(_("Give it to someone…"), lambda: give_topic(session, self._topic.key)),
        )
        self.add_withdrawal(
            self.table,
            lambda key: key.is_withdrawn,
            lambda campaign, key, withdrawn: campaign.topics.set_withdrawn(
                key.topic.task, key.topic.id, withdrawn
            ),
            is_rare=True,
        )
        self.follow_selection(
            self.table,
            self.add_rare(_("Use for practice…"), self._toggle_practice),
            lambda key: (
                _("Let it count again…") if key.topic.is_practice else _("Use for practice…")
            ),
        )
        ruler = button(_("Rule on the practice pages…"), self._rule_on_practice)
        self._practice_topics: list[Topic] = []
        self._practice = Notice(ruler, tone=Tone.PLAIN)
        self.body.addWidget(self._practice)
        self.body.addWidget(self.table, 1)
        self.table.activated.connect(self._edit)

    @property
    def _topic(self) -> Topic:
        topic: Topic = self.table.selected().topic
        return topic

    def refresh(self) -> None:
        def read(campaign: Campaign, progress: Progress) -> tuple[Table, Status]:
            status = campaign.status(progress)
            return topics_table(campaign, task.name, status), status

        task = self.task
        self._targets.setVisible(task.targets)
        self.load(read, lambda found: self._show(*found))

    def reveal(self, name: str) -> None:
        self._revealed = name

    def _show(self, topics: Table, status: Status) -> None:
        self.session.watcher.take(status)
        self.table.show_table(topics)
        for key in topics.keys:
            if key.topic.id == self._revealed:
                self.table.select(key)
        self._revealed = ""
        counted = [each for each in status.topics if each.task == self.task.name]
        self.say(
            plural(
                "Judging is complete for {done} of {count} topic.",
                "Judging is complete for {done} of {count} topics.",
                len(counted),
                done=sum(0 < each.pooled == each.judged for each in counted),
            )
            if counted
            else _("The task has no topics yet.")
        )
        self._targets.setEnabled(bool(topics.rows))
        self._exporter.setEnabled(bool(topics.rows))
        for control in (self._picker, self._finder):
            control.setVisible(self.task.targets and status.pages > 0)
        self._practice_topics = [
            topic for topic, withdrawn in topics.keys if topic.is_practice and not withdrawn
        ]
        practice = [topic.id for topic in self._practice_topics]
        message = plural(
            "Topic {topics} is for practice. Everyone gets the pages that the lead has ruled on, "
            "and sees the ruling and its reason after each answer.",
            "Topics {topics} are for practice. Everyone gets the pages that the lead has ruled on, "
            "and sees the ruling and its reason after each answer.",
            len(practice),
            topics=abbreviate(practice),
        )
        self._practice.say(message if practice else "")

    def _edit(self) -> None:
        edit_topic(self.session, *self._topic.key)

    def _rule_on_practice(self) -> None:
        """Take the selected topic if it is for practice, and else the first that is."""
        selected = self.table.selected() and self._topic
        is_meant = selected in self._practice_topics
        rule_on_practice(self.session, selected if is_meant else self._practice_topics[0])

    def _toggle_practice(self) -> None:
        topic = self._topic
        if topic.is_practice:
            action = _("Let it count")
            explanation = _(
                "The topic enters the qrels and the scores again. If anyone may have seen "
                "the lead's rulings, its judgments are reopened."
            )
        else:
            action = _("Use for practice")
            explanation = _(
                "Everyone gets a practice topic first, and each answer is followed by the lead's "
                "ruling and reason. It never enters the qrels or the scores."
            )
        if Form(self, f"{topic.id}  {topic.title}", explanation, action).ask():
            self.session.write(
                lambda campaign, _progress: campaign.practice.mark(
                    *topic.key, not topic.is_practice
                ),
                self.session.said.emit,
            )
