"""Every message that the catalogues must hold. A message with a plural is a pair."""

import ast
import inspect
import tomllib
from collections.abc import Iterator
from pathlib import Path

from assessor.cli.commands import cli
from assessor.cli.language import commands_under, options_of
from assessor.support.resources import RESOURCES

SOURCE = Path(__file__).parents[1] / "assessor"
# Each marking function, and how many of its first arguments are texts.
MARKERS = {"_": 1, "N_": 1, "note": 1, "plural": 2, "plural_note": 2}

Message = str | tuple[str, str]


def all_messages() -> set[Message]:
    in_source = (each for path in SOURCE.rglob("*.py") for each in marked(path.read_text("utf-8")))
    return {*in_source, *preset_texts(), *help_texts()}


def marked(code: str, markers: dict[str, int] = MARKERS) -> Iterator[Message]:
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in markers:
                match arguments[: markers[name]]:
                    case [ast.Constant(value=str(text))]:
                        yield text
                    case [ast.Constant(value=str(one)), ast.Constant(value=str(many))]:
                        yield one, many


def preset_texts() -> Iterator[str]:
    for path in (RESOURCES / "tasks").glob("*.toml"):
        task = tomllib.loads(path.read_text("utf-8"))
        yield from (task["title"], task["question"], task["instructions"], *task.get("reasons", []))
        for label in task["labels"]:
            yield from filter(None, (label["name"], label.get("meaning")))


def help_texts() -> Iterator[str]:
    for command in commands_under(cli):
        yield inspect.cleandoc(command.help)
        yield from filter(None, (option.help for option in options_of(command)))
