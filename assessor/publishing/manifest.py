"""What a release's manifest says of each task: its settings, and all that was left out."""

from typing import Any

import msgspec

from assessor.judging.verdict import NoVerdict
from assessor.publishing.release_files import trec_eval_commands
from assessor.report.analysis import Analysis
from assessor.report.drafts import evidence_json


def describe_task(analysis: Analysis) -> dict[str, Any]:
    campaign, task, states = analysis.campaign, analysis.task.name, analysis.states
    counts, notes = campaign.runs.counts(task), campaign.runs.notes(task)
    return {
        "definition": msgspec.to_builtins(analysis.task),
        **evidence_json(analysis.evidence),
        "trec_eval_commands": trec_eval_commands(analysis),
        "wordings": {
            s.topic.id: {"number": s.topic.wording, "guidance": s.topic.guidance} for s in states
        },
        "targets": {state.topic.id: state.target._asdict() for state in states if state.target},
        "rounds": [
            {field: value for field, value in each._asdict().items() if field != "inputs"}
            for each in campaign.pools.rounds(task)
        ],
        "runs": [
            {
                "run": run.label,
                "team": run.given_team,
                "official": run.official,
                "unpooled": run.id in analysis.evidence.unpooled,
                **counts[run.id]._asdict(),
                "findings": notes[run.id],
            }
            for run in analysis.runs
        ],
        "left_out": _left_out(analysis),
    }


def _left_out(analysis: Analysis) -> dict[str, Any]:
    campaign, task, states = analysis.campaign, analysis.task.name, analysis.states
    return {
        "withdrawn_topics": [topic.id for topic in campaign.topics.all(task, withdrawn=True)],
        "practice_topics": [topic.id for topic in campaign.topics.all(task) if topic.is_practice],
        "topics_without_verdict": [state.topic.id for state in states if not state.has_verdict],
        "withdrawn_runs": [run.label for run in campaign.runs.all(task, withdrawn=True)],
        "unjudgeable": [
            f"{state.topic.id} {group}"
            for state in states
            for group, verdict in sorted(state.tally.verdicts.items())
            if verdict is NoVerdict.UNJUDGEABLE
        ],
        "models": sorted({name for state in states for name in state.tally.models}),
        "answers_under_earlier_wordings": sum(
            len(batch.docs)
            for state in states
            for batch in state.batches
            if batch.wording < state.topic.since
        ),
    }
