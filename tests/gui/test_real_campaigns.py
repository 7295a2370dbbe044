"""Real campaigns in the window, from the first file on."""

import json
import shutil

import pytest
from PySide6.QtWidgets import QComboBox, QLabel, QSpinBox

from assessor import Campaign, Pack
from assessor.campaign.comparisons import Decision
from assessor.campaign.obstacles import ObstacleKind
from assessor.gui.viewer.browser import Browser
from assessor.judging.desk import DeskPage
from tests.builders import finish
from tests.gui.user import accept, buttons_in, records, typing, wait_until

TWINS = [("7", f"http://www.ccepcd.com/{name}.htm") for name in ("index", "default")]


def test_dl19_is_a_graded_campaign_with_the_published_scores(user, real_data, tmp_path):
    source = real_data / "dl19"
    user.click("New campaign…", tmp_path / "dl19.campaign")
    user.go_to("Tasks")
    user.click("Add Graded relevance")
    user.go_to("Topics")
    user.click("Import topics…", source / "topics.tsv")
    user.go_to("Runs")
    user.choose("A folder…", source / "runs")
    user.go_to("Assessors")
    user.choose("Import judgments…", source / "qrels.nist.txt", forms=[typing("NIST")])
    user.go_to("Results")
    scores = {record["Run"]: record["nDCG@10"][:6] for record in records(user.tables["Scores"])}
    assert (len(scores), scores["idst_bert_p1"], scores["bm25base_p"]) == (37, "0.7645", "0.5058")


@pytest.mark.usefixtures("no_network")
def test_chinese_web_is_released_through_the_way_out_of_each_obstacle(user, real_data, tmp_path):
    source = shutil.copytree(real_data / "chinese-web", tmp_path / "disk")
    path, crawls = tmp_path / "web.campaign", sorted((source / "collection").iterdir())
    met = set()

    def take(kind, button, *paths, forms=()):
        """Find an obstacle in the Overview's list, and press its button."""
        user.go_to("Overview")
        with Campaign(path) as campaign:
            obstacles = campaign.qrels.obstacles(user.screen.task.name)
        (obstacle,) = (each for each in obstacles if each.kind is kind)
        (words,) = (
            each
            for each in user.screen.findChildren(QLabel)
            if each.isVisible() and each.text() == obstacle.text
        )
        met.add(kind)
        user.will(*paths, forms=forms)
        buttons_in(words.parent(), button)[0].click()
        user.wait()

    def pool(kind):
        take(kind, "Pool")
        user.screen.amount.setValue(5)
        wait_until(user.screen.builder.isEnabled)
        user.click("Build this round")

    def add(place, *paths):
        user.go_to(place)
        user.drop(*paths)

    def runs(task, *teams):
        return [run for team in teams for run in (source / "runs" / task).glob(f"{team}-*")]

    def judge(name, grades, skipped=None):
        """Answer a pack through the desk's rules alone. Every page not listed gets a no."""
        with Pack(tmp_path / f"{name}.pack") as pack:
            desk = pack.desk()
            for topic in desk.topics:
                for item in topic.items:
                    if (key := (topic.topic.id, item.doc)) != skipped:
                        desk.answer(DeskPage(topic, item), grades.get(key, 0))
            return pack.hand_in(tmp_path)

    def both(form):
        typing("ana\nbo")(form)
        form.findChild(QSpinBox).setValue(100)

    def keep_as_one(form):
        assert {form.pair.upper, form.pair.lower} == {doc for _topic, doc in TWINS}
        form.choices[Decision.SAME].click()
        form.confirm.click()
        wait_until(lambda: not form.isVisible())

    user.click("New campaign…", path)
    user.go_to("Tasks")
    user.click("Add Topic distillation")
    user.click("Add Navigation")
    add("Collection", *crawls[:2])
    add("Topics", source / "topics.nav.txt")
    user.click("Import targets…", source / "targets.txt")
    take(ObstacleKind.ABSENT_TARGETS, "See the topics")
    user.choose_task("td")
    add("Topics", source / "topics.td.txt")
    user.go_to("Overview")
    user.click("Import runs")
    user.drop(*runs("td", "alpha", "beta"))
    user.go_to("Topics")
    user.select(user.screen.table, Topic="8")
    user.choose("Withdraw")
    pool(ObstacleKind.UNPOOLED_TOPICS)
    add("Collection", crawls[2])
    pool(ObstacleKind.LATE_PAGES)
    add("Runs", *runs("td", "gamma"))
    pool(ObstacleKind.LATE_RUNS)
    user.go_to("Topics")
    user.select(user.screen.table, Topic="8")
    user.choose("Restore")
    pool(ObstacleKind.LATE_TOPICS)

    take(ObstacleKind.OPEN_PAGES, "Assign…", forms=[both])
    take(ObstacleKind.OPEN_PAGES, "Write packs…", tmp_path)
    with Campaign(path) as campaign:
        forgotten, split, *_others = campaign.pools.pages("td")
    yeses = dict.fromkeys(TWINS, 1)
    hand_ins = judge("ana", yeses, forgotten), judge("bo", yeses | {split: 1}, forgotten)
    user.choose("Close")
    (source / "collection").rename(tmp_path / "moved")
    user.open(path)
    take(ObstacleKind.UNDONE_WORK, "Merge hand-ins…", *hand_ins)
    take(ObstacleKind.UNCOMPARED, "Locate it")
    user.click("Locate…", tmp_path / "moved")
    take(ObstacleKind.UNDONE_WORK, "See who has them")
    user.select(user.screen.people, Person="bo")
    user.choose("Let this person leave…", forms=[typing("")])
    take(ObstacleKind.OPEN_PAGES, "Rule on them…", forms=[typing("lead")])
    for doc in user.pages():
        assert doc == forgotten[1]
        user.press("0")
    user.click("Back to the campaign")
    take(ObstacleKind.DISPUTES, "Settle…")
    for _doc in user.pages():
        user.press("0")
    user.click("Back to the campaign")
    take(ObstacleKind.OPEN_PAIRS, "Compare…", forms=[keep_as_one])

    user.click("Go to that task")
    add("Runs", *runs("nav", "alpha"))
    pool(ObstacleKind.UNPOOLED_TOPICS)
    take(ObstacleKind.OPEN_PAGES, "Rule on them…")
    for _doc in user.pages():
        user.press("0")
    user.click("Back to the campaign")
    user.click("Write a release…", tmp_path / "release")
    assert met == set(ObstacleKind) - {ObstacleKind.NO_VERDICTS, ObstacleKind.OUTDATED_POOL}
    manifest = json.loads((tmp_path / "release" / "manifest.json").read_text("utf-8"))
    assert list(manifest["tasks"]) == ["td", "nav"]
    with Campaign(path) as campaign:
        assert sum(campaign.qrels.read("td")[TWINS[0][0]].values()) == 1


