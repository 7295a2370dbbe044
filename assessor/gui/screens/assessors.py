"""The Assessors screen: work goes out, and hand-ins come back."""

from assessor.campaign.status import PersonStatus, Share, Status
from assessor.gui.actions import work
from assessor.gui.importing import start_import
from assessor.gui.places import Place
from assessor.gui.screens.screen import Screen
from assessor.gui.session import Session
from assessor.gui.widgets.basics import styled
from assessor.gui.widgets.dialogs import pick_folder
from assessor.gui.widgets.surfaces import Notice
from assessor.gui.widgets.tables import TableView
from assessor.report.status_tables import people_table, shares_table
from assessor.support.i18n import _, listed, plural

_ROWS_FOR_HEADING = 4


class AssessorsScreen(Screen):
    place = Place.ASSESSORS
    by_task = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.people, self.shares = TableView(session.save), TableView(session.save)
        self._assigner = self.add_button(_("Assign…"), lambda: work.assign(session), primary=True)
        self._packer = self.add_button(_("Write packs…"), lambda: work.write_packs(session))
        ways = {
            _("Files…"): lambda: work.pick_and_merge(session),
            _("A folder…"): lambda: work.merge(session, pick_folder(self, _("Merge hand-ins"))),
        }
        self.add_choice(_("Merge hand-ins"), dict(ways))
        self._mover = self.add_button(
            _("Move work…"), self._move, _("Select a person, or one of their topics below.")
        )
        self.add_withdrawal(
            self.people,
            lambda person: person.withdrawn,
            lambda campaign, person, withdrawn: campaign.people.set_withdrawn(
                person.name, withdrawn
            ),
        )
        self.follow_selection(
            self.people,
            self.add_rare(_("Let this person leave…"), self._toggle_left),
            lambda person: (
                _("Let this person return") if person.has_left else _("Let this person leave…")
            ),
        )
        self.add_rare(_("Give a topic to someone…"), self._give_topic)
        self.add_rare(_("Import judgments…"), lambda: start_import(session, kind="judgments"))
        self._next = Notice()
        self.body.addWidget(self._next)
        self.body.addWidget(self.people, 1)
        self.body.addWidget(self.shares, 1)
        for table, other in ((self.people, self.shares), (self.shares, self.people)):
            table.view.pressed.connect(other.view.clearSelection)
            table.selection_changed.connect(lambda: self._mover.setEnabled(bool(self._chosen)))

    @property
    def _chosen(self) -> PersonStatus | Share | None:
        chosen: PersonStatus | Share | None = self.shares.selected() or self.people.selected()
        return chosen

    def refresh(self) -> None:
        self.load(lambda campaign, progress: campaign.status(progress), self._show)

    def _show(self, status: Status) -> None:
        self.session.watcher.take(status)
        self.people.show_table(people_table(status))
        self.shares.show_table(shares_table(status))
        self.body.setStretchFactor(self.people, len(status.assessors) + _ROWS_FOR_HEADING)
        self.body.setStretchFactor(self.shares, min(len(status.shares), 10) + _ROWS_FOR_HEADING)
        assigned = sum(person.assigned for person in status.assessors)
        done = f"{sum(person.done for person in status.assessors):,}"
        progress = plural(
            "{done} of {count} assigned page is done.",
            "{done} of {count} assigned pages are done.",
            assigned,
            done=done,
        )
        self.say(progress if assigned else _("No work is assigned yet."))
        self.shares.setVisible(bool(status.shares))
        self._packer.setEnabled(bool(status.shares))
        self._advise(status)

    def _advise(self, status: Status) -> None:
        """Say what the side bar's badge counts, and make its button the primary one."""
        count = sum(task.unassigned for task in status.tasks.values())
        waiting = [person.name for person in status.assessors if person.needs_pack]
        is_packing = bool(waiting) and not count
        styled(self._assigner, role="" if is_packing else "primary")
        styled(self._packer, role="primary" if is_packing else "")
        if is_packing:
            self._next.say(listed(waiting), heading=_("Next: give each person their pack."))
        else:
            message = plural(
                "{count} open page has no assessor.", "{count} open pages have no assessor.", count
            )
            self._next.say(message if count else "")

    def _move(self) -> None:
        if chosen := self._chosen:
            topic = (chosen.task, chosen.topic) if isinstance(chosen, Share) else None
            work.move(self.session, chosen.name, topic)

    def _give_topic(self) -> None:
        share: Share | None = self.shares.selected()
        work.give_topic(self.session, (share.task, share.topic) if share else None)

    def _toggle_left(self) -> None:
        person: PersonStatus = self.people.selected()
        if person.has_left:
            self.session.write(
                lambda campaign, _progress: campaign.people.set_left(person.name, False)
            )
        else:
            work.move(self.session, person.name)
