import sys
from pathlib import PurePosixPath

import pytest

import debian_packages
import desktop
import environments
from steps import run_step

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="for Linux only")


def test_pip_runs_again_only_for_a_new_extra_or_a_changed_project(tmp_path, monkeypatch):
    project, installs = tmp_path / "pyproject.toml", []

    def create(_folder, python):
        python.parent.mkdir(parents=True)
        python.touch()
        python.with_stem("pip3").touch()

    monkeypatch.setattr(environments, "_PYPROJECT", project)
    monkeypatch.setattr(environments, "_create", create)
    monkeypatch.setattr(environments, "_run", lambda *command: installs.append(command[-1]))
    for text, wanted in [("a", ".[test]"), ("a", "."), ("a", ".[lint]"), ("a", ".[test]")]:
        project.write_text(text)
        environments.prepare(tmp_path / "venv", "--editable", wanted)
    project.write_text("b")
    environments.prepare(tmp_path / "venv", "--editable", ".[test]")
    assert installs == [".[test]", ".[lint]", ".[test]"]


def test_a_checkout_in_a_chinese_folder_is_found_in_any_code_page(tmp_path, monkeypatch):
    root = tmp_path / "张三" / "评估"
    pointer = root / ".venv" / "Lib" / "site-packages" / "_editable_impl_assessor.pth"
    pointer.parent.mkdir(parents=True)
    monkeypatch.setattr(environments, "ROOT", root)
    monkeypatch.setattr(environments, "_create", lambda _folder, _python: None)
    monkeypatch.setattr(environments, "_run", lambda *_: pointer.write_text(str(root), "utf-8"))
    environments.prepare(root / ".venv", "--editable", ".")
    assert (pointer.parent / pointer.read_text("cp936")).resolve() == root


@pytest.mark.parametrize("status", [0, 1])
def test_a_steps_log_is_shown_only_if_it_fails(capfd, status):
    code = f"import sys; print('Collecting'); print('no wheel', file=sys.stderr); exit({status})"
    assert run_step("Installing", sys.executable, "-c", code) == (not status)
    output, shown = capfd.readouterr()
    assert (output, shown.split()[0]) == ("", "Installing")
    assert ("Collecting" in shown, "no wheel" in shown) == (bool(status), bool(status))


def test_a_refused_install_prints_the_command_with_this_systems_names(monkeypatch, capsys):
    monkeypatch.setattr(debian_packages, "is_debian", lambda: True)
    monkeypatch.setattr(debian_packages, "_apt", lambda *_arguments: False)
    monkeypatch.setattr(debian_packages, "_output", lambda *_command: "libasound2t64\n")
    assert not debian_packages.install(["libasound2", "libnss3"])
    assert "sudo apt install libasound2t64 libnss3" in capsys.readouterr().err


@on_linux
def test_the_desktop_file_names_the_program_wherever_it_lies(tmp_path):
    desktop.register_on_linux(PurePosixPath("/my 100% $/assessor-window"), tmp_path)
    entry = (tmp_path / "applications" / "assessor.desktop").read_text("utf-8")
    assert r'Exec="/my 100%% \\$/assessor-window" %f' in entry
    assert (tmp_path / "icons/hicolor/scalable/apps/assessor.svg").exists()
