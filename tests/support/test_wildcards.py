import sys

import pytest

from assessor.support.wildcards import command_arguments, expand


@pytest.mark.parametrize(
    ("argument", "meant"),
    [
        ("ana[1].pack", ["ana[1].pack"]),
        ("*.pack", ["ana1.pack", "ana[1].pack"]),
        ("ana[1].*", ["ana[1].pack"]),
        ("ana?.pack", ["ana1.pack"]),
        ("Is it credible?", ["Is it credible?"]),
        ("$PATH or %PATH%", ["$PATH or %PATH%"]),
    ],
)
def test_only_stars_and_question_marks_stand_for_files(tmp_path, monkeypatch, argument, meant):
    monkeypatch.chdir(tmp_path)
    for name in ("ana[1].pack", "ana1.pack"):
        (tmp_path / name).touch()
    assert expand(argument) == meant


def test_what_a_shell_has_expanded_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ana.pack").touch()
    monkeypatch.setattr(sys, "argv", ["assessor", "*.pack"])
    assert command_arguments() == ["ana.pack" if sys.platform == "win32" else "*.pack"]
