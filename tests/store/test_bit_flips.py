"""Random damage gives no wrong qrels line and no unexpected error.

ASSESSOR_TEST_FLIPS sets how many bits are flipped, and a quarter as many sectors are zeroed.
"""

import faulthandler
import os
import random
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from assessor import Campaign, Pack
from assessor.cli.commands import cli
from assessor.support.errors import InputError
from tests.builders import finish
from tests.store.files import VERSION_1, flipped

FLIPS = int(os.environ.get("ASSESSOR_TEST_FLIPS", "60"))
FILES = ("ana.pack", "ana.handin", "demo.campaign")
_SECTOR = 512
_HANG_SECONDS = 300


def flip_bit(data, chance):
    """Most of a small file is empty, so only bytes that hold something are picked."""
    position = chance.choice([position for position, byte in enumerate(data) if byte])
    return flipped(data, position, chance.randrange(8))


def zero_sector(data, chance):
    start = chance.choice([n for n in range(0, len(data), _SECTOR) if any(data[n : n + _SECTOR])])
    return data[:start] + bytes(_SECTOR) + data[start + _SECTOR :]


def run(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert "unexpected" not in result.stderr and result.exit_code in (0, 1), result.stderr
    return result


def qrels(folder):
    with Campaign(folder / "demo.campaign") as campaign:
        tasks = [task.name for task in campaign.tasks.all()]
        return {(task, *line) for task in tasks for line in campaign.qrels.make(task, True).lines}


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Ana's changed answers wait to be merged. She alone votes, so each line rests on one event."""
    folder = shutil.copytree(VERSION_1, tmp_path_factory.mktemp("sound") / "files")
    with Campaign(folder / "demo.campaign") as campaign, Pack(folder / "ana.pack") as pack:
        campaign.people.set_withdrawn("博", True)
        desk, chance = pack.desk(), random.Random(0)
        pages = list(desk.upcoming(None))
        finish(desk, lambda _topic, _doc: chance.random() < 0.3)
        for page in pages[::2]:
            desk.answer(page, 1 - page.answer.grade)
        pack.hand_in(folder)
    merged = shutil.copytree(folder, folder.with_name("merged"))
    run("merge", merged / "demo.campaign", merged / "ana.handin")
    return folder, qrels(merged)


def check_sent_file(path, truth):
    """Whatever is merged is right, and the intact hand-in then makes up the rest."""
    campaign, damaged = path.with_name("demo.campaign"), path.read_bytes()
    before = qrels(path.parent)
    result = run("merge", campaign, path)
    found = qrels(path.parent)
    assert found - before <= truth and path.read_bytes() == damaged
    assert found == truth or (result.exit_code and f"{path}: " in result.stderr)
    if path.suffix == ".pack":
        with suppress(InputError), Pack(path) as pack:
            desk = pack.desk()
            for topic in desk.topics:
                desk.source.readable_page(topic.items[0].doc)
            run("merge", campaign, pack.hand_in(path.with_name("later.handin")))
    assert not run("merge", campaign, path.with_name("intact")).exit_code
    assert qrels(path.parent) == truth
    return "refused in part or whole" if result.exit_code else "harmless"


def check_campaign(path, truth):
    """It gives the right qrels, or is called damaged until it is repaired or restored."""
    outcome, result = "harmless", run("merge", path, path.with_name("intact"))
    if result.exit_code:
        assert "damaged" in result.stderr and "demo.backups" in result.stderr
        outcome = "restored" if run("repair", path).exit_code else "repaired"
        if outcome == "restored":
            assert not run("backups", path, "--restore", "1").exit_code
        assert not run("merge", path, path.with_name("intact"), path.with_name("copy")).exit_code
    assert qrels(path.parent) == truth
    return outcome


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("spoil", "count"), [(flip_bit, FLIPS), (zero_sector, FLIPS // 4)])
def test_random_damage_never_reaches_the_qrels(sound, tmp_path, name, spoil, count):
    (source, truth), outcomes = sound, Counter()
    check = check_campaign if name.endswith(".campaign") else check_sent_file
    for number in range(FILES.index(name), count, len(FILES)):
        folder = Path(shutil.copytree(source, tmp_path / str(number)))
        shutil.copy(source / "ana.handin", folder / "intact")
        shutil.copy(source / "demo.campaign", folder / "copy")
        (folder / name).write_bytes(spoil((source / name).read_bytes(), random.Random(number)))
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True, file=2)
        try:
            outcomes[check(folder / name, truth)] += 1
        finally:
            faulthandler.cancel_dump_traceback_later()
        shutil.rmtree(folder)
    print(name, spoil.__name__, dict(outcomes))
    assert outcomes.total() > outcomes["harmless"]
