"""Verdicts that sit badly with one another."""

from collections.abc import Iterator
from typing import NamedTuple

from assessor.campaign.campaign import Campaign
from assessor.campaign.runs import list_runs
from assessor.campaign.standing import Standing
from assessor.campaign.vocabulary import Vocabulary
from assessor.judging.tasks import TD
from assessor.judging.verdict import Verdict
from assessor.pages import urls
from assessor.support.i18n import _


class Contradiction(NamedTuple):
    topic: str
    finding: str
    docs: list[str]


def contradictions(campaign: Campaign, task: str, standings: list[Standing]) -> list[Contradiction]:
    runs = [run.id for run in list_runs(campaign, task)]
    found = []
    for standing in standings:
        if standing.target:
            retrieved = Vocabulary(campaign, *standing.key).retrieved(runs)
            target = standing.tally.group(standing.target.docs[0])
            if runs and target not in map(standing.tally.group, retrieved):
                found.append(
                    Contradiction(
                        standing.topic.id, _("No run found the target."), standing.target.docs
                    )
                )
        else:
            found += _in_verdicts(standing)
    return found


def _in_verdicts(standing: Standing) -> Iterator[Contradiction]:
    topic, verdicts = standing.topic, standing.tally.verdicts
    positives = sorted(group for group, verdict in verdicts.items() if verdict is Verdict.YES)
    judged = len(positives) + list(verdicts.values()).count(Verdict.NO)
    if judged and not positives and not standing.open:
        yield Contradiction(topic.id, _("The topic has no positive."), [])
    if 3 * len(positives) > judged and not standing.open:
        finding = _("Over a third of the judged pages are positive: {positives} of {judged}.")
        yield Contradiction(
            topic.id, finding.format(positives=len(positives), judged=judged), positives
        )
    if topic.task == TD:
        located = {doc: url for doc in positives if (url := standing.register.url(doc))}
        by_family = {urls.family(urls.key(url)): doc for doc, url in located.items()}
        for doc, url in located.items():
            if parents := [by_family[f] for f in urls.folders_above(url) if f in by_family]:
                finding = _("A page and a page above it are both key resources.")
                yield Contradiction(topic.id, finding, [parents[0], doc])
