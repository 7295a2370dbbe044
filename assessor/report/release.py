"""A release: the qrels and scores, with all that it takes to check them."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from assessor import __version__
from assessor.campaign.campaign import Campaign
from assessor.campaign.people import list_people
from assessor.campaign.pools import list_rounds
from assessor.campaign.qrels import make_qrels, obstacles
from assessor.campaign.runs import count_results, import_notes, list_runs
from assessor.campaign.standing import Standing
from assessor.campaign.topics import list_topics
from assessor.evaluation.plain_trec import OFFICIAL_OPTIONS, plain_qrels, plain_rankings
from assessor.evaluation.scores import differences
from assessor.formats.qrels import format_qrels
from assessor.formats.runs import format_run
from assessor.formats.topics import TopicText, format_topics
from assessor.judging.events import now
from assessor.judging.verdict import Verdict
from assessor.pages.urls import escape_text
from assessor.report.score_tables import differences_table, scores_table, topic_scores_table
from assessor.report.sections import Analysis
from assessor.report.table import to_csv
from assessor.support.database import read_meta, value
from assessor.support.errors import RefusedError
from assessor.support.i18n import _
from assessor.support.output import draft_beside, safe_name
from assessor.support.progress import Progress, silent, track
from assessor.support.resources import RESOURCES

Files = Iterator[tuple[str, bytes]]
Lines = dict[str, dict[str, bool]]
"""For each task, the relevance of each "topic id"."""


def write_release(campaign: Campaign, folder: Path, progress: Progress = silent) -> list[str]:
    """Write the folder whole or not at all. Gives the tasks released: all that have been begun."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RefusedError(_("{file} exists already. Choose another name.").format(file=folder))
    folder = folder.resolve()
    draft = draft_beside(folder)
    try:
        with campaign.db.atomic():
            begun = releasable(campaign, progress)
            _fill(campaign, draft, begun, progress)
            if folder.exists():
                folder.rmdir()
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return [analysis.task for analysis in begun]


def releasable(campaign: Campaign, progress: Progress = silent) -> list[Analysis]:
    """The tasks that have been begun. Refuses unless all of them are final."""
    analyses = [Analysis(campaign, task, progress) for task in campaign.tasks]
    begun = [a for a in analyses if any(s.pool or s.tally.verdicts for s in a.standings)]
    if not begun:
        raise RefusedError(_("No page has a verdict yet."))
    if still_open := [f"{a.task}: {text}" for a in begun for text in obstacles(a.standings)]:
        raise RefusedError("\n".join([_("The qrels are not final."), *still_open]))
    return begun


def _fill(campaign: Campaign, folder: Path, analyses: list[Analysis], progress: Progress) -> None:
    digests = {}

    def write(name: str, data: bytes) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        digests[name] = hashlib.sha256(data).hexdigest()

    lines: Lines = {}
    for analysis in analyses:
        qrels = make_qrels(
            campaign, analysis.task, progress=progress, already_read=analysis.standings
        )
        lines[analysis.task] = {f"{topic} {doc}": relevant for topic, doc, relevant in qrels.lines}
        write(f"{analysis.task}/qrels.txt", qrels.data)
        for name, data in _task_files(analysis):
            write(f"{analysis.task}/{name}", data)
    number, earlier = _earlier_release(campaign)
    write("changes.tsv", _changes(earlier, lines))
    commands = "\n".join(
        f"    trec_eval {OFFICIAL_OPTIONS[task]}"
        f" {task}/trec_eval/qrels.txt {task}/trec_eval/runs/RUN.txt"
        for task in lines
    )
    write(
        "README.txt",
        (RESOURCES / "templates" / "release.txt")
        .read_text("utf-8")
        .format(commands=commands)
        .encode(),
    )
    manifest = {
        "assessor": __version__,
        "campaign": campaign.id,
        "release": number + (lines != earlier),
        "collection": read_meta(campaign.db).get("collection"),
        "overlap": float(read_meta(campaign.db).get("overlap", 0)),
        "withdrawn_assessors": list_people(campaign, withdrawn=True),
        "tasks_not_begun": [task for task in campaign.tasks if task not in lines],
        "tasks": {analysis.task: _describe(analysis) for analysis in analyses},
        "sha256": digests,
    }
    write(
        "manifest.json",
        json.dumps(manifest, ensure_ascii=False, indent=1).encode("utf-8", "replace"),
    )
    if lines != earlier:
        campaign.db.execute(
            "INSERT INTO releases (at, qrels) VALUES (?, ?)",
            (now(), zlib.compress(json.dumps(lines).encode())),
        )


