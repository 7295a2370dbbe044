import ast
import os
import re
import subprocess
import sys
from pathlib import Path
from string import Formatter

import click
import pytest
from babel.messages.pofile import read_po
from rich.cells import cell_len

from assessor import Campaign
from assessor.cli.language import CLICK_MESSAGES
from assessor.support.errors import RefusedError
from assessor.support.i18n import LANGUAGES, plural, use_language
from assessor.support.resources import RESOURCES
from tests.messages import SOURCE, all_messages, marked

TEXT_SINK = re.compile(
    r"label|button|tooltip|tell|Form|Table|pick_\w+|show_message|showMessage"
    r"|Q(Label|PushButton|ToolButton|CheckBox|RadioButton|GroupBox|Action|Menu|\w+WidgetItem)"
    r"|set(\w*Text|ToolTip|StatusTip|\w*Title|\w*HeaderLabels?|Prefix|Suffix|Accessible\w+)"
    r"|add(Action|Menu|Item|Items|Row|Tab|Button)"
)
TEXT_KEYWORDS = {"text", "placeholderText", "toolTip", "tip", "title", "windowTitle", "suffix"}
ENGLISH_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]+[.,:?!…]?(?!\S)")
SAME_IN_EVERY_LANGUAGE = re.compile(r"\b(Assessor|Enter|Esc|Language / 语言|sudo apt .*)\b")


@pytest.fixture(scope="module")
def messages():
    return all_messages()


@pytest.fixture(params=[language for language in LANGUAGES if language != "en"])
def language(request):
    yield request.param
    use_language("en")


@pytest.fixture
def catalogue(language):
    with (RESOURCES / "translations" / f"{language}.po").open("rb") as file:
        return {entry.id: entry for entry in read_po(file, abort_invalid=True) if entry.id}


def forms(text_or_pair):
    """The last form is the one that Chinese, which has no plural, translates."""
    return (text_or_pair,) if isinstance(text_or_pair, str) else tuple(text_or_pair)


def listing(heading, found):
    return "\n".join([heading, *sorted(map(repr, found))])


def placeholders(text):
    """Format fields with their specs, and the options that a message names."""
    fields = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    return fields | set(re.findall(r"--[a-z-]+", text))


def literals(node):
    """The strings that an expression passes on as they are."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts):
            pass
        case ast.List(elts=parts) | ast.Tuple(elts=parts):
            pass
        case ast.BinOp(op=ast.Add(), left=a, right=b) | ast.IfExp(body=a, orelse=b):
            parts = [a, b]
        case ast.Call(func=ast.Attribute(attr="format", value=template)):
            parts = [template]
        case _:
            parts = []
    return [text for part in parts for text in literals(part)]


def unmarked(code):
    for call in ast.walk(ast.parse(code)):
        if not isinstance(call, ast.Call):
            continue
        shown = [keyword.value for keyword in call.keywords if keyword.arg in TEXT_KEYWORDS]
        name = ast.unparse(call.func).rpartition(".")[2]
        if TEXT_SINK.fullmatch(name):
            shown += call.args[:1] if name == "addItem" else call.args  # the rest is its data
        for text in literals(ast.List(shown)):
            if ENGLISH_WORD.search(SAME_IN_EVERY_LANGUAGE.sub("", text)):
                yield f"{call.lineno}: {text}"


def test_messages_are_found_wherever_they_are_marked():
    code = """
show(f"{name} {_('One')}", N_("Two"), note("Three {n}", n=3), _(variable))
plural("A page", "{count} pages", n, of=plural_note("A site", "{count} sites", n))
"""
    pairs = {("A page", "{count} pages"), ("A site", "{count} sites")}
    assert set(marked(code)) == {"One", "Two", "Three {n}", *pairs}


def test_every_message_is_translated(messages, catalogue):
    translated = {
        key for key, entry in catalogue.items() if all(forms(entry.string)) and not entry.fuzzy
    }
    missing = messages - translated
    assert not missing, listing("Missing, empty or fuzzy:", missing)


def test_no_translation_is_obsolete(messages, catalogue):
    obsolete = catalogue.keys() - messages
    assert not obsolete, listing("No longer in the source:", obsolete)


def test_translations_keep_their_placeholders(catalogue):
    wrong = [
        key
        for key, entry in catalogue.items()
        if placeholders(forms(key)[-1]) != placeholders(forms(entry.string)[0])
    ]
    assert not wrong, listing("Placeholders differ:", wrong)


def test_chinese_text_has_chinese_punctuation(catalogue):
    """A key such as (&L) keeps its narrow brackets, as in Qt's own catalogues."""
    texts = (forms(entry.string)[0] for entry in catalogue.values())
    wrong = [text for text in texts if re.search(r"[\u4e00-\u9fff]([,.:;?!)]|\((?!&))", text)]
    assert not wrong, listing("Western punctuation:", wrong)


