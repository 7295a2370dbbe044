"""The command group, the presenter of errors, and the options that commands share."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assessor import __version__
from assessor.cli.terminal import warn
from assessor.judging.tasks import TASKS
from assessor.support.errors import explain, report_bug

if TYPE_CHECKING:
    from assessor.campaign.campaign import Campaign
    from assessor.judging.pack import Pack

PATH = click.Path(path_type=Path)
campaign_file = click.argument("file", type=PATH)
task_option = click.option(
    "--task",
    type=click.Choice(list(TASKS), case_sensitive=False),
    help="Not needed where the campaign has one task.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
output_option = click.option(
    "-o", "--output", type=PATH, help="Write here, not to standard output."
)


def required_output(help_text: str) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=PATH, required=True, help=help_text)


class _Presenter(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            warn([explain(error) or report_bug(error)])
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
    """Open until the command ends."""
    from assessor.campaign.campaign import Campaign

    return click.get_current_context().with_resource(closing(Campaign(path)))


def open_pack(path: Path) -> "Pack":
    from assessor.judging.pack import Pack

    return click.get_current_context().with_resource(closing(Pack(path)))


def is_pack(path: Path) -> bool:
    from assessor.judging.pack import PACK

    return PACK.matches(path)
