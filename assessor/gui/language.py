"""The window's language: the system's, unless the user chose another."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, QTranslator

from assessor.support.i18n import LANGUAGES, closest_language, use_language


def chosen() -> str:
    """Return the chosen language's code, or nothing if the window follows the system."""
    code = str(QSettings().value("language", ""))
    return code if code in LANGUAGES else ""


def choose(code: str) -> None:
    QSettings().setValue("language", code)
    apply()


def apply() -> None:
    code = chosen() or closest_language(next(iter(QLocale.system().uiLanguages()), ""))
    use_language(code)
    # Qt has its own catalogues for its standard buttons and dialogs.
    QCoreApplication.removeTranslator(_translator())
    if _translator().load(
        f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        QCoreApplication.installTranslator(_translator())


@cache
def _translator() -> QTranslator:
    return QTranslator(QCoreApplication.instance())
