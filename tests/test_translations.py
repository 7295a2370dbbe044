import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from assessor.campaign.campaign import Campaign
from assessor.report.html import render_report
from assessor.support.errors import RefusedError
from assessor.support.i18n import LANGUAGES, use_language
from assessor.support.resources import RESOURCES

SOURCE = Path(__file__).parents[1] / "assessor"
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
    return {found[2] for found in extract_from_dir(SOURCE, keywords={"_": None, "N_": None})}


@pytest.fixture(params=[language for language in LANGUAGES if language != "en"])
def language(request):
    yield request.param
    use_language("en")


@pytest.fixture
def catalogue(language):
    with (RESOURCES / "translations" / f"{language}.po").open("rb") as file:
        return {entry.id: entry for entry in read_po(file, abort_invalid=True) if entry.id}


def test_no_message_hides_in_an_f_string():
    """Babel does not look there."""
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py"))
    strings = (n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.JoinedStr))
    assert [text for text in map(ast.unparse, strings) if re.search(r"\b_\(['\"]", text)] == []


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
        if TEXT_SINK.fullmatch(ast.unparse(call.func).rpartition(".")[2]):
            shown += call.args
        for text in literals(ast.List(shown)):
            if ENGLISH_WORD.search(SAME_IN_EVERY_LANGUAGE.sub("", text)):
                yield f"{call.lineno}: {text}"


def test_every_message_is_translated(messages, catalogue):
    translated = {key for key, entry in catalogue.items() if entry.string and not entry.fuzzy}
    missing = sorted(messages - translated)
    assert not missing, "\n".join(["Missing, empty or fuzzy:", *missing])


def test_no_translation_is_obsolete(messages, catalogue):
    obsolete = sorted(catalogue.keys() - messages)
    assert not obsolete, "\n".join(["No longer in the source:", *obsolete])


def test_translations_keep_their_placeholders(catalogue):
    wrong = [
        key for key, entry in catalogue.items() if placeholders(key) != placeholders(entry.string)
    ]
    assert not wrong, "\n".join(["Placeholders differ:", *wrong])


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
    report = render_report(demo).decode()
    assert f'lang="{language.replace("_", "-")}"' in report
    for heading in ("Progress", "Topic distillation", "Agreement overall", "Scores"):
        assert catalogue[heading].string in report
        assert f">{heading}<" not in report
