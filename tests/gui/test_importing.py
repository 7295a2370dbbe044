"""Dropping files on the window, and correcting what the preview understood."""

import pytest
from PySide6.QtWidgets import QComboBox, QRadioButton

from assessor import Campaign
from assessor.gui.importing import choose_language
from assessor.gui.importing.runs_form import TEAM
from tests import builders
from tests.collection.records import site
from tests.formats.writers import zip_of
from tests.gui.user import accept, pause

write = builders.write


@pytest.fixture
def stored(user, tmp_path, write):
    """A campaign with two topics, open in the window. This gives a second connection to it."""
    with Campaign.create(tmp_path / "test.campaign") as campaign:
        campaign.imports.topics(write("first.tsv", "1\tferry\n2\tmuseum\n"), "adhoc").store()
        user.open(campaign.path)
        yield campaign


def pick(user, choice, data):
    choice.setCurrentIndex(choice.findData(data))
    pause(0)
    user.wait()


def notice(form):
    return form.finding.text()


def ranked(campaign, name):
    return list(campaign.runs.read("adhoc")[name]["1"])


def test_a_whole_campaign_is_dropped_at_once(user, tmp_path, write):
    write("all/a", "1 0 http://a.test/ 1\n")
    write("all/b.zip", zip_of({"队/nav/x.txt": "1 1 1 http://a.test/\n"}))
    write("all/c", "1 http://a.test/\n")
    write("all/d.nav", "1\tthe ferry's page\n")
    write("all/e", site({"http://a.test/": "ferry"}))
    write("all/notes", "Dear all,\nhere it is.\n")

    def name_the_assessor(form):
        assert not form.confirm.isEnabled()
        form.assessor.setText("ana")
        assert "1 file will be left out" in form.explanation.text()

    def name_the_team(form):
        form.cell(0, TEAM).setText("pku")

    with Campaign.create(tmp_path / "test.campaign") as campaign:
        user.open(campaign.path)
        user.drop(tmp_path / "all", forms=[name_the_assessor, name_the_team])
        assert (campaign.page_count, list(campaign.targets.all("nav"))) == (1, ["1"])
        assert [(run.team, run.name) for run in campaign.runs.all("nav")] == [("pku", "x")]
        assert campaign.people.names() == ["ana"]
    assert "1 run is stored" in user.messages[-1]


def test_a_choice_of_roles_serves_the_other_files(user, stored, write):
    paths = [write(f"{name}.txt", "1 70 25 1\n1 31 15 2\n") for name in "ab"]
    paths.append(write("c.txt", "1 Q0 5 1 2 c\n"))

    def correct(form):
        assert "does not say" in notice(form) and not form.confirm.isEnabled()
        for column, role in enumerate(["topic", "score", "id", "rank"]):
            pick(user, form.table.choices[column], role)
        assert [form.table.item(1, column).text() for column in range(4)] == ["1", "70", "25", "1"]

    user.drop(*paths, forms=[correct, accept])
    assert [ranked(stored, name) for name in "abc"] == [["25", "15"], ["25", "15"], ["5"]]


def test_the_grades_are_counted_for_the_chosen_column(user, stored, write):
    def choose_bo(form):
        assert "grade 0: 1 · grade 1: 2" in notice(form)
        form.table.choices[3].setFocus()
        pick(user, form.table.choices[3], "grade")
        assert form.focusWidget() is form.table.choices[3]
        assert "grade 0: 3" in notice(form)
        form.assessor.setText("bo")

    user.drop(write("x.csv", "topic,docno,ana,bo\n1,a,1,0\n1,b,0,0\n2,c,1,0\n"), forms=[choose_bo])
    assert [line[2] for line in stored.qrels.make("adhoc").lines] == [0, 0, 0]


def test_a_refused_file_shows_its_faults_and_stops_no_other(user, stored, write):
    def look(form):
        assert "Line 2: The rank “two”" in notice(form)

    bad = write("bad.txt", "1 Q0 a 1 3 t\n1 Q0 b two 2 t\n")
    user.drop(bad, write("good.txt", "1 Q0 a 1 3 good\n"), forms=[look, accept])
    assert [run.name for run in stored.runs.all("adhoc")] == ["good"]


def test_the_kind_can_be_changed(user, stored, write):
    path = write("x.tsv", "7\tIt sails at nine.\n")
    user.drop(path, forms=[lambda form: pick(user, form.kind, "collection")])
    assert (stored.page_count, len(stored.topics.all("adhoc"))) == (1, 2)


def test_a_rewording_needs_a_choice(user, stored, write):
    path = write("x.tsv", "1\tnight ferry\n")
    user.drop(path)
    assert stored.topics.find("adhoc", "1").title == "ferry"
    user.drop(path, forms=[accept, lambda form: form.findChild(QRadioButton).click()])
    assert stored.topics.find("adhoc", "1").title == "night ferry"


def test_changed_answers_are_asked_about(user, stored, write):
    def name(form):
        form.assessor.setText("ana")

    def decline(form):
        assert "would change 1 answer of ana" in form.explanation.text()
        form.reject()

    user.drop(write("x", "1 0 a 1\n"), forms=[name])
    user.drop(write("x", "1 0 a 0\n"), forms=[name, decline])
    assert stored.qrels.make("adhoc").lines == [("1", "a", 1)]


def test_the_language_is_changed(user, stored, write):
    user.drop(write("pages", site({"http://a.test/": "ferry"})))
    assert stored.imports.language == "chinese"
    user.will(forms=[lambda form: pick(user, form.findChild(QComboBox), "korean")])
    choose_language(user.window.workspace.session)
    user.wait()
    assert stored.imports.language == "korean"


def test_cancelling_midway_names_all_that_is_not_stored(user, stored, write):
    paths = write("topics.tsv", "3\ttea\n"), write("late.run", "1 Q0 a 1 2 late\n")
    user.drop(*paths, forms=[accept, lambda form: form.reject()])
    assert len(stored.topics.all()) == 3 and not stored.runs.all()
    assert user.messages[-1].endswith("This file was left out: late.run.")
