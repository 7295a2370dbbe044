"""Showing and changing a collection's language."""

from PySide6.QtWidgets import QComboBox

from assessor.gui.session import Session
from assessor.gui.widgets.dialogs import Form
from assessor.pages.decoding import CHINESE, LANGUAGES
from assessor.support.i18n import _


def language_sentence(language: str) -> str:
    return _("The collection's language is set to “{language}”.").format(
        language=_(LANGUAGES[language or CHINESE].title)
    )


def choose_language(session: Session) -> None:
    def ask(current: str) -> None:
        explanation = _(
            "The language decides which encodings a page may have. Change it if pages look "
            "garbled. Packs that are already written keep the old one."
        )
        form = Form(
            session.window, _("The collection's language"), explanation, _("Set the language")
        )
        choice = QComboBox()
        for name, language in LANGUAGES.items():
            choice.addItem(_(language.title), name)
        choice.setCurrentIndex(choice.findData(current))
        form.fields.addRow(_("Language"), choice)
        if form.ask() and (chosen := choice.currentData()) != current:
            session.write(
                lambda campaign, progress: campaign.imports.collection(
                    progress=progress, language=chosen
                ),
                lambda _notes: session.said.emit(language_sentence(chosen)),
            )

    session.run(lambda campaign, _progress: campaign.imports.language, ask)
