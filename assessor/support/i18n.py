"""Translation of all text for users."""

import gettext
import io
import os

from assessor.support.resources import RESOURCES

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}

_catalogue = gettext.NullTranslations()
_language = "en"


def _(message: str) -> str:
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Mark a constant for the catalogues; `_` translates it where it is shown."""
    return message


def current_language() -> str:
    return _language


def closest_language(locale: str) -> str:
    """The language we offer for a system locale such as `zh_HK.UTF-8` or `zh-Hans-CN`."""
    if not locale.startswith("zh"):
        return "en"
    traditional = "Hans" not in locale and any(tag in locale for tag in ("Hant", "TW", "HK", "MO"))
    return "zh_TW" if traditional else "zh_CN"


def terminal_language() -> str:
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    return closest_language(next(filter(None, map(os.environ.get, names)), "").split(":")[0])


def use_language(language: str) -> None:
    global _catalogue, _language
    _language = language
    _catalogue = gettext.NullTranslations() if language == "en" else _compile(language)


def _compile(language: str) -> gettext.NullTranslations:
    """Compiling on start leaves no built catalogue to fall out of date."""
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (RESOURCES / "translations" / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
