"""Commands that edit a run or a topic, and withdraw what must not count."""

from pathlib import Path

import click

from assessor.cli.base import (
    campaign_file,
    cli,
    json_option,
    open_campaign,
    task_option,
)
from assessor.cli.terminal import emit, json_bytes, say, table_bytes
from assessor.support.i18n import _

_SUBJECTS = click.Choice(["run", "round", "topic", "assessor"])


@cli.command("run")
@campaign_file
@click.argument("run")
@task_option
@click.option("--name", metavar="NAME", help="Its right name.")
@click.option("--team", metavar="NAME", help="Its right team.")
@click.option(
    "--official/--unofficial", default=None, help="Whether it is one of the team's official runs."
)
def edit_run(
    file: Path,
    run: str,
    task: str | None,
    name: str | None,
    team: str | None,
    official: bool | None,
) -> None:
    """Correct a run's name or team, or choose whether it is official."""
    from assessor.report.campaign_tables import runs_table

    campaign = open_campaign(file)
    campaign.runs.edit(task, run, name=name, team=team, official=official)
    emit(table_bytes([runs_table(campaign, campaign.tasks.get(task).name)]))


@cli.command()
@campaign_file
@click.argument("topic")
@click.argument("text")
@task_option
@click.option("--substantive", is_flag=True, help="Reopen the topic's judgments.")
def guide(file: Path, topic: str, text: str, task: str | None, substantive: bool) -> None:
    """Set the guidance note that the desk shows with a topic."""
    from assessor.campaign.topics import Change

    change = Change.SUBSTANTIVE if substantive else Change.COSMETIC
    open_campaign(file).topics.guide(task, topic, text, change)


@cli.command()
@campaign_file
@click.argument("topic", required=False)
@task_option
@click.option("--undo", is_flag=True, help="Make it an ordinary topic again.")
@json_option
def practice(file: Path, topic: str | None, task: str | None, undo: bool, as_json: bool) -> None:
    """Mark a topic as practice, or with no topic say how each person did."""
    from assessor.report.lead_tables import practice_table

    if undo and not topic:
        raise click.UsageError(_("Name the topic that is to count again."))
    campaign = open_campaign(file)
    message = topic and campaign.practice.mark(task, topic, not undo)
    if as_json:
        emit(json_bytes({"results": [each._asdict() for each in campaign.practice.results(task)]}))
    elif message:
        say(message)
    else:
        emit(table_bytes([practice_table(campaign, campaign.tasks.get(task).name)]))


def _add_withdrawal(command: str, withdrawn: bool, help_text: str) -> None:
    @cli.command(command, help=help_text)
    @campaign_file
    @click.argument("subject", type=_SUBJECTS)
    @click.argument("name")
    @task_option
    def change(file: Path, subject: str, name: str, task: str | None) -> None:
        campaign = open_campaign(file)
        match subject:
            case "run":
                campaign.runs.set_withdrawn(task, name, withdrawn)
            case "round":
                campaign.pools.set_withdrawn(name, withdrawn)
            case "topic":
                campaign.topics.set_withdrawn(task, name, withdrawn)
            case "assessor":
                campaign.people.set_withdrawn(name, withdrawn)


_add_withdrawal(
    "withdraw", True, "Stop a run, a round, a topic or an assessor's votes from counting."
)
_add_withdrawal("restore", False, "Undo a withdrawal.")
