"""The Assessors screen: work out, hand-ins back."""

import re
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from assessor.campaign.assignment import DEFAULT_OVERLAP, assign, assigned_summary, move_work
from assessor.campaign.judgment_import import JudgmentImport, review_judgments
from assessor.campaign.merging import MergeReport, merge
from assessor.campaign.packs import write_packs
from assessor.campaign.status import PersonStatus, Share, Status, read_status
from assessor.campaign.withdrawal import Subject
from assessor.gui.screens.previews import preview_form
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import label
from assessor.gui.widgets.dialogs import Form, pick_file, pick_files, pick_folder, tell
from assessor.gui.widgets.tables import TableView
from assessor.judging.tasks import TASKS
from assessor.report.campaign_tables import merge_table, people_table, shares_table
from assessor.support.i18n import N_, _


class AssessorsScreen(Screen):
    title = N_("Assessors")
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._names: list[str] = []
        self.people, self.shares = TableView(session.save, titled=False), TableView(session.save)
        self.add_button(_("Assign…"), self._assign)
        self._packer = self.add_button(_("Write packs…"), self._pack)
        self.add_button(
            _("Merge hand-ins…"),
            lambda: self.drop(pick_files(self, _("Merge hand-ins"), "*.handin *.pack")),
        )
        self.add_button(
            _("Merge a folder…"), lambda: self.drop(pick_folder(self, _("Merge hand-ins")))
        )
        self._mover = self.add_button(
            _("Move work…"), self._move, _("Select a person, or one of their topics below.")
        )
        self.add_button(_("Import judgments…"), self._import_judgments)
        self.add_withdrawal(self.people, Subject.ASSESSOR, _identify)
        self._summary = label(wrap=True)
        self.body.addWidget(self._summary)
        self.body.addWidget(self.people, 1)
        self.body.addWidget(self.shares, 1)
        for table, other in ((self.people, self.shares), (self.shares, self.people)):
            table.view.pressed.connect(other.view.clearSelection)
            table.selection_changed.connect(
                lambda: self._mover.setEnabled(
                    bool(self.people.selected() or self.shares.selected())
                )
            )

    def refresh(self) -> None:
        self.load(read_status, self._show)

    def drop(self, paths: list[Path]) -> None:
        if paths:
            self.session.write(
                lambda campaign, progress: merge(campaign, paths, progress), self._report_merge
            )

    def _show(self, status: Status) -> None:
        self._names = [person.name for person in status.assessors if person.assigned]
        self.people.show_table(people_table(status))
        self.shares.show_table(shares_table(status))
        self._packer.setEnabled(bool(status.shares))
        unassigned = sum(task.unassigned for task in status.tasks.values())
        self._summary.setText(
            _("Open pages that nobody has been given: {count:,}.").format(count=unassigned)
        )
        self._summary.setVisible(unassigned > 0)

    def _assign(self) -> None:
        explanation = _(
            "Each topic that has no owner goes to one person, balanced by work. A share of its "
            "sites also goes to a second person."
        )
        form = Form(self, _("Assign"), explanation, _("Assign"))
        names = QPlainTextEdit(
            "\n".join(self._names), placeholderText=_("One name on each line"), tabChangesFocus=True
        )
        overlap = QSpinBox(maximum=100, suffix=" %", value=round(100 * DEFAULT_OVERLAP))
        afresh = QCheckBox(_("Also deal again the topics that nobody has begun"))
        form.fields.addRow(_("Names"), names)
        form.require(names)
        form.fields.addRow(_("Overlap"), overlap)
        form.fields.addRow("", afresh)
        if form.ask():
            people, share, again = (
                split_names(names.toPlainText()),
                overlap.value() / 100,
                afresh.isChecked(),
            )
            self.session.write(
                lambda campaign, progress: assign(campaign, people, share, again, progress),
                lambda count: self.session.said.emit(assigned_summary(count)),
            )

    def _pack(self) -> None:
        form = Form(
            self,
            _("Write packs"),
            _("A pack holds one person's work with its pages. Copy it to their laptop."),
            _("Choose the folder…"),
        )
        whose = QComboBox()
        whose.addItems([_("Everyone"), *self._names])
        form.fields.addRow(_("For"), whose)
        if form.ask():
            names = [whose.currentText()] if whose.currentIndex() else []
            if folders := pick_folder(self, _("Write packs")):
                self.session.write(
                    lambda campaign, progress: write_packs(campaign, folders[0], names, progress),
                    lambda paths: tell(
                        self, "\n".join(_("Wrote {file}.").format(file=path) for path in paths)
                    ),
                )

    def _report_merge(self, report: MergeReport) -> None:
        line = _("{name} ({file}): new answers, changes and notes: {count}.")
        merged = [
            line.format(name=each.assessor, file=each.path.name, count=each.new)
            for each in report.merged
        ]
        refused = [_("Refused: {reason}").format(reason=reason) for reason in report.refusals]
        tell(self, "\n".join([*refused, *merged, merge_table(report).note]))

    def _move(self) -> None:
        chosen: PersonStatus | Share = self.shares.selected() or self.people.selected()
        topic = (chosen.task, chosen.topic) if isinstance(chosen, Share) else None
        what = (
            _("Move the open work of {name} on topic {topic}.")
            if topic
            else _("Move all open work of {name}.")
        )
        explanation = (
            what.format(name=chosen.name, topic=" ".join(topic or ()))
            + " "
            + _("With no name, it is cancelled.")
        )
        form = Form(self, _("Move work"), explanation, _("Move"))
        others = [] if topic else [name for name in self._names if name != chosen.name]
        names = QPlainTextEdit(
            "\n".join(others), placeholderText=_("One name on each line"), tabChangesFocus=True
        )
        form.fields.addRow(_("To"), names)
        if form.ask():
            takers = split_names(names.toPlainText())
            self.session.write(
                lambda campaign, _progress: move_work(campaign, chosen.name, takers, topic),
                lambda count: self.session.said.emit(
                    _("Pages taken from {name}: {count}.").format(name=chosen.name, count=count)
                ),
            )

    def _import_judgments(self) -> None:
        for path in pick_file(self, _("Import judgments")):
            form = Form(self, _("Import judgments"), path.name, _("Check the file"))
            name, task, lowest = QLineEdit(path.stem), QComboBox(), QSpinBox(value=1)
            model = QCheckBox(_("These are a model's labels, which never count"))
            for key, each in TASKS.items():
                task.addItem(_(each.title), key)
            task.setCurrentIndex(task.findData(self.session.task))
            for title, field in (
                (_("Name"), name),
                (_("Task"), task),
                (_("Lowest grade that is a yes"), lowest),
                ("", model),
            ):
                form.fields.addRow(title, field)
            form.require(name)
            if form.ask():
                self._review_judgments(
                    path, task.currentData(), name.text(), lowest.value(), model.isChecked()
                )

    def _review_judgments(self, path: Path, task: str, name: str, lowest: int, model: bool) -> None:
        self.session.run(
            lambda campaign, progress: review_judgments(
                campaign, path, task, name, lowest, model, progress
            ),
            self._preview_judgments,
        )

    def _preview_judgments(self, review: JudgmentImport) -> None:
        counts = _("New answers: {new}. Changed: {changed}. Unchanged: {unchanged}.").format(
            new=len(review.new), changed=len(review.changed), unchanged=review.unchanged
        )
        form = preview_form(
            self, _("Import judgments"), f"{review.assessor}\n{counts}", review.notes
        )
        if review.changed or review.renewed:
            form.confirm.setText(_("Import and replace"))
        if form.ask():
            self.session.write(lambda campaign, _progress: review.store(campaign, replace=True))


def split_names(text: str) -> list[str]:
    return [name for name in map(str.strip, re.split(r"[\n,;，；、]", text)) if name]


def _identify(person: PersonStatus) -> tuple[str, bool]:
    return person.name, person.withdrawn
