"""A file that is replaced under its desk is noticed before the next answer, and nothing is lost."""

import os
import shutil

import pytest

from assessor import Campaign, Pack
from assessor.support.errors import FileReplacedError
from tests.builders import A, B, C, say, states

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows guards an open file")


def move_over(source, path):
    shutil.copy(source, path.with_name("moving")).replace(path)


each_way = pytest.mark.parametrize("put", [shutil.copy, shutil.copy2, move_over])


@pytest.fixture
def packs(org):
    org.pooled([A, B, C])
    org("assign", "ana", "bo", "--overlap", 1)
    return org.packs()


@each_way
def test_answers_are_put_back_into_an_older_copy(org, packs, put):
    with Pack(packs[0]) as pack:
        desk = say(pack.desk(), {A: "yes"})
        older = shutil.copy(pack.path, org.folder / "older")
        say(desk, {B: "no"})
        put(older, pack.path)
        for _attempt in range(2):
            with pytest.raises(FileReplacedError, match="1 answer was put back"):
                say(desk, {C: "no"})
        assert states(desk)[C] == "open"
    with Pack(packs[0]) as again:
        assert states(again.desk()) == {A: "yes", B: "no", C: "open"} and not again.damage


@each_way
@pytest.mark.parametrize("other", ["bo.pack", "only.txt"])
def test_answers_are_written_aside_when_something_else_takes_the_place(org, packs, put, other):
    with Pack(packs[0]) as pack:
        say(pack.desk(), {A: "yes"})
        put(org.folder / other, pack.path)
        with pytest.raises(FileReplacedError, match="Your answers are in"):
            pack.check()
    assert packs[0].read_bytes() == (org.folder / other).read_bytes()
    org("merge", *org.folder.glob("ana-rescued-*.handin"))
    assert org.draft() == {A: 1}


@each_way
def test_answers_are_put_back_though_the_pack_is_only_closed(org, packs, put):
    older = shutil.copy(packs[0], org.folder / "older")
    with Pack(packs[0]) as pack:
        say(pack.desk(), {A: "yes"})
        put(older, pack.path)
    org("merge", packs[0])
    assert org.draft() == {A: 1}


@each_way
def test_a_desk_in_a_campaign_is_guarded_too(org, packs, put):
    older = shutil.copy(org.campaign.path, org.folder / "older")
    with Campaign(org.campaign.path) as campaign:
        desk = say(campaign.judgments.desk("ana"), {A: "yes"})
        put(older, campaign.path)
        with pytest.raises(FileReplacedError, match="put back"):
            say(desk, {B: "no"})
    assert org.draft() == {A: 1}


def test_another_writer_is_no_replacement(org, packs):
    desk = say(org.desk("ana"), {A: "yes"})
    org.votes("cy", {C: 0})
    say(desk, {B: "no"})
    assert org.draft() == {A: 1, B: 0, C: 0}
