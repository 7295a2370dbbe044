import ctypes
from types import SimpleNamespace

import pytest

from assessor.support.i18n import _, in_english, plural, terminal_language, use_language


@pytest.fixture(autouse=True)
def no_language(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    yield
    use_language("en")


@pytest.mark.parametrize(
    ("asked", "offered"),
    [("zh_SG:en", "zh_CN"), ("zh_HK.UTF-8", "zh_TW"), ("zh-Hans-HK", "zh_CN"), ("de_DE", "en")],
)
def test_the_environment_chooses_the_language(monkeypatch, asked, offered):
    monkeypatch.setenv("LANG", asked)
    assert terminal_language() == offered


@pytest.mark.parametrize(("code", "offered"), [(0x804, "zh_CN"), (0x404, "zh_TW"), (0x409, "en")])
def test_on_windows_commands_speak_the_language_of_its_menus(monkeypatch, code, offered):
    windows = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: code))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    monkeypatch.setattr("assessor.support.i18n.sys", SimpleNamespace(platform="win32"))
    assert terminal_language() == offered
    monkeypatch.setenv("LANGUAGE", "en")
    assert terminal_language() == "en"


def test_files_for_programs_stay_in_english():
    use_language("zh_CN")
    with in_english():
        assert _("Cancelled.") == "Cancelled."
    assert _("Cancelled.") != "Cancelled."


def test_a_count_chooses_its_plural_and_a_field_stays_text():
    forms = ("{count} page of {name}", "{count} pages of {name}")
    assert plural(*forms, 1, name="{count}") == "1 page of {count}"
    assert plural(*forms, 1200, name="a") == "1,200 pages of a"
