"""The files of a release, apart from its manifest."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from assessor.campaign.qrels import Qrels
from assessor.formats.qrels import format_qrels
from assessor.formats.raw_ids import as_submitted
from assessor.formats.runs import format_run
from assessor.formats.topics import TopicText, format_topics
from assessor.judging.workload import Topic
from assessor.pages.urls import escape_text
from assessor.report.analysis import Analysis
from assessor.report.score_tables import differences_table, scores_table, topic_scores_table
from assessor.report.table import to_csv
from assessor.support.output import distinct_names
from assessor.support.resources import RESOURCES
from assessor.tasks.task import Grade

Grades = dict[str, dict[str, Grade]]
"""For each task, this has the grade of each "topic id"."""


def write_within(folder: Path, name: str, data: bytes) -> None:
    """Write a file in a draft folder. Its name may start with folders of its own."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def task_files(analysis: Analysis, qrels: Qrels) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the bytes of each file in a task's folder."""
    states = analysis.states
    yield "qrels.txt", qrels.data
    yield "topics.txt", format_topics([_as_judged(state.topic) for state in states])
    yield "copies.tsv", _copies(analysis, qrels)
    credited = [(s.topic.id, *line) for s in states for line in s.credited_grades().items()]
    yield "trec_eval/qrels.txt", format_qrels(sorted(credited), qrels.raw_ids)
    if not analysis.runs:
        return
    yield "scores.csv", to_csv(scores_table(analysis))
    yield "significance.csv", to_csv(differences_table(analysis))
    for measure in analysis.scores.by_topic:
        grid = replace(topic_scores_table(analysis, measure), is_draft=None)  # no column of "final"
        yield f"by-topic/{measure}.csv", to_csv(grid)
    names = distinct_names(run.label for run in analysis.runs)
    for done, (run, name) in enumerate(zip(analysis.runs, names, strict=True)):
        analysis.progress("", done, len(names))
        rankings = {s.topic.id: s.credited_ranking(run.id) for s in states if s.has_verdict}
        data = format_run(escape_text(run.label), rankings, qrels.raw_ids)
        yield f"trec_eval/runs/{name}.txt", data


def trec_eval_commands(analysis: Analysis) -> list[str]:
    """Return one command for each threshold, for those of a task's measures that trec_eval has."""
    cutoffs: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for measure in analysis.measures:
        if measure.trec_eval_option:
            name, _dot, cutoff = measure.trec_eval_option.partition(".")
            cutoffs[measure.lowest_grade][name].append(cutoff)
    commands, folder = [], f"{analysis.task.name}/trec_eval"
    for level, by_name in cutoffs.items():
        options = ["-c"] if level == 1 else ["-c", f"-l {level}"]
        options += [f"-m {name}.{','.join(each)}".rstrip(".") for name, each in by_name.items()]
        commands.append(f"trec_eval {' '.join(options)} {folder}/qrels.txt {folder}/runs/RUN.txt")
    return commands


def readme(analyses: list[Analysis]) -> bytes:
    template = (RESOURCES / "templates" / "release.txt").read_text("utf-8")
    return template.format(tasks="\n\n".join(map(_task_paragraph, analyses))).encode()


def changes(earlier: Grades, grades: Grades) -> bytes:
    """List the qrels lines that differ from the release before. A first release has none."""
    rows = ["task\ttopic\tid\tbefore\tnow\n"]
    for task in sorted(earlier | grades) if earlier else []:
        before, after = earlier.get(task, {}), grades.get(task, {})
        for key in sorted(before | after):
            if before.get(key) != after.get(key):
                both = (f"{each[key]:d}" if key in each else "" for each in (before, after))
                rows.append("\t".join([task, *key.rsplit(" ", 1), *both]) + "\n")
    return "".join(rows).encode()


def _as_judged(topic: Topic) -> TopicText:
    """Append the guidance to the narrative, where every reader of TREC topics will find it."""
    paragraphs = [topic.narrative, topic.guidance and f"Guidance: {topic.guidance}"]
    return TopicText(
        topic.id, topic.title, topic.description, "\n\n".join(filter(None, paragraphs))
    )


def _copies(analysis: Analysis, qrels: Qrels) -> bytes:
    states, members = {state.topic.id: state for state in analysis.states}, defaultdict(list)
    for topic, doc, _grade in qrels.lines:
        members[topic, states[topic].credited(doc)].append(doc)
    spelling = as_submitted(qrels.raw_ids)
    return "".join(
        f"{topic}\t{spelling.get(group, group)}\t{spelling.get(doc, doc)}\n"
        for (topic, group), docs in members.items()
        if docs != [group]
        for doc in docs
    ).encode(errors="surrogateescape")


def _task_paragraph(analysis: Analysis) -> str:
    task = analysis.task
    scale = ", ".join(f"{label.grade} = {label.name}" for label in task.labels)
    lines = [f"Grades: {scale}", f"Measures: {', '.join(task.measures)}"]
    lines += trec_eval_commands(analysis)
    return "\n    ".join([f"  {task.name}: {task.title}", *lines])
