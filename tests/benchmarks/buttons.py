"""Imports, exports and other long work: by the window's buttons, and by the same commands."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.screens import SIZES, copy_of
from tests.benchmarks.timing import ASSESSOR, measure
from tests.benchmarks.window import drive

_PEOPLE = [f"person-{number}" for number in range(15)]


class _Job(NamedTuple):
    command: str
    arguments: list[object]
    place: str
    click: Callable
    """This does the same in the window, given its user."""
    success: str = "Wrote"
    """The window says this when the job is done."""


def _jobs(file, stage):
    """Return what is done, in turn, to a campaign that `wide` kept at this stage."""
    folder, task = file.parent, ["--task", "td"]
    runs, hand_ins, qrels = folder / "runs" / "td", folder / "hand-ins", folder / "qrels.td.txt"

    def export(command, options, place, choice):
        out = file.with_suffix(f".{command.split()[-1]}")
        return _Job(command, [*options, "-o", out], place, lambda user: user.choose(choice, out))

    def pool(user):
        user.go_to("Pools")  # its preview does most of the work
        user.click("Build this round")

    def assign(user):
        from tests.gui.user import typing

        user.click("Assign…", forms=[typing("\n".join(_PEOPLE))])

    def pack(user):
        from PySide6.QtWidgets import QComboBox

        forms = [lambda form: form.findChild(QComboBox).setCurrentText(_PEOPLE[0])]
        user.click("Write packs…", packs, forms=forms)

    def release(user):
        user.click("Write a release…", released)

    def import_qrels(user):
        forms = [lambda form: form.assessor.setText("outsider")]
        user.choose("Import judgments…", qrels, forms=forms)

    packs, released = file.with_suffix(".packs"), file.with_suffix(".release")
    outsider = [*task, "--assessor", "outsider"]
    return {
        "bare": [
            _Job("import runs", [runs, *task], "Runs", lambda user: user.drop(runs), "are stored"),
            _Job("pool", task, "Runs", pool, "were added"),
            _Job("assign", _PEOPLE, "Assessors", assign, "assigned"),
            _Job("pack", ["--assessor", _PEOPLE[0], "-o", packs], "Assessors", pack),
        ],
        "sent": [
            _Job("merge", [hand_ins], "Assessors", lambda user: user.drop(hand_ins), "new answers")
        ],
        "wide": [
            export("export qrels", task, "Results", "Final qrels…"),
            export("export judgments", task, "Results", "Each person's judgments…"),
            export("export pool", task, "Pools", "Export the pool…"),
            export("report", [], "Results", "The report…"),
            export("export teams", [], "Results", "A folder for each team…"),
            _Job("release", ["-o", released], "Results", release, "Released"),
            _Job("import judgments", [qrels, *outsider], "Assessors", import_qrels, "new"),
        ],
    }[stage]


def against_commands(bench):
    for size, title in SIZES.items():
        for stage in ("bare", "sent", "wide"):
            with copy_of(bench, size, stage) as file:
                clicked = drive("click_through", file, stage, module="buttons")
            with copy_of(bench, size, stage) as file:
                for job, (asked, done, stall) in zip(_jobs(file, stage), clicked, strict=True):
                    typed = measure([*ASSESSOR, *job.command.split(), file, *job.arguments])
                    yield {
                        title: job.command,
                        "Window: preview": f"{asked:.2f} s" if asked else "",
                        "Done": f"{done:.2f} s",
                        "Longest stall": f"{stall:.0f} ms",
                        "Command": f"{typed.seconds:.2f} s",
                    }


def click_through(driven, file, stage):
    """Return for each job the seconds until its first form and its last word, and its stall."""
    import pytest
    from PySide6.QtWidgets import QMessageBox

    from assessor.gui.widgets.dialogs import Form
    from tests.benchmarks.window_user import Pulse
    from tests.gui.user import User, pause

    patch, asked, told, found = pytest.MonkeyPatch(), [], [], []
    user = User(driven.window, patch)
    fill = Form.exec

    def see_and_fill(form):
        form.show()
        pause(0)
        asked.append(time.perf_counter())
        return fill(form)

    def hear(text):
        told.append((time.perf_counter(), text))

    patch.setattr(Form, "exec", see_and_fill)
    patch.setattr(QMessageBox, "exec", lambda box: hear(box.text()))
    user.open(Path(file))
    user.window.workspace.session.said.connect(hear)
    pulse = Pulse(user)
    for job in _jobs(Path(file), stage):
        user.go_to(job.place)
        asked.clear()
        told.clear()
        started, _settled, stall = pulse.watch(job.click, user)
        assert any(job.success in text for _at, text in told), told
        found.append((asked[0] - started if asked else 0, told[-1][0] - started, stall))
    return found
