"""The desk's layout, and what each key does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from assessor.gui.desk.answer_bar import AnswerBar
from assessor.gui.desk.flow import Flow
from assessor.gui.desk.header import Header
from assessor.gui.desk.keys import HelpOverlay, bind
from assessor.gui.desk.offer import Offer
from assessor.gui.desk.pack_bar import PackBar
from assessor.gui.desk.site_tree import SiteTree
from assessor.gui.desk.sitting import Sitting
from assessor.gui.desk.stage import Stage
from assessor.gui.desk.votes import Votes
from assessor.gui.viewer.card import Mode
from assessor.gui.viewer.engine import engine
from assessor.gui.viewer.reader import Reader
from assessor.gui.widgets.basics import button, column, keyed, label
from assessor.judging.events import Answer, Role
from assessor.judging.tasks import TASKS
from assessor.support.i18n import _

_LAYOUT_SETTING = "desk/columns"
_COLUMNS = [235, 780, 255]
_ZOOM_STEP = 1.1


class DeskView(QWidget):
    def __init__(self, sitting: Sitting, *buttons: QWidget) -> None:
        super().__init__()
        self.sitting, self.desk = sitting, sitting.desk
        engine().use(self.desk.source)
        self.reader = Reader(sitting.reading_source)
        self.stage = Stage(self.reader, lambda: self.flow.nominate())
        self.tree, self.offer, self.votes = SiteTree(self.desk), Offer(self.reader), Votes()
        self.flow = Flow(self.desk, self.reader, self.stage, self.tree, self.offer, self)
        self.pack_bar = PackBar(sitting.pack, self, self.reader.worker) if sitting.pack else None
        self._help = HelpOverlay(self)
        actions = self._actions()
        is_lead = self.desk.work.role == Role.RULING
        self.answers = AnswerBar(actions, is_lead, self.stage.likeness)
        self.flow.note = self.answers.note
        extra = [self.pack_bar.hand_in_button] if self.pack_bar else []
        self.header = Header(
            self.desk,
            *extra,
            button(keyed("F1", _("Keys")), self._help.toggle, focus=False),
            *buttons,
        )
        self._lay_out()
        self._shortcuts = bind(self, actions)
        self._connect()
        self.flow.start()

    def shut(self) -> None:
        """Store the note and the layout, and close the files."""
        self.flow.keep_note()
        if not self.stage.is_split:
            QSettings().setValue(_LAYOUT_SETTING, self._columns.saveState())
        self.flow.blockSignals(True)
        self.stage.blockSignals(True)
        self.answers.note.blockSignals(True)
        self.setEnabled(False)
        self.stage.clear()
        self.reader.close()
        if engine().source is self.desk.source:
            engine().use(None)
        self.sitting.files.close()
        self.deleteLater()

    def _lay_out(self) -> None:
        self._finished = label(wrap=True, scale=1.2)
        self._finished.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._centre = QStackedWidget()
        self._centre.addWidget(self.stage)
        self._centre.addWidget(self._finished)
        self._columns = QSplitter(childrenCollapsible=False)
        for part in (self.tree, self._centre, self.stage.side):
            self._columns.addWidget(part)
        self._columns.setStretchFactor(1, 1)
        self._columns.setSizes(_COLUMNS)
        self._wide_layout: QByteArray | None = None
        self._columns.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        if isinstance(saved := QSettings().value(_LAYOUT_SETTING), QByteArray):
            self._columns.restoreState(saved)
        layout = column(self.header, self._columns, margin=6)
        self.setLayout(layout)
        if self.pack_bar:
            layout.insertWidget(1, self.pack_bar)
        layout.setStretchFactor(self._columns, 1)
        for part in (self.offer, self.votes, self.answers):
            layout.addWidget(part)

    def _connect(self) -> None:
        self.flow.moved.connect(self._show_place)
        self.flow.moved.connect(self._help.hide)
        self.stage.changed.connect(self._show_readiness)
        self.answers.note.editingFinished.connect(self.flow.keep_note)
        for field in (self.answers.note, self.stage.words, self.stage.finder):
            field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        for field in (self.answers.note, self.stage.words):
            field.returnPressed.connect(self.stage.focus_page)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _actions(self) -> dict[str, Callable[[], object]]:
        flow, stage, tree = self.flow, self.stage, self.tree
        return {
            "yes": partial(flow.answer, Answer.YES),
            "no": partial(flow.answer, Answer.NO),
            "off_topic": partial(flow.answer, Answer.NO, 1),
            "not_credible": partial(flow.answer, Answer.NO, 2),
            "part": partial(flow.answer, Answer.NO, 3),
            "later": partial(flow.answer, Answer.LATER),
            "cannot_view": partial(flow.answer, Answer.CANNOT_VIEW),
            "accept": self.offer.accept,
            "offer_list": self.offer.focus_list,
            "reject_site": flow.offer_rejection,
            "nominate": flow.nominate,
            "note": lambda: self.answers.note.setFocus(),
            "undo": partial(flow.revert, self.desk.undo),
            "redo": partial(flow.revert, self.desk.redo),
            "next": partial(flow.step, 1),
            "previous": partial(flow.step, -1),
            "next_topic": lambda: tree.choose_topic(tree.topics.currentIndex() + 1),
            "previous_topic": lambda: tree.choose_topic(tree.topics.currentIndex() - 1),
            "next_open": flow.go_on,
            "filter": lambda: tree.filter.setCurrentIndex(
                (tree.filter.currentIndex() + 1) % tree.filter.count()
            ),
            "next_link": partial(stage.links.step, 1),
            "previous_link": partial(stage.links.step, -1),
            "back": partial(stage.preview.go, -1),
            "forward": partial(stage.preview.go, 1),
            "escape": self._escape,
            "names": self.votes.names.toggle,
            "hand_in": self.pack_bar.hand_in if self.pack_bar else lambda: None,
            "help": self._help.toggle,
            "page_down": partial(stage.turn, 1),
            "page_up": partial(stage.turn, -1),
            "next_hit": partial(stage.jump, 1),
            "previous_hit": partial(stage.jump, -1),
            "words": lambda: stage.words.setFocus(),
            "find": lambda: stage.finder.setFocus(),
            "text": lambda: stage.pane.toggle_mode(Mode.TEXT),
            "source": lambda: stage.pane.toggle_mode(Mode.SOURCE),
            "encoding": lambda: stage.pane.next_encoding(),
            "zoom_in": partial(stage.zoom, _ZOOM_STEP),
            "zoom_out": partial(stage.zoom, 1 / _ZOOM_STEP),
            "zoom_reset": partial(stage.zoom, None),
        }

    def _escape(self) -> None:
        """Close one thing: the nearest to hand."""
        if not self._help.isHidden():
            self._help.hide()
        elif self.stage.finder.text():
            self.stage.finder.clear()
        elif not isinstance(self.focusWidget(), QLineEdit):
            self.stage.close_preview() if self.stage.is_previewing else self.offer.dismiss()
        self.stage.focus_page()

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        """While typing, only Esc is the desk's. In the offer's list, Space is the list's."""
        if new:
            for name, shortcut in self._shortcuts.items():
                is_taken = isinstance(new, QLineEdit) or (
                    new is self.offer.list and name.startswith("page_")
                )
                shortcut.setEnabled(name == "escape" or not is_taken)

    def _show_place(self) -> None:
        place = self.flow.place
        self.header.show_topic(place.binder.topic if place else None)
        self.header.show_progress()
        self.answers.show_place(place)
        self.votes.show_votes(place.item.votes if place else ())
        self.votes.setVisible(self.desk.work.role == Role.RULING and place is not None)
        self._make_room(for_target=bool(place and place.binder.sheet.target))
        self._centre.setCurrentWidget(self.stage if place else self._finished)
        if place is None:
            self._finished.setText(self._closing_words())
        self._show_readiness()
        self.stage.focus_page()

    def _make_room(self, for_target: bool) -> None:
        """Two pages side by side need the left column, so the short list moves above the links."""
        if for_target and self._wide_layout is None:
            self._wide_layout = self._columns.saveState()
            width = self.stage.side.width() if self.isVisible() else _COLUMNS[-1]
            self.stage.side_layout.insertWidget(0, self.tree, 1)
            self._columns.setSizes([self._columns.width() - width, width])
        elif not for_target and self._wide_layout is not None:
            self._columns.insertWidget(0, self.tree)
            self._columns.restoreState(self._wide_layout)
            self._wide_layout = None

    def _show_readiness(self) -> None:
        place, stage = self.flow.place, self.stage
        question = _(TASKS[place.binder.topic.task].question) if place else ""
        if stage.is_previewing:
            question = _(
                "You are reading a linked page, so the answer keys are off. Esc goes back to "
                "judging."
            )
        flow = self.flow
        self.answers.offer(
            question, judge=flow.can_judge, defer=flow.can_defer, reject_site=flow.can_reject_site
        )
        stage.nominator.setVisible(self.flow.can_nominate)
        self.tree.setVisible(not stage.is_previewing or self._wide_layout is not None)
        if (
            self.isEnabled()
            and not isinstance(self.focusWidget(), QLineEdit)
            and not self.offer.list.hasFocus()
        ):
            stage.focus_page()

    def _closing_words(self) -> str:
        if self.desk.work.role == Role.RULING and not self.pack_bar:
            return _("Nothing waits for a ruling.")
        if not self.desk.binders:
            return _(
                "There is no work for {name}. The organizer builds a pool and assigns it."
            ).format(name=self.desk.work.assessor)
        if self.pack_bar:
            return _("All pages are judged. Press “Hand in…”, and send the file to the organizer.")
        return _("All pages are judged, and every answer is stored.")
