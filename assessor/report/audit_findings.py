"""What the audits of the judgments come to, in sentences."""

from assessor.evaluation import warning_signs as signs
from assessor.evaluation.estimates import FEWEST_PAGES
from assessor.evaluation.reranking import NEEDED_PERCENT, Reranking
from assessor.report.analysis import Analysis
from assessor.report.table import Finding
from assessor.support.i18n import N_, _, abbreviate, plural

_NO_PAIRS = N_("No page has two votes yet. Assign the work with some overlap.")


def agreement(analysis: Analysis) -> list[Finding]:
    overall = analysis.agreement.overall
    alpha = signs.alpha(overall)
    if not overall.items:
        return [Finding(_(_NO_PAIRS))]
    if overall.items < FEWEST_PAGES:
        text = plural(
            "Only {count} page has two votes. It takes {needed} to say how well people agree.",
            "Only {count} pages have two votes. It takes {needed} to say how well people agree.",
            overall.items,
            needed=FEWEST_PAGES,
        )
        return [Finding(text)]
    if alpha is None:
        text = _(
            "All answers on the {pages:,} pages with two votes are the same, so α is undefined."
        )
        return [Finding(text.format(pages=overall.items))]
    if alpha < signs.CHANCE_AGREEMENT:
        verdict = _("People agree little better than chance.")
    elif alpha < signs.LOW_AGREEMENT:
        verdict = _("Agreement is low.")
    else:
        verdict = (
            _("Agreement is moderate.") if alpha < signs.GOOD_AGREEMENT else _("Agreement is good.")
        )
    facts = _("α is {alpha:.2f} among {people} people, on {pages:,} pages with two votes.").format(
        alpha=alpha, people=len(analysis.agreement.people), pages=overall.items
    )
    split = plural(
        "They differ on whether {count} page is relevant.",
        "They differ on whether {count} pages are relevant.",
        overall.split,
    )
    text = " ".join([verdict, facts, split] if overall.split else [verdict, facts])
    return [Finding(text, alpha < signs.LOW_AGREEMENT)]


def topic_agreement(analysis: Analysis) -> list[Finding]:
    by_topic = analysis.agreement.by_topic
    if not by_topic:
        return [Finding(_(_NO_PAIRS))]
    enough = [topic for topic, each in by_topic.items() if each.items >= FEWEST_PAGES]
    if contentious := [topic for topic in enough if signs.is_contentious(by_topic[topic])]:
        contentious.sort(key=lambda topic: signs.alpha(by_topic[topic]) or 0)
        text = plural(
            "On {count} topic, agreement is little better than chance: {topics}.",
            "On {count} topics, agreement is little better than chance: {topics}.",
            len(contentious),
            topics=abbreviate(contentious),
        )
        advice = _("Guidance on what counts as relevant may help.")
        return [Finding(f"{text} {advice}", needs_attention=True)]
    if not enough:
        text = _("No topic has {needed} pages with two votes, so none can be singled out.")
        return [Finding(text.format(needed=FEWEST_PAGES))]
    text = plural(
        "{count} topic has enough pages with two votes, and it does not stand out.",
        "{count} topics have enough pages with two votes, and none of them stands out.",
        len(enough),
    )
    return [Finding(text)]


def doubtful_people(analysis: Analysis) -> list[Finding]:
    """Name those who answer too fast to have read the page, or agree only by chance."""
    hasty = _("{name} takes {seconds:.1f} s a page, over {pages:,} answers: too fast to read it.")
    texts = [
        hasty.format(name=person.name, seconds=person.seconds, pages=person.timed)
        for person in filter(signs.is_hasty, analysis.conduct)
    ]
    chance = _(
        "{name} agrees with the others little better than chance: κ is {kappa:.2f} on {pages:,}"
        " pages."
    )
    texts += [
        chance.format(name=each.a, kappa=signs.kappa(each).value, pages=each.items)
        for each in filter(signs.agrees_by_chance, analysis.agreement.with_others)
    ]
    return [Finding(" ".join(texts), needs_attention=True)] if texts else []