def test_one_form_serves_every_count(language):
    use_language(language)
    unit = {"zh_CN": "个网页", "zh_TW": "個網頁"}[language]
    counted = [plural("{count} page", "{count} pages", count) for count in (0, 1, 1200)]
    assert counted == [f"0 {unit}", f"1 {unit}", f"1,200 {unit}"]


def test_click_still_uses_the_words_that_we_translate():
    code = (path.read_text("utf-8") for path in Path(click.__file__).parent.glob("*.py"))
    constants = (node for each in code for node in ast.walk(ast.parse(each)))
    texts = {node.value for node in constants if isinstance(node, ast.Constant)}
    assert set(CLICK_MESSAGES) - texts == set()


def test_the_window_shows_no_unmarked_text():
    found = [
        f"{path.relative_to(SOURCE)}:{place}"
        for path in sorted((SOURCE / "gui").rglob("*.py"))
        for place in unmarked(path.read_text("utf-8"))
    ]
    assert not found, "\n".join(["Not marked with _():", *found])


@pytest.mark.parametrize(
    ("code", "is_found"),
    [
        ('button("Save…", save)', True),
        ('self.count.setText(f"{count} pages")', True),
        ('QLineEdit(placeholderText="Your name")', True),
        ('label("Topic {id}".format(id=1) if known else "")', True),
        ('button(_("Save…"), save)', False),
        ('box.addItem(_("The higher grade"), "higher")', False),
        ('pick_file(self, _("Open"), "*.campaign *.pack")', False),
    ],
)
def test_unmarked_text_is_told_from_the_rest(code, is_found):
    assert any(unmarked(code)) == is_found


def test_an_error_is_in_chinese(language, campaign):
    use_language(language)
    with pytest.raises(
        RefusedError, match={"zh_CN": "请换一个名称", "zh_TW": "請換一個名稱"}[language]
    ):
        Campaign.create(campaign.path)


def test_the_report_is_in_chinese(language, catalogue, demo):
    use_language(language)
    report = demo.reports.html().decode()
    assert f'lang="{language.replace("_", "-")}"' in report
    for heading in ("Progress", "Topic distillation", "Agreement overall", "Scores"):
        assert catalogue[heading].string in report
        assert f">{heading}<" not in report


def terminal_text(language, *arguments):
    """Run in a process of its own, since the command line is translated for good."""
    environment = os.environ | {"LANGUAGE": language, "COLUMNS": "62"}
    command = [sys.executable, "-m", "assessor", *arguments]
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    return result.stdout + result.stderr


@pytest.mark.parametrize("command", [[], ["assign"], ["import", "runs"]])
def test_help_is_in_chinese_and_fits_the_terminal(language, command):
    text = terminal_text(language, *command, "--help")
    assert text.startswith("用法：")
    assert not re.search(r"\b[A-Z][a-z]+\b", text)
    assert max(map(cell_len, text.splitlines()[1:])) <= 62
    assert not re.search(r"^\s*[，。、]", text, re.MULTILINE)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["new"], "缺少参数 'FILE'"),
        (["scroe"], "是否想输入"),
        (["new", "a", "b", "c"], "多余的参数：b c"),
        (["assign", "a", "--overlap", "2"], "'--overlap' 的值无效：2.0 超出范围"),
        (["assign", "a", "--overlap"], "选项 '--overlap' 需要一个值"),
    ],
)
def test_usage_errors_are_in_chinese(arguments, words):
    text = terminal_text("zh_CN", *arguments)
    assert "错误：" in text
    assert words in text