@pytest.mark.usefixtures("no_network")
def test_chinese_web_goes_from_a_search_to_the_teams_folders(user, real_data, tmp_path):
    source = real_data / "chinese-web"

    def search(form):
        browser = form.findChild(Browser)
        browser.search.setText("网易公益")
        wait_until(lambda: browser.pane.content, seconds=60)
        found.append(browser.pane.content.page.id)

    found = []
    user.click("New campaign…", tmp_path / "web.campaign")
    user.go_to("Tasks")
    user.click("Add Navigation")
    user.go_to("Collection")
    user.drop(source / "collection")
    user.go_to("Topics")
    user.choose("New topic from a page…", forms=[search, typing("网易公益")])
    (topic,) = records(user.screen.table)
    assert (topic["Topic"], topic["Target"]) == ("1", found[0]) and "gongyi.163.com" in found[0]
    user.choose("Export for participants…", tmp_path / "topics.txt")
    assert "163" not in (tmp_path / "topics.txt").read_text("utf-8")

    other = "http://www.ithome.com/"
    for team, ranking in {"red": [found[0], other], "blue": [other, found[0]]}.items():
        (tmp_path / "runs" / team).mkdir(parents=True)
        lines = [f"1 {rank} {9 - rank} {doc}\n" for rank, doc in enumerate(ranking, 1)]
        (tmp_path / "runs" / team / f"{team}-1.txt").write_text("".join(lines))
    user.go_to("Runs")
    by_folder = lambda form: buttons_in(form, "Teams from folders")[0].click()  # noqa: E731
    user.choose("A folder…", tmp_path / "runs", forms=[accept, by_folder])
    user.go_to("Results")
    scores = {each["Team"]: each["RR"] for each in records(user.tables["Scores"])}
    assert scores == {"red": "1.0000", "blue": "0.5000"}
    user.choose("A folder for each team…", tmp_path / "teams")
    assert sorted(folder.name for folder in (tmp_path / "teams").iterdir()) == ["blue", "red"]


def test_dl19s_ties_are_brought_to_none_and_a_simulated_model_is_audited(
    user, real_data, campaign, tmp_path
):
    source = real_data / "dl19"
    campaign.imports.topics(source / "topics.tsv", "graded").store()
    campaign.imports.runs(sorted((source / "runs").iterdir())[:6]).store()
    for qrels in (source / "main").iterdir():
        campaign.imports.judgments(qrels, assessor=qrels.stem).store()
    lines = map(str.split, (source / "qrels.nist.txt").read_text().splitlines())
    nist = {(topic, doc): int(grade) for topic, _zero, doc, grade in lines}
    ties = campaign.disputes.all()

    def lower_side(form):
        form.findChild(QComboBox).setCurrentText("The lower of its middle votes")
        typing("doubtful passages do not count")(form)

    def as_model(form):
        form.assessor.setText("simulated")
        form.is_model.setChecked(True)

    user.open(campaign.path)
    user.go_to("Audit")
    user.screen.disputes.table.filter.setText(ties[0].topic)
    user.screen.disputes.table.view.selectAll()
    user.click("Settle the selected…", forms=[typing("lead"), lower_side])
    assert 0 < len(campaign.disputes.all()) < len(ties)
    user.click("Send ties to a third person…", forms=[typing("third")])
    with campaign.reopen() as own:
        finish(own.judgments.desk("third"), lambda topic, doc: nist.get((topic, doc), 0))
    user.go_to("Audit")
    assert "Nothing in this task waits for a ruling." in user.text

    # The simulated model gives NIST's grades, but one higher on every fifth passage.
    labels = (
        f"{t} 0 {d} {min(3, g + (n % 5 == 0))}\n" for n, ((t, d), g) in enumerate(nist.items())
    )
    (tmp_path / "model.qrels").write_text("".join(labels))
    before = campaign.qrels.read(draft=True)
    user.drop(tmp_path / "model.qrels", forms=[as_model])
    user.show_tab("Agreement")
    assert "simulated" in user.text and campaign.qrels.read(draft=True) == before
    user.click("Second looks…", forms=[lambda form: form.findChild(QComboBox).setCurrentIndex(1)])
    assert any(person.done < person.assigned for person in campaign.status().assessors)
