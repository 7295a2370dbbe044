"""What the scores and the audits of the pool come to, in sentences."""

from assessor.evaluation.warning_signs import is_unfair
from assessor.report.analysis import Analysis
from assessor.report.table import Finding
from assessor.stats.comparison import ranks
from assessor.support.i18n import _, abbreviate, plural


def scores(analysis: Analysis) -> list[Finding]:
    found = analysis.scores
    means, runs = found.means[found.first_measure], len(found.runs)
    best = [run.label for run, rank in zip(found.runs, ranks(means), strict=True) if rank == 1]
    facts = {
        "best": abbreviate(best),
        "runs": f"{runs:,}",
        "score": f"{found.first_measure} {means.max():.4f}",
        "topics": _topic_count(analysis),
    }
    if runs == 1:
        text = _("{best} has {score} over {topics}.").format(**facts)
    elif len(best) == 1:
        text = _("{best} leads the {runs} runs, with {score} over {topics}.").format(**facts)
    else:
        text = _("{count} of the {runs} runs share the lead, with {score} over {topics}: {best}.")
        text = text.format(count=len(best), **facts)
    findings = [Finding(text)]
    if unpooled := [run.label for run in found.runs if run.id in analysis.evidence.unpooled]:
        text = plural(
            "{count} run is unpooled and may score too low, since unjudged results earn nothing:"
            " {runs}.",
            "{count} runs are unpooled and may score too low, since unjudged results earn nothing:"
            " {runs}.",
            len(unpooled),
            runs=abbreviate(unpooled),
        )
        findings.append(Finding(text, needs_attention=True))
    return findings


def topic_scores(analysis: Analysis) -> list[Finding]:
    found = analysis.scores
    means = found.by_topic[found.first_measure].mean(0)
    easiest, hardest = (
        f"{found.topics[i]} ({analysis.titles[found.topics[i]]})"
        for i in (int(means.argmax()), int(means.argmin()))
    )
    if easiest == hardest:
        text = _("Over {topics}, the runs average {high:.2f}.")
    else:
        text = _(
            "Of {topics}, the runs do best on {easiest}, averaging {high:.2f}, and worst on"
            " {hardest}, averaging {low:.2f}."
        )
    names = {"topics": _topic_count(analysis), "easiest": easiest, "hardest": hardest}
    return [Finding(text.format(high=means.max(), low=means.min(), **names))]


def significance(analysis: Analysis) -> list[Finding]:
    differences, topics = analysis.differences, _topic_count(analysis)
    if not differences:
        return [Finding(_("There is only one run."))]
    significant = sum(each.is_significant for each in differences)
    if not significant:
        text = _("Over {topics}, no difference between two runs is significant.")
        return [Finding(text.format(topics=topics))]
    best = differences[0].better
    beaten = sum(each.is_significant for each in differences if each.better == best)
    pairs = plural(
        "Over {topics}, {count} of the {pairs} pairs of runs differs significantly.",
        "Over {topics}, {count} of the {pairs} pairs of runs differ significantly.",
        significant,
        topics=topics,
        pairs=f"{len(differences):,}",
    )
    lead = plural(
        "{best} is significantly better than {count} other run.",
        "{best} is significantly better than {count} other runs.",
        beaten,
        best=best.label,
    )
    return [Finding(f"{pairs} {lead}")]


def can_we_stop(analysis: Analysis) -> list[Finding]:
    found = analysis.stopping
    if found.could_swap:
        answer = plural(
            "Judging cannot stop yet: {count} pair of runs could swap places on {measure}.",
            "Judging cannot stop yet: {count} pairs of runs could swap places on {measure}.",
            len(found.could_swap),
            measure=found.measure,
        )
    else:
        answer = _("No pair of runs can swap places on {measure} any more.")
        answer = answer.format(measure=found.measure)
    left = plural(
        "In {topics}, {count} page is not settled.",
        "In {topics}, {count} pages are not settled.",
        found.uncertain,
        topics=plural("{count} topic", "{count} topics", found.topics),
    )
    sentences = [answer, left if found.uncertain else _("Every page that counts is settled.")]
    if found.unpooled:
        sentences.append(
            plural(
                "{count} of them is in no pool, so it takes another round to settle it.",
                "{count} of them are in no pool, so it takes another round to settle them.",
                found.unpooled,
            )
        )
    return [Finding(" ".join(sentences), bool(found.could_swap))]


def teams_left_out(analysis: Analysis) -> list[Finding]:
    found = analysis.leave_out
    if found.withheld:
        return [Finding(str(found.withheld))]
    worst = max(found.runs, key=lambda row: row.score - row.score_without)
    facts = {
        "teams": len({row.run.team for row in found.runs}),
        "topics": _topic_count(analysis),
        "run": worst.run.label,
        "loss": f"{worst.score - worst.score_without:.3f}",
        "measure": found.measure,
    }
    if worst.score > worst.score_without:
        text = _(
            "Leaving each of {teams} teams out of the pool costs a run up to {loss} of {measure},"
            " over {topics}. {run} loses most."
        )
    else:
        text = _("Leaving each of {teams} teams out of the pool lowers no score, over {topics}.")
    sentences, unfair = [text.format(**facts)], any(map(is_unfair, found.runs))
    if unfair:
        sentences.append(_("A system that was not pooled may well score too low."))
    elif analysis.is_draft:
        sentences.append(_("Until the qrels are final, the true loss may be larger."))
    return [Finding(" ".join(sentences), unfair)]


def _topic_count(analysis: Analysis) -> str:
    return plural("{count} topic", "{count} topics", len(analysis.results.topics))