def _task_files(analysis: Analysis) -> Files:
    standings, runs = analysis.standings, list_runs(analysis.campaign, analysis.task)
    yield "topics.txt", format_topics([TopicText(*s.topic[1:5]) for s in standings])
    yield (
        "copies.tsv",
        "".join(line for s in standings for line in _copies(s, [run.id for run in runs])).encode(),
    )
    yield "trec_eval/qrels.txt", format_qrels(plain_qrels(standings))
    if not runs:
        return
    scores, names = analysis.scores, set[str]()
    yield "scores.csv", to_csv(scores_table(scores))
    yield "significance.csv", to_csv(differences_table(differences(scores), scores.lead_measure))
    for measure in scores.by_topic:
        yield f"by-topic/{measure}.csv", to_csv(topic_scores_table(scores, measure))
    for run, rankings in track(
        plain_rankings(analysis.results), _("Writing the runs"), analysis.progress
    ):
        name = safe_name(run.label)
        name += f"-{run.id}" if name.lower() in names else ""
        names.add(name.lower())
        yield f"trec_eval/runs/{name}.txt", format_run(escape_text(run.label), rankings())


def _copies(standing: Standing, runs: list[int]) -> Iterator[str]:
    groups: dict[str, list[str]] = {}
    for doc, _relevant in standing.qrels(runs):
        groups.setdefault(standing.tally.group(doc), []).append(doc)
    for group, docs in groups.items():
        if docs != [group]:
            yield from (f"{standing.topic.id}\t{group}\t{doc}\n" for doc in docs)


def _earlier_release(campaign: Campaign) -> tuple[int, Lines]:
    stored = value(campaign.db, "SELECT qrels FROM releases ORDER BY id DESC LIMIT 1")
    return value(campaign.db, "SELECT count(*) FROM releases"), json.loads(
        zlib.decompress(stored)
    ) if stored else {}


def _changes(earlier: Lines, lines: Lines) -> bytes:
    """A first release has no changes."""
    rows = ["task\ttopic\tid\tbefore\tnow\n"]
    for task in sorted(earlier | lines) if earlier else []:
        before, after = earlier.get(task, {}), lines.get(task, {})
        for key in sorted(before | after):
            if before.get(key) != after.get(key):
                grades = (str(int(each[key])) if key in each else "" for each in (before, after))
                rows.append("\t".join([task, *key.split(" "), *grades]) + "\n")
    return "".join(rows).encode()


def _describe(analysis: Analysis) -> dict[str, Any]:
    campaign, task, standings = analysis.campaign, analysis.task, analysis.standings
    counts, notes = count_results(campaign, task), import_notes(campaign, task)
    return {
        "trec_eval_options": OFFICIAL_OPTIONS[task],
        "wordings": {
            s.topic.id: {"number": s.topic.wording, "guidance": s.topic.guidance} for s in standings
        },
        "targets": {s.topic.id: s.target._asdict() for s in standings if s.target},
        "rounds": [each._asdict() for each in list_rounds(campaign, task)],
        "runs": [
            {
                "run": run.label,
                "team": run.given_team,
                "official": run.official,
                **counts[run.id]._asdict(),
                "findings": notes[run.id],
            }
            for run in list_runs(campaign, task)
        ],
        "left_out": {
            "withdrawn_topics": [topic.id for topic in list_topics(campaign, task, withdrawn=True)],
            "topics_without_verdict": [s.topic.id for s in standings if not s.has_verdict],
            "withdrawn_runs": [run.label for run in list_runs(campaign, task, withdrawn=True)],
            "unjudgeable": [
                f"{s.topic.id} {group}"
                for s in standings
                for group, verdict in sorted(s.tally.verdicts.items())
                if verdict is Verdict.UNJUDGEABLE
            ],
            "models": sorted({name for s in standings for name in s.tally.models}),
            "answers_under_earlier_wordings": sum(
                len(b.docs) for s in standings for b in s.bundles if b.wording < s.topic.since
            ),
        },
    }