def people(analysis: Analysis) -> list[Finding]:
    if not analysis.conduct:
        return [Finding(_("Nobody has answered yet."))]
    text = plural(
        "{count} person has given {answers}.",
        "{count} people have given {answers}.",
        len(analysis.conduct),
        answers=plural(
            "{count} answer", "{count} answers", sum(p.answers for p in analysis.conduct)
        ),
    )
    unchecked = [each.a for each in analysis.agreement.with_others if each.items < FEWEST_PAGES]
    doubts = doubtful_people(analysis)
    if unchecked:
        detail = _("To compare {names} with the others takes {needed} shared pages each.")
        text += " " + detail.format(names=abbreviate(unchecked), needed=FEWEST_PAGES)
    elif not doubts:
        text += " " + _("Nobody stands out for chance agreement.")
    if not doubts and all(person.timed >= FEWEST_PAGES for person in analysis.conduct):
        text += " " + _("Nobody answers too fast to have read the page.")
    return [*doubts, Finding(text)]


def swap(analysis: Analysis) -> list[Finding]:
    test = analysis.swap
    if test.withheld:
        return [Finding(str(test.withheld))]
    taus = [each for each in list(test.swaps.values())[1:] if each.tau is not None]
    if not taus:
        return [Finding(_("The runs tie, so there is no ranking to compare."))]
    worst = min(taus, key=lambda each: each.tau or 0)
    is_stable = (worst.tau or 0) >= signs.STABLE_TAU
    verdict = (
        _("The ranking of the runs hardly depends on who judged.")
        if is_stable
        else _("The ranking of the runs depends on who judged.")
    )
    basis = plural(
        "Under another opinion τ is {tau} at its lowest; {doubled} of {count} positive has two.",
        "Under another opinion τ is {tau} at its lowest; {doubled} of {count} positives have two.",
        test.positives,
        tau=f"{worst.tau:.3f}",
        doubled=f"{test.doubled:,}",
    )
    fall = _fall(max(taus, key=lambda each: each.largest_fall))
    return [Finding(f"{verdict} {basis} {fall}", not is_stable)]


def models(analysis: Analysis) -> list[Finding]:
    findings = []
    for model, pages, labelled, found in analysis.model_rankings:
        facts = {"model": model, "labelled": f"{labelled:,}", "pages": f"{pages:,}"}
        if not found:
            text = _(
                "“{model}” has labelled {labelled} of the {pages} judged pages. It takes {percent}%"
                " to say how it would rank the runs."
            ).format(percent=NEEDED_PERCENT, **facts)
        elif found.tau is None:
            text = _("The runs tie, so there is no ranking to compare.")
        else:
            text = _(
                "With the labels of “{model}” on {labelled} of the {pages} judged pages, the"
                " ranking of the runs has a τ of {tau:.3f} with ours."
            ).format(tau=found.tau, **facts)
            text += f" {_fall(found)}"
        findings.append(Finding(text))
    return findings


def contradictions(analysis: Analysis) -> list[Finding]:
    found = analysis.contradictions
    topics = plural("{count} topic", "{count} topics", len(analysis.states))
    if not found:
        text = _("No contradiction was found in {topics}.").format(topics=topics)
        if analysis.is_draft:
            text += " " + _("A topic's share of positives is checked once it is finished.")
        return [Finding(text)]
    text = plural(
        "{count} finding is worth a look, in {affected} of {topics}.",
        "{count} findings are worth a look, in {affected} of {topics}.",
        len(found),
        affected=len({each.topic for each in found}),
        topics=topics,
    )
    return [Finding(text, needs_attention=True)]


def _fall(found: Reranking) -> str:
    if not found.fallen:
        return _("No run falls in rank.")
    return plural(
        "{run} falls furthest, by {count} rank.",
        "{run} falls furthest, by {count} ranks.",
        found.largest_fall,
        run=found.fallen.label,
    )
