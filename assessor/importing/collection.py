"""Importing a collection, and resolving all of the campaign's ids against it."""

from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from assessor.campaign.base import BaseCampaign
from assessor.campaign.changed_pages import find_changed
from assessor.campaign.rankings import TopicRankings
from assessor.campaign.resolved_ids import ResolvedIds, Resolver
from assessor.collection.building import updated_index
from assessor.collection.index import Collection
from assessor.collection.language import likely_language
from assessor.importing.runs import ranked_id_state
from assessor.pages.decoding import LANGUAGES
from assessor.support.errors import CancelledError, RefusedError
from assessor.support.i18n import _, abbreviate, plural
from assessor.support.progress import Progress, track

_DAMAGE_NOTES = 20


def import_collection(
    campaign: BaseCampaign,
    paths: Sequence[Path],
    replace: bool,
    language: str | None,
    progress: Progress,
) -> list[str]:
    """The old index and ids stay in use until all of the new ones are known."""
    if language is not None and language not in LANGUAGES:
        reason = _("There is no language “{name}”. Choose from: {languages}.")
        raise RefusedError(reason.format(name=language, languages=", ".join(LANGUAGES)))
    if not paths and (collection := campaign.collection):
        paths = [each.archive.path for each in collection.archives.values()]
    language = language or ("" if replace else campaign.collection_language)
    campaign.close_collection()
    faults, resolved = _fault_totals(campaign), campaign.resolved_ids()
    with (
        updated_index(campaign.index_path, paths, replace, progress) as (index, notes),
        closing(Collection(index)) as collection,
    ):
        notes += _damage_notes(collection)
        collection.language = language or likely_language(collection)
        docs = _resolve_again(campaign, collection, progress)
    with suppress(CancelledError):  # the collection is stored, and this can be done later
        campaign.comparisons.prepare(progress)
    return notes + _change_notes(campaign, docs, faults, resolved)


def size_sentence(campaign: BaseCampaign) -> str:
    pages = campaign.page_count
    return plural("The collection has {count} page.", "The collection has {count} pages.", pages)


def _damage_notes(collection: Collection) -> list[str]:
    damage = list(collection.damage())
    notes = [
        _("{file}, byte {offset}: {reason}").format(file=path, offset=offset, reason=reason)
        for path, offset, reason in damage[:_DAMAGE_NOTES]
    ]
    if len(damage) > _DAMAGE_NOTES:
        notes.append(
            plural(
                "{count} place in all is damaged.",
                "{count} places in all are damaged.",
                len(damage),
            )
        )
    return notes


def _resolve_again(campaign: BaseCampaign, collection: Collection, progress: Progress) -> set[str]:
    """Store what the collection says of every id. Return those that are pooled or judged."""
    file, resolver = campaign.file, Resolver(collection)
    tasks = [task.name for task in campaign.tasks.all()]
    basis = [ranked_id_state(campaign, task) for task in tasks], file.runs.select("id")
    keys = sorted({(task, topic) for task in tasks for topic, _run in file.ranked_topics(task)})
    docs = file.pooled_and_assigned_docs().union(file.events.docs())
    docs.update(row.doc for row in file.targets.select())
    ranked = (doc for key in keys for doc in TopicRankings(file, *key).submitted)
    additions = []
    with resolver.expecting(chain(docs, ranked), progress):
        for key in track(keys, _("Checking the results"), progress):
            stored = TopicRankings(file, *key)
            runs = list(stored.indexes)
            addition = TopicRankings.blank(file, *key).add(map(stored.as_submitted, runs), resolver)
            additions.append((key, runs, addition))
        resolver.keep(docs, progress)
    changed = find_changed(collection, file.events.page_digests())
    with file.transaction():
        if basis != ([ranked_id_state(campaign, task) for task in tasks], file.runs.select("id")):
            raise RefusedError(_("Runs were imported meanwhile. Import the collection again."))
        for key, runs, addition in additions:
            TopicRankings(file, *key).delete()
            addition.store(file, runs)
        for table in (file.resolved_ids, file.changed_pages, file.sketches):
            table.delete()
        resolver.store(file)
        file.changed_pages.put(changed)
        if campaign.collection_signature not in (None, collection.signature):
            file.meta.write(collection_changed="yes")
        file.meta.write(
            collection=collection.signature,
            pages=str(collection.size),
            language=collection.language,
        )
        campaign.remember_inputs(each.archive.path for each in collection.archives.values())
    return docs


def _fault_totals(campaign: BaseCampaign) -> tuple[int, int]:
    """Return how many results the collection lacks, and how many it spells otherwise."""
    tasks = campaign.tasks.all()
    counts = [each for task in tasks for each in campaign.runs.counts(task.name).values()]
    return sum(each.absent for each in counts), sum(each.respelled for each in counts)


def _change_notes(
    campaign: BaseCampaign, docs: set[str], faults_before: tuple[int, int], before: ResolvedIds
) -> list[str]:
    faults, after, notes = _fault_totals(campaign), campaign.resolved_ids(), []
    targets = {row.doc for row in campaign.file.targets.select()}
    if faults[0] != faults_before[0]:
        notes.append(
            plural(
                "The collection now lacks {count} result; before, it lacked {before}.",
                "The collection now lacks {count} results; before, it lacked {before}.",
                faults[0],
                before=f"{faults_before[0]:,}",
            )
        )
    if faults[1] != faults_before[1]:
        notes.append(
            plural(
                "{count} result is now found under another spelling.",
                "{count} results are now found under another spelling.",
                faults[1],
            )
        )
    if renamed := sum(after.id(doc) != before.id(doc) for doc in docs):
        notes.append(
            plural(
                "{count} pooled or judged page has a new id.",
                "{count} pooled or judged pages have new ids.",
                renamed,
            )
        )
    if gone := after.absent - before.absent - targets:
        notes.append(
            plural(
                "The collection lacks {count} pooled or judged page.",
                "The collection lacks {count} pooled or judged pages.",
                len(gone),
            )
        )
    if absent := sorted(after.absent & targets):
        note = _("The collection lacks these targets: {targets}.")
        notes.append(note.format(targets=abbreviate(absent)))
    tasks = campaign.tasks.in_use()
    if changed := {p.doc for task in tasks for p in campaign.judgments.changed_pages(task.name)}:
        notes.append(
            plural(
                "{count} page has changed since it was judged: {pages}.",
                "{count} pages have changed since they were judged: {pages}.",
                len(changed),
                pages=abbreviate(sorted(changed)),
            )
        )
    return notes
