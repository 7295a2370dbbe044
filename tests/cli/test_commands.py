import json
import re
from pathlib import Path

import pytest

from assessor.cli.commands import cli
from assessor.pages.page import MAX_PAGE_BYTES
from tests.builders import A, B, C, Organizer, opened, say

REFERENCE = Path(__file__).parents[2] / "docs" / "commands.md"
HOME = "http://www.xinghuo-linux.test/"


def leaves(group, *words):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from leaves(command, *words, name)
        else:
            yield " ".join([*words, name]), command


@pytest.mark.parametrize(("name", "command"), dict(leaves(cli)).items())
def test_every_command_and_option_is_in_the_reference(name, command):
    sections = dict(re.findall(r"^### (.+)\n((?:(?!#).*\n)*)", REFERENCE.read_text("utf-8"), re.M))
    documented = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", sections[name]))
    for option in command.params:
        if option.param_type_name == "option" and not option.hidden:
            assert documented.intersection(option.opts), option.opts
    assert command.help


@pytest.fixture
def shown(assessor, demo):
    return Organizer(assessor, demo)


def test_the_fixed_json_shapes(shown):
    page, missing = shown.json("page", HOME, "http://nowhere.test/")
    assert missing is None
    assert page.keys() >= {"id", "url", "encoding", "title", "text", "links"}
    assert page["links"][0].keys() >= {"url", "anchor", "same_site", "cached"}
    status = shown.json("status")
    assert status["pages"] > 0
    assert status["tasks"]["td"].keys() >= {"topics", "runs", "pooled", "judged", "disputed"}
    assert shown.json("score", "--task", "td")["runs"][0].keys() >= {"run", "P@10", "AP@10"}
    assert shown.json("score", "--task", "nav")["runs"][0].keys() >= {"RR", "Success@5"}
    agreement = shown.json("agreement", "--task", "td")
    assert agreement.keys() >= {"krippendorff_alpha", "fleiss_kappa", "gwet_ac1"}
    assert agreement["pairs"][0].keys() >= {"a", "b", "items", "overlap", "cohen_kappa"}


@pytest.mark.parametrize("task", ["td", "nav"])
def test_every_report_comes_as_text_and_as_json(shown, task):
    topic, doc = min(shown.pool(task))
    for command, *arguments in (
        ["score", "--per-topic", "--significance", "--bounds", "--leave-team-out"],
        ["agreement", "--audits"],
        ["pool", "--strategy", "maxmean", "--budget", 2, "--dry-run"],
        ["why", topic, doc],
        ["findings", "north-url"],
    ):
        assert shown(command, *arguments, "--task", task).stdout.strip()
        assert shown.json(command, *arguments, "--task", task)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score"], "--task"),
        (["score", "--task", "td", "--measure", "F1"], "no measure"),
        (["pool", "--task", "td", "--strategy", "rbp"], "--budget"),
        (["pool", "--task", "td", "--run", "nobody"], "does not name one run"),
        (["page", "http://nowhere.test/"], "not crawled"),
        (["withdraw", "round", "9"], "no round"),
        (["withdraw", "assessor", "nobody"], "knows nobody"),
        (["guide", "1", "\udcd6", "--task", "td"], "encoding"),
        (
            ["rule", "1", HOME, "no", "--task", "td", "--lead", "x", "--reason", "\udcd6"],
            "encoding",
        ),
        (["assign"], "Give a name"),
        (["merge", "missing.handin"], "no such file"),
    ],
)
def test_a_refusal_exits_1_with_a_message(shown, arguments, message):
    result = shown(*arguments, status=1)
    assert message in result.stderr and not result.stdout


def test_a_pack_answers_page_status_and_export_pool(org):
    org.collection([A, B, C])
    org.pooled([A, B])
    org("assign", "ann")
    (path,) = org.packs()
    with opened(path) as pack:
        say(pack.desk(), {A: "no"})
    assert org.assessor("export", "pool", path).stdout == f"1\t{A}\n1\t{B}\n"
    counts = json.loads(org.assessor("status", path, "--json").stdout)["tasks"]["td"]
    assert (counts["pooled"], counts["judged"]) == (2, 1)
    pages = json.loads(org.assessor("page", path, A, C, "--json").stdout)
    assert [page and page["id"] for page in pages] == [A, None]


def test_page_names_each_page_that_it_cannot_print(org):
    org.collection({A: "x" * MAX_PAGE_BYTES})
    refusals = org("page", A, B, status=1).stderr.splitlines()
    assert [line.partition(": ")[0] for line in refusals] == [A, B]


def test_practice_keeps_to_json_and_undoes_only_a_named_topic(shown):
    assert shown.json("practice", "2", "--task", "td") == {"results": []}
    assert shown.campaign.topics.find("td", "2").is_practice
    shown("practice", "--undo", "--task", "td", status=2)


@pytest.mark.parametrize("group", [[], ["import"], ["export"]])
def test_the_list_of_commands_cuts_no_sentence_short(assessor, group):
    assert "..." not in assessor(*group, "--help").stdout.partition("Commands:")[2]
