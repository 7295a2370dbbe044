"""Translation of all text for users."""

import gettext
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

import msgspec

from assessor.support.resources import RESOURCES

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}

_catalogue = gettext.NullTranslations()
_language = "en"
_thread_catalogue = ContextVar[gettext.NullTranslations]("thread_catalogue")


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    """A sentence that is translated when it is shown, so that it can be stored in no language."""

    text: str
    plural: str = ""
    fields: dict[str, str | int] = {}

    def __str__(self) -> str:
        if not self.plural:
            return _(self.text).format_map(self.fields) if self.fields else _(self.text)
        count = int(self.fields["count"])
        template = _active_catalogue().ngettext(self.text, self.plural, count)
        return template.format_map(self.fields | {"count": f"{count:,}"})


def _(message: str) -> str:
    return _active_catalogue().gettext(message) if message else ""


def N_(message: str) -> str:
    """Mark a constant for the catalogues; `_` translates it where it is shown."""
    return message


def note(text: str, /, **fields: str | int) -> Note:
    return Note(text, fields=fields)


def plural_note(one: str, many: str, count: int, /, **fields: str | int) -> Note:
    return Note(one, many, {"count": count, **fields})


def plural(one: str, many: str, count: int, /, **fields: object) -> str:
    """Translate the form that fits `count`, and fill in `{count}` and the other fields."""
    return str(plural_note(one, many, count, **{name: str(text) for name, text in fields.items()}))


def listed(names: Iterable[str]) -> str:
    """Join names with the language's own comma."""
    return _(", ").join(names)


def abbreviate(names: Iterable[str], most: int = 5) -> str:
    """Join the first few names for a message, and count the rest."""
    names = list(names)
    return listed(names[:most]) + (f" … +{len(names) - most}" if len(names) > most else "")


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Translate into another language for a while, in this thread alone."""
    token = _thread_catalogue.set(_compile(language))
    try:
        yield
    finally:
        _thread_catalogue.reset(token)


def in_english() -> AbstractContextManager[None]:
    """Switch translation off in this thread, for files that programs will read."""
    return in_language("en")


def current_language() -> str:
    return _language


def closest_language(locale: str) -> str:
    """Return the language that we offer for a locale such as `zh_HK.UTF-8` or `zh-Hans-CN`."""
    if not locale.startswith("zh"):
        return "en"
    traditional = "Hans" not in locale and any(tag in locale for tag in ("Hant", "TW", "HK", "MO"))
    return "zh_TW" if traditional else "zh_CN"


def terminal_language() -> str:
    """Return the language that the environment asks for; on Windows, else that of its menus."""
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, names)), "").split(":")[0]
    if sys.platform == "win32" and not wanted:
        import ctypes
        from locale import windows_locale

        wanted = windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return closest_language(wanted)


def use_language(language: str) -> None:
    global _catalogue, _language
    _language = language
    _catalogue = _compile(language)


def _active_catalogue() -> gettext.NullTranslations:
    return _thread_catalogue.get(_catalogue)


def _compile(language: str) -> gettext.NullTranslations:
    """Compile a catalogue when it is needed, so that no built one can fall out of date."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (RESOURCES / "translations" / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
