"""Showing what an import understood, before anything is stored."""

from PySide6.QtWidgets import QWidget

from assessor.gui.widgets.dialogs import Form
from assessor.gui.widgets.tables import TableView
from assessor.report.table import Table
from assessor.support.i18n import _


def preview_form(
    parent: QWidget, title: str, summary: str, notes: list[str], table: Table | None = None
) -> Form:
    form = Form(parent, title, "\n".join([summary, *notes]), _("Import"))
    if table:
        view = TableView(titled=False)
        view.show_table(table)
        form.add(view)
        form.resize(900, 520)
    return form
