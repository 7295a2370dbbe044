import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from assessor import Campaign
from assessor.collection.links import Reach, follow
from assessor.support.errors import UnreadablePageError
from tests.builders import A, B, C, Organizer, finish, opened, say, states
from tests.collection.records import site


def is_relevant(topic, doc):
    return zlib.crc32(f"{topic} {doc}".encode()) % 5 == 0


def test_three_assessors_judge_with_the_campaign_and_the_collection_out_of_reach(
    real_data, org, tmp_path_factory
):
    source, laptops = real_data / "chinese-web", tmp_path_factory.mktemp("laptops")
    org("import collection", shutil.copytree(source / "collection", org.folder / "pages"))
    for task in ("td", "nav"):
        org("import topics", source / f"topics.{task}.txt", "--task", task)
        org("import runs", source / "runs" / task, "--task", task)
    org("import targets", source / "targets.txt")
    org("pool", "--task", "td")
    org("pool", "--task", "nav")
    org("assign", "ann", "bo", "小陈")
    org("pack", "-o", laptops)
    org.campaign.close()
    away = org.folder.rename(org.folder.with_name(f"{org.folder.name}-away"))
    given = {"td": {}, "nav": {}}
    for name in ("ann", "bo", "小陈"):
        with opened(laptops / f"{name}.pack") as pack:
            desk = pack.desk()
            finish(desk, is_relevant)
            for topic, item in ((b.topic, item) for b in desk.topics for item in b.items):
                assert pack.source.page(item.doc).body
                answer = is_relevant(topic.id, item.doc)
                given[topic.task] |= {(topic.id, doc): answer for doc in (item.doc, *item.copies)}
            assert all(pack.source.page(s.target) for s in pack.workload.topics if s.target)
        org.assessor("hand-in", laptops / f"{name}.pack", "-o", laptops / "back" / f"{name}.handin")
    away.rename(org.folder)
    org("merge", laptops / "back")
    assert given["td"].keys() == org.pool()
    while pairs := org.json("compare", "--task", "td")["pairs"]:
        pair = pairs[0]
        org(
            "compare",
            pair["topic"],
            pair["upper"],
            pair["lower"],
            "different",
            "--lead",
            "lead",
            "--task",
            "td",
        )
    for task, answers in given.items():
        lines = map(str.split, org("export qrels", "--task", task).stdout.splitlines())
        qrels = {(topic, doc): grade == "1" for topic, _zero, doc, grade in lines}
        assert answers and answers.items() <= qrels.items()


def content(path):
    with closing(sqlite3.connect(path)) as db:
        unequal = ("'campaign'", "_sqlite_migrations")
        return [line for line in db.iterdump() if not any(word in line for word in unequal)]


def test_packs_tell_nothing_of_runs_ranks_rounds_or_other_people(assessor, tmp_path):
    pages = [f"http://s{site}.test/{page}.htm" for site in range(6) for page in range(3)]
    packs = []
    for name, rounds in (("one", [pages]), ("two", [pages[:7:-1], pages[9::-1]])):
        with Campaign.create(tmp_path / name / "x.campaign") as campaign:
            org = Organizer(assessor, campaign)
            org.collection(pages)
            org.topics("1", "2")
            for number, docs in enumerate(rounds):
                org.run(f"secret{name}{number}", {"1": docs, "2": docs}, "--team", "secretteam")
                org("pool", "--depth", 20)
            org("assign", "ann", "secretperson", "--overlap", 0.5)
            org.votes("secretperson", dict.fromkeys(rounds[0][:3], name == "one"))
            packs += org.packs("--assessor", "ann")
    assert content(packs[0]) == content(packs[1])
    for word in (b"secret", b"overlap", b"owner"):
        assert all(word not in pack.read_bytes() for pack in packs)


def test_a_plain_copy_of_an_open_pack_holds_every_answer(org):
    org.pooled([A, B, C])
    org("assign", "ann")
    (path,) = org.packs()
    with closing(sqlite3.connect(path)) as db:  # as a database browser may leave it
        db.execute("PRAGMA journal_mode = WAL")
    with opened(path) as pack:
        desk = pack.desk()
        for doc in (A, B, C):
            say(desk, {doc: "yes"})
            with opened(shutil.copyfile(path, org.folder / "copy")) as copy:
                assert states(copy.desk()) == states(desk)


