"""Commands that start a campaign or open the window."""

from pathlib import Path

import click

from assessor.cli.base import PATH, campaign_file, cli, is_pack, open_campaign, open_pack
from assessor.cli.terminal import emit, say, table_bytes
from assessor.support.i18n import _


@cli.command()
@campaign_file
def new(file: Path) -> None:
    """Create an empty campaign."""
    from assessor.campaign.campaign import Campaign

    Campaign.create(file).close()
    say(_("Created {file}.").format(file=file))


@cli.command("open")
@campaign_file
@click.option("--assessor", metavar="NAME", help="Show only the judging desk, for this person.")
@click.option("--errors-in-window", is_flag=True, hidden=True)
def open_file(file: Path, assessor: str | None, errors_in_window: bool) -> None:
    """Open a campaign or a pack in the window."""
    from assessor.gui.launch import launch

    if not errors_in_window:  # a script wants a refusal, and a double click has no terminal for one
        (open_pack if is_pack(file) else open_campaign)(file).close()
    launch(file, assessor)


@cli.command()
@click.argument("folder", type=PATH, required=False, metavar="[DIR]")
def demo(folder: Path | None) -> None:
    """Build a small campaign, in ~/assessor-demo by default, and open it."""
    from assessor.campaign.qrels import make_qrels
    from assessor.campaign.status import read_status
    from assessor.demo import DEFAULT_FOLDER, DEMO_ASSESSOR, build_demo
    from assessor.gui.launch import has_display, launch
    from assessor.report.campaign_tables import progress_table

    path = build_demo(folder or DEFAULT_FOLDER)
    if has_display():
        launch(path, guest=DEMO_ASSESSOR)
        return
    campaign = open_campaign(path)
    emit(table_bytes([progress_table(read_status(campaign))]))
    for task in campaign.tasks:
        draft = path.with_name(f"draft-{task}.qrels")
        campaign.export(draft, make_qrels(campaign, task, draft=True).data)
        say(_("Wrote {file}.").format(file=draft))
    say(_("There is no display here. Where there is one, open the window with:"))
    say(f'  assessor open "{path}"')
