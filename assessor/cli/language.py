"""The command line's help and click's own words, in the terminal's language."""

import inspect
import re
from collections.abc import Iterator

import click
from rich.cells import cell_len

from assessor.support.i18n import N_, _

# What click says to our users, worded exactly as in its source.
CLICK_MESSAGES = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("Show this message and exit."),
    N_("default: {default}"),
    N_("required"),
    N_("Aborted!"),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing command."),
    N_("Missing argument"),
    N_("Missing option"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("Choose from:\n\t{choices}"),
    N_("{value!r} is not a valid {number_type}."),
    N_("{value} is not in the range {range}."),
    N_("{name} {filename!r} is not readable."),
    N_("Did you mean {possibility}?"),
    N_("(Did you mean one of: {possibilities}?)"),
    N_("{value!r} is not one of {choices}."),
    N_("Option {name!r} requires an argument."),
    N_("Got unexpected extra argument ({args})"),
    N_("Got unexpected extra arguments ({args})"),
)
# A line may break after a space or a Chinese character, but not before closing punctuation.
_UNBROKEN = re.compile(r"[“「（]*(?:[!-~]+|\S)[，。、；：？”」）]*\s*")


def translate_commands(root: click.Command) -> None:
    """Replace the English of every command, and of click, for the rest of the process."""
    # click asks the standard library, which reads only compiled catalogues from a folder.
    for module in (click.core, click.decorators, click.exceptions, click.parser, click.types):
        vars(module).update(_=_, ngettext=_translate_counted)
    vars(click.formatting).update(_=_, wrap_text=_wrap)
    for command in commands_under(root):
        command.help = _(inspect.cleandoc(command.help or ""))
        command.short_help = "".join(command.help.partition("。")[:2])
        for option in options_of(command):
            option.help = _(option.help or "")


def commands_under(command: click.Command) -> Iterator[click.Command]:
    yield command
    if isinstance(command, click.Group):
        for each in command.commands.values():
            yield from commands_under(each)


def options_of(command: click.Command) -> list[click.Option]:
    return [each for each in command.params if isinstance(each, click.Option)]


def _translate_counted(one: str, many: str, count: int) -> str:
    return _(one if count == 1 else many)


def _wrap(
    text: str, width: int, initial_indent: str = "", subsequent_indent: str = "", **_rest: bool
) -> str:
    """Wrap by columns, of which a Chinese character takes two. click counts characters."""
    paragraphs = []
    for paragraph in text.split("\n\n"):
        lines = [initial_indent]
        for piece in _UNBROKEN.findall(paragraph):
            if lines[-1].strip() and cell_len(lines[-1] + piece.rstrip()) > width:
                lines.append(subsequent_indent)
            lines[-1] += piece
        paragraphs.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(paragraphs)
