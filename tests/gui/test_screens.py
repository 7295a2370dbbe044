"""What holds for every screen: names for screen readers, the keyboard, and a small screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from assessor.gui.places import Place
from assessor.gui.theme import Colour
from assessor.gui.widgets.tables import TableView
from assessor.report.table import Table


def controls(window):
    return [
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and each.isEnabled()
        and each.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (each.focusProxy() or isinstance(each, QScrollArea))
    ]


def unnamed(window):
    def name(widget):
        return widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(
            QAccessible.Text.Name
        )

    return [repr(each) for each in controls(window) if not name(each).strip()]


def test_every_control_has_a_name_and_every_button_takes_the_focus(user, demo):
    assert unnamed(user.window) == []
    user.open(demo.path)
    for number, place in enumerate(Place, 1):
        user.press(f"Ctrl+{number % 10}")
        assert user.screen.place is place
        assert unnamed(user.window) == [], place
        buttons = [
            each
            for each in user.screen.findChildren(QAbstractButton)
            if each.isVisible() and each.text()
        ]
        assert all(each.focusPolicy() & Qt.FocusPolicy.TabFocus for each in buttons), place


@pytest.mark.parametrize(
    ("place", "button"),
    [
        ("Tasks", "New task…"),
        ("Topics", "New topic…"),
        ("Assessors", "Assign…"),
        ("Audit", "Second looks…"),
    ],
)
def test_every_field_of_a_form_has_a_name(user, demo, place, button):
    found = []
    user.open(demo.path)
    user.go_to(place)
    user.click(button, forms=[lambda form: (found.append(unnamed(form)), form.reject())])
    assert found == [[]]


def test_no_screen_is_wider_than_a_laptops_at_scale_one_and_a_half(user, demo):
    user.open(demo.path)
    user.choose_task("nav")
    for place in Place:
        user.go_to(place.name)
        room = 1366 / 1.5 - user.window.workspace.side_bar.width()
        assert user.screen.minimumSizeHint().width() < room, place


def test_a_table_is_filtered_sorted_and_chosen_from_by_keyboard(qtbot):
    rows = [[f"run-{number}", number, None, "detail"] for number in range(20)]
    view, chosen = TableView(), []
    qtbot.addWidget(view)
    view.show_table(
        Table("Runs", ["Run", "Score", "State", "More"], rows, keys=range(20), folded=["More"])
    )
    view.chosen.connect(lambda key, _column: chosen.append(key))
    assert [view.view.isColumnHidden(column) for column in range(4)] == [False, False, True, True]
    QTest.keyClicks(view.filter, "RUN-1")
    view.view.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    assert view.view.model().rowCount() == 11
    view.view.selectRow(0)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(view.view, key)
    assert chosen == view.selection() == [18]
    (sorter,) = view.view.actions()
    view.view.setCurrentIndex(view.view.model().index(0, 1))
    sorter.trigger()
    view.view.selectRow(0)
    assert view.selection() == [1]


def test_a_chart_is_drawn_after_its_table(user, demo):
    demo.judgments.rule("td", *demo.pools.pages("td")[0], 1, "lead")
    user.open(demo.path)
    user.go_to("Results")
    (chart,) = user.screen.tabs.currentWidget().blocks.charts
    assert chart.renderer().isValid() and chart.height() > 50


def test_a_heat_map_shades_its_cells_and_frames_the_chosen_one(qtbot):
    def corner(column):
        area = table.view.visualRect(table.view.model().index(0, column))
        return table.view.viewport().grab().toImage().pixelColor(area.topLeft())

    qtbot.addWidget(table := TableView())
    table.show_table(Table("", ["Run", "1", "2"], [["one", 0.0, 1.0]], is_heat_map=True))
    table.show()
    assert [corner(1), corner(2)] == [Colour.PANEL.now, Colour.ACCENT.now]
    table.view.setCurrentIndex(table.view.model().index(0, 1))
    assert [corner(1), corner(2)] == [Colour.TEXT.now, Colour.ACCENT.now]
