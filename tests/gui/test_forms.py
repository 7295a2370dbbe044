import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QWidget

from assessor.gui.widgets.dialogs import Form


@pytest.mark.parametrize(("typed", "accepted"), [("Ana Li", True), (" ", False)])
def test_typing_goes_to_the_first_field_and_enter_accepts_a_filled_form(qtbot, typed, accepted):
    parent, name = QWidget(), QLineEdit()
    qtbot.addWidget(parent)
    form = Form(parent, "", "", "Go")
    form.fields.addRow("Name", name)
    form.require(name)

    def type_and_enter():
        QTest.keyClicks(form.focusWidget(), typed)
        QTest.keyClick(form.focusWidget(), Qt.Key.Key_Return)
        if form.isVisible():
            form.reject()

    QTimer.singleShot(50, type_and_enter)
    assert (form.ask(), name.text()) == (accepted, typed)


def test_enter_on_cancel_cancels(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    form = Form(parent, "", "", "Go")
    form.cancel.setFocus()
    QTimer.singleShot(50, lambda: QTest.keyClick(form.cancel, Qt.Key.Key_Return))
    assert not form.ask()


def test_tab_leads_from_the_last_field_to_the_main_button(user):
    form, field = Form(user.window, "Title", "", "Store"), QLineEdit()
    form.fields.addRow("Name", field)
    form.show()
    field.setFocus()
    QTest.keyClick(field, Qt.Key.Key_Tab)
    assert form.focusWidget() is form.confirm
    form.reject()
