"""Importing a collection, and resolving all of the campaign's ids against it."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from assessor.campaign.campaign import Campaign
from assessor.campaign.register import Register, Resolver
from assessor.campaign.topics import some
from assessor.campaign.vocabulary import restore_rankings
from assessor.collection.building import build_index
from assessor.collection.index import Collection
from assessor.support.database import column, write_meta
from assessor.support.i18n import _
from assessor.support.progress import Progress, silent, track

_DAMAGE_NOTES = 20


def import_collection(
    campaign: Campaign, paths: Sequence[Path], replace: bool = False, progress: Progress = silent
) -> list[str]:
    """Add files to the collection or locate moved ones; `replace` forgets the rest. Gives notes."""
    campaign.forget_collection()
    notes = build_index(campaign.index_path, paths, replace, progress)
    with closing(Collection(campaign.index_path)) as collection, campaign.db.atomic():
        damage = list(collection.damage())
        for path, offset, reason in damage[:_DAMAGE_NOTES]:
            notes.append(
                _("{file}, byte {offset}: {reason}").format(file=path, offset=offset, reason=reason)
            )
        if len(damage) > _DAMAGE_NOTES:
            notes.append(_("Damaged places in all: {count}.").format(count=len(damage)))
        notes += _resolve_again(campaign, Resolver(collection), progress)
        write_meta(campaign.db, collection=collection.signature, pages=str(collection.size))
        campaign.remember_inputs(each.archive.path for each in collection.archives.values())
    return notes


def _resolve_again(campaign: Campaign, resolver: Resolver, progress: Progress) -> list[str]:
    db = campaign.db
    totals = "SELECT total(absent), total(respelled) FROM rankings"
    before, old_register = db.execute(totals).fetchone(), Register(campaign)
    topics = db.execute("SELECT DISTINCT task, topic FROM rankings").fetchall()
    for task, topic in track(topics, _("Checking the results"), progress):
        restore_rankings(campaign, task, topic, topic, resolver)
    targets = column(db, "SELECT doc FROM targets")
    docs = {*targets, *column(db, "SELECT doc FROM events UNION SELECT doc FROM assignments")}
    for (contributed,) in db.execute("SELECT docs FROM contributions"):
        docs.update(contributed.split())
    resolver.keep(docs, progress)
    db.execute("DELETE FROM documents")
    resolver.store(campaign)

    after, register = db.execute(totals).fetchone(), Register(campaign)
    notes = []
    if before != after:
        note = _(
            "Results that the collection lacks: {absent} (before: {was_absent}). Results found"
            " under another spelling: {respelled} (before: {was_respelled})."
        )
        counts = dict(
            zip(
                ("was_absent", "was_respelled", "absent", "respelled"),
                map(int, before + after),
                strict=True,
            )
        )
        notes.append(note.format(**counts))
    if renamed := sum(register.id(doc) != old_register.id(doc) for doc in docs):
        notes.append(_("Pooled or judged pages that have a new id: {count}.").format(count=renamed))
    if gone := register.absent - old_register.absent - set(targets):
        notes.append(
            _("Pooled or judged pages that the collection lacks: {count}.").format(count=len(gone))
        )
    if absent := sorted(register.absent.intersection(targets)):
        notes.append(
            _("The collection lacks these targets: {targets}.").format(targets=some(absent))
        )
    return notes
