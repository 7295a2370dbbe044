"""Commands that send work out in packs, and bring the answers back."""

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
    required_output,
)
from assessor.cli.terminal import emit, json_bytes, progress_bar, refuse, say, table_bytes, warn
from assessor.support.errors import RefusedError
from assessor.support.i18n import _, plural


@cli.command()
@campaign_file
@required_output("The folder for the packs.")
@click.option(
    "--assessor", "names", multiple=True, metavar="NAME", help="Only this person's; repeatable."
)
@click.option("--lead", metavar="NAME", help="Instead, pack the disputes for this lead.")
@click.option(
    "--program",
    type=PATH,
    metavar="DIR",
    help="Put this portable folder's program beside the packs, with a read-me.",
)
@click.option("--dry-run", is_flag=True, help="Only say about how large the packs will be.")
@json_option
def pack(
    file: Path,
    output: Path,
    names: tuple[str, ...],
    lead: str | None,
    program: Path | None,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Write NAME.pack for each assessor; later ones are NAME-2.pack, and so on."""
    from assessor.campaign.pack_sizes import sizes_sentence

    if lead and names:
        raise RefusedError(_("Give either --lead or --assessor."))
    packs = open_campaign(file).packs
    with progress_bar() as progress:
        plan = packs.plan_for_lead(lead, progress) if lead else packs.plan(names, progress)
        sizes = packs.sizes(plan, progress)
    warn([sizes_sentence(sizes)])
    with progress_bar() as progress:
        paths = [] if dry_run else packs.store(plan, output, progress, program)
    if as_json:
        emit(json_bytes({"packs": paths, "estimated_bytes": sizes}))
    elif paths:
        say("\n".join(map(str, paths)))


@cli.command("hand-in")
@click.argument("file", type=PATH, metavar="PACK")
@click.option("-o", "--output", required=True, metavar="PATH", help="The hand-in, or its folder.")
def hand_in(file: Path, output: str) -> None:
    """Write all of a pack's answers so far, without its pages."""
    source = open_pack(file)
    say(_("Wrote {file}.").format(file=source.hand_in(output)))
    refuse([f"{file}: {source.damage}"] if source.damage else [])


@cli.command()
@campaign_file
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="PATH...")
@json_option
def merge(file: Path, paths: tuple[Path, ...], as_json: bool) -> None:
    """Merge hand-ins, packs or folders of them. On a pack, carry answers over."""
    from assessor.report.status_tables import merge_table

    if is_pack(file):
        count = open_pack(file).carry_over(paths)
        if as_json:
            emit(json_bytes({"new": count}))
        else:
            say(
                plural(
                    "{count} answer was carried over.", "{count} answers were carried over.", count
                )
            )
        return
    with progress_bar() as progress:
        report = open_campaign(file).judgments.merge(paths, progress)
    merged = [each._asdict() for each in report.merged]
    if as_json:
        emit(json_bytes({"merged": merged, "refused": report.refusals, "backup": report.backup}))
    elif merged:
        emit(table_bytes([merge_table(report)]))
    refuse(report.refusals)
