"""Commands that start a campaign, open the window, or bring a campaign back."""

from pathlib import Path

import click

from assessor.cli.base import (
    PATH,
    campaign_file,
    cli,
    is_pack,
    json_option,
    open_campaign,
    open_pack,
)
from assessor.cli.terminal import emit, json_bytes, say, table_bytes
from assessor.support.i18n import _


@cli.command()
@campaign_file
def new(file: Path) -> None:
    """Create an empty campaign."""
    from assessor import Campaign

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
    from assessor.demo import DEFAULT_FOLDER, DEMO_ASSESSOR, build_demo
    from assessor.gui.launch import has_display, launch
    from assessor.report.status_tables import progress_table

    path = build_demo(folder or DEFAULT_FOLDER)
    if has_display():
        launch(path, guest=DEMO_ASSESSOR)
        return
    campaign = open_campaign(path)
    emit(table_bytes([progress_table(campaign.status())]))
    for task in campaign.tasks.in_use():
        draft = path.with_name(f"draft-{task.name}.qrels")
        campaign.export(draft, campaign.qrels.make(task.name, draft=True).data)
        say(_("Wrote {file}.").format(file=draft))
    say(_("There is no display here. Where there is one, open the window with:"))
    say(f'  assessor open "{path}"')


@cli.command()
@campaign_file
@click.option("--make", is_flag=True, help="Make a backup now.")
@click.option("--restore", "name", metavar="NAME", help="Go back to the backup of this name.")
@click.option(
    "--keep-judgments", is_flag=True, help="With --restore: keep the answers given since."
)
@json_option
def backups(file: Path, make: bool, name: str | None, keep_judgments: bool, as_json: bool) -> None:
    """List a campaign's backups, make one, or restore one. The campaign may be damaged."""
    from assessor import Backups
    from assessor.report.status_tables import backups_table

    if (make and name) or (keep_judgments and not name):
        raise click.UsageError(
            _("Give either --make, or --restore with or without --keep-judgments.")
        )
    stored = Backups(file)
    if name:
        restored = stored.restore(stored.find(name), keep_judgments)
        emit(json_bytes(restored._asdict())) if as_json else say(restored.summary())
        return
    if make:
        stored.make()
    listed = stored.all()
    if not listed:
        file.stat()  # a mistyped name must not pass for a campaign that has none
    if as_json:
        emit(json_bytes({"backups": [backup._asdict() for backup in listed]}))
    else:
        emit(table_bytes([backups_table(listed)]))


@cli.command()
@campaign_file
def repair(file: Path) -> None:
    """Make a damaged campaign open again, at the cost of its damaged answers."""
    from assessor import Backups

    say(Backups(file).repair())
