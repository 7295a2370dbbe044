"""Topics, runs, pools and people, as the organizer changes them in the window."""

import json

from PySide6.QtWidgets import QCheckBox, QComboBox

from tests.gui.user import accept, typing, wait_until


def test_a_topic_is_written_edited_and_exported(user, demo, tmp_path):
    def taken(form):
        typing("红茶")(form)
        typing("2", 3)(form)

    def renumbered(form):
        assert "already" in form.notice.text() and form.title.text() == "红茶"
        typing("", 3)(form)

    user.open(demo.path)
    user.go_to("Topics")
    user.click("New topic…", forms=[taken, renumbered])
    user.select(user.screen.table, Topic="5")
    user.click("Edit…", forms=[typing("介绍红茶的站点", 1)])
    user.choose("Export for participants…", tmp_path / "topics.txt")
    exported = (tmp_path / "topics.txt").read_text("utf-8")
    assert "介绍红茶的站点" in exported and "茶叶销售" not in exported


def test_a_run_gets_another_team_and_name_and_stops_being_official(user, demo):
    def correct(form):
        typing("east")(form)
        typing("east-url", 1)(form)
        form.findChild(QCheckBox).setChecked(False)

    user.open(demo.path)
    user.go_to("Runs")
    user.select(user.screen.table, Run="north-url")
    user.click("Edit…", forms=[correct])
    run = demo.runs.find("td", "east-url")
    assert (run.team, run.official) == ("east", False)


def test_two_runs_a_team_are_pooled_as_deep_as_the_hours_allow(user, demo, tmp_path):
    demo.runs.edit("td", "west-title", team="north")
    demo.pools.set_withdrawn(1, True)
    user.open(demo.path)
    user.go_to("Pools")
    screen = user.screen
    user.click("Two a team")
    screen.strategy.setCurrentText("As deep as the hours available allow")
    screen.amount.setValue(1)
    wait_until(screen.builder.isEnabled)
    user.click("Build this round")
    built = demo.pools.rounds("td")[-1]
    assert len(built.runs) == 5 and "west-title" not in built.runs
    assert screen.amount.value() == built.size == 12, "an hour is enough for all that was retrieved"
    user.choose("Export the pool with its texts…", tmp_path / "pool.jsonl")
    lines = list(map(json.loads, (tmp_path / "pool.jsonl").read_text("utf-8").splitlines()))
    assert [(line["topic"], line["id"]) for line in lines] == demo.pools.pages("td")


def test_a_topic_is_given_to_someone_whose_pack_is_then_out_of_date(user, demo, tmp_path):
    demo.assignments.deal(["ann", "bo"], overlap=0)
    demo.packs.write(tmp_path)
    taker = "bo" if demo.assignments.owners()["td", "1"] == "ann" else "ann"
    user.open(demo.path)
    assert "Needs a new pack" not in user.text
    user.go_to("Topics")
    user.select(user.screen.table, Topic="1")
    user.choose(
        "Give it to someone…",
        forms=[lambda form: form.findChildren(QComboBox)[1].setCurrentText(taker)],
    )
    assert demo.assignments.owners()["td", "1"] == taker
    user.go_to("Overview")
    assert "Needs a new pack" in user.text
    user.click("Write packs…", tmp_path, forms=[accept])
    assert "Needs a new pack" not in user.text


def test_each_persons_judgments_are_exported(user, demo, tmp_path):
    user.open(demo.path)
    user.go_to("Results")
    user.choose("Each person's judgments…", tmp_path / "judgments.csv")
    assert (tmp_path / "judgments.csv").read_bytes() == demo.reports.judgments("td")


def test_a_changed_run_is_replaced_only_when_ticked(user, demo, tmp_path):
    def results():
        return demo.runs.counts("td")[demo.runs.find("td", "north-url").id].results

    files = tmp_path / "north-url.txt", tmp_path / "bad.txt"
    files[0].write_text("1 1 9 http://www.xinghuo-linux.test/\n")
    files[1].write_text("1 1 9 http://a.test/\n1 x 8 http://b.test/\n")
    user.open(demo.path)
    user.go_to("Runs")
    user.choose("Files…", *files)
    assert results() == 36
    user.choose("Files…", *files, forms=[accept, lambda form: form.replace.setChecked(True)])
    assert results() == 1 and len(demo.runs.all("td")) == 6