def test_a_later_pack_has_a_new_name_the_merged_answers_and_offers_the_rest(org):
    org.pooled([A, B])
    org("assign", "ann")
    (first,) = org.packs()
    with opened(first) as pack:
        desk = say(pack.desk(), {A: "yes"})
        org("merge", first)
        say(desk, {B: "no"})
    org.run("late", {"1": [C]})
    org("pool")
    (second,) = org.packs()
    assert (first.name, second.name) == ("ann.pack", "ann-2.pack")
    with opened(second) as pack:
        assert states(pack.desk()) == {A: "yes", B: "open", C: "open"}
        assert [event.doc for event in pack.left_behind()[first]] == [B]
        org.assessor("merge", second, first)
        assert pack.left_behind() == {}
        say(pack.desk(), {A: "no", C: "yes"})
    org("merge", second, first)
    assert org.qrels() == {A: 0, B: 0, C: 1}


def test_answers_that_arrive_after_a_substantive_rewording_do_not_count(org):
    org.pooled([A])
    org("assign", "ann")
    (path,) = org.packs()
    org.topics("1", title="unix", flags=["--substantive"])
    with opened(path) as pack:
        finish(pack.desk())
    org("merge", path)
    assert org.draft() == {}
    with opened(org.packs()[0]) as pack:
        assert states(pack.desk()) == {A: "open"}


def test_a_nomination_travels_in_the_hand_in(org):
    org.collection([A, A + "deep/page.htm"])
    org.pooled([A + "deep/page.htm"])
    org("assign", "ann")
    (path,) = org.packs()
    with opened(path) as pack:
        desk = pack.desk()
        desk.nominate(desk.topics[0], pack.source.page(A))
        finish(desk)
    org.assessor("hand-in", path, "-o", org.folder)
    org("merge", org.folder / "ann.handin")
    assert ("1", A) in org.pool()
    assert org.qrels() == {A: 1, A + "deep/page.htm": 0}


def test_names_never_choose_a_path(org):
    org.pooled([A], topics="1234")
    org("assign", "../../up", "/etc/x", "NUL", "..\\..\\up")
    paths = org.packs()
    assert len(set(paths)) == 4
    assert {path.resolve().parent for path in paths} == {org.folder}
    for path in paths:
        org.assessor("hand-in", path, "-o", org.folder)
    assert len(list(org.folder.glob("*.handin"))) == 4


def test_the_size_is_said_first_and_a_dry_run_writes_nothing(chinese_web, assessor, tmp_path):
    chinese_web.pools.add("td")
    chinese_web.assignments.deal(["ann"])
    folder = tmp_path / "packs"
    dry = assessor("pack", chinese_web.path, "-o", folder, "--dry-run", "--json")
    assert "The pack will take about" in dry.stderr
    assert not folder.exists()
    (path,) = chinese_web.packs.write(folder)
    assert path.name == "ann.pack"
    assert 0.7 < json.loads(dry.stdout)["estimated_bytes"]["ann"] / path.stat().st_size < 1.5


def test_a_pack_never_says_of_a_crawled_page_that_it_was_not(org):
    near, far, other = "http://a.test/x/near", "http://a.test/x/far", "http://other.test/"
    judged, gone = "http://a.test/y/judged", "http://a.test/gone"
    links = "".join(f"<a href={url}>x</a>" for url in (near, other, gone))
    pages = {judged: links, near: f"<a href={far}>x</a>", far: "far", other: "other"}
    (crawl := org.folder / "crawl").write_bytes(site(pages))
    org("import collection", crawl)
    org.pooled([judged])
    org("assign", "ann")
    with opened(org.packs()[0]) as pack:
        reaches = [follow(pack.source, url)[1] for url in (near, other, far, gone)]
        assert reaches == [Reach.CACHED, Reach.NOT_IN_PACK, Reach.NOT_IN_PACK, Reach.NOT_CRAWLED]
        assert pack.source.page(gone) is None
        for url, words in ((other, "was crawled, but"), (far, "may have been crawled")):
            with pytest.raises(UnreadablePageError, match=words):
                pack.source.page(url)
