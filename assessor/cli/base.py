"""The command group, the presenter of errors, and the options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assessor import __version__
from assessor.cli.hints import hints_for
from assessor.cli.terminal import warn
from assessor.support.errors import explain, report_bug
from assessor.support.i18n import _, in_english

if TYPE_CHECKING:
    from assessor import Campaign, Pack

PATH = click.Path(path_type=Path)
campaign_file = click.argument("file", type=PATH)
task_option = click.option(
    "--task",
    metavar="NAME",
    help="A task of the campaign, or a preset. Not needed where the campaign has one task.",
)
output_option = click.option(
    "-o", "--output", type=PATH, help="Write here, not to standard output."
)


def _speak_english(ctx: click.Context, _option: click.Parameter, as_json: bool) -> bool:
    if as_json:
        ctx.with_resource(in_english())
    return as_json


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_speak_english, help="Report as JSON, in English."
)


def required_output(help_text: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=PATH, required=True, help=help_text)


class _Command(click.Command):
    def get_short_help_str(self, limit: int = 0) -> str:
        """Give the whole first sentence to the list of commands, which wraps it."""
        return super().get_short_help_str(len(self.help or ""))


class _Group(_Command, click.Group):
    command_class = _Command


class _Presenter(_Group):
    group_class = _Group

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except UnicodeEncodeError:  # an argument's bytes were not in the terminal's encoding
            warn([_("Some text is not valid in this terminal's encoding. Type it again.")])
            ctx.exit(1)
        except Exception as error:
            warn([explain(error) or report_bug(error), *hints_for(error)])
            ctx.exit(1)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        """A double click gives a file's name alone."""
        is_file = args[0].lower().endswith((".campaign", ".pack"))
        return super().resolve_command(
            ctx, ["open", "--errors-in-window", *args] if is_file else args
        )


@click.group(
    cls=_Presenter,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Turn search systems' runs into trustworthy qrels. With no command, open the window."""
    if ctx.invoked_subcommand is None:
        from assessor.gui.launch import launch

        launch()


def open_campaign(path: Path) -> "Campaign":
    """Keep a campaign open until the command ends."""
    from assessor import Campaign

    return click.get_current_context().with_resource(Campaign(path))


def open_pack(path: Path) -> "Pack":
    from assessor import Pack

    return click.get_current_context().with_resource(Pack(path))


def is_pack(path: Path) -> bool:
    from assessor.store.kinds import PACK

    return PACK.matches(path)
