"""The sentences in which the desk says what it stored."""

from assessor.judging.desk import DeskPage
from assessor.judging.listing import address, answer_name
from assessor.judging.questions import Offer
from assessor.support.i18n import _, plural


def of_answer(page: DeskPage) -> str:
    text = _("Stored: “{answer}” for {url}.")
    return text.format(answer=answer_name(page), url=address(page.item))


def of_offer(offer: Offer) -> str:
    parts, copies = len(offer.chosen_parts), len(offer.chosen_copies)
    if offer.parent is None:
        return plural("Stored: no to {count} page.", "Stored: no to {count} pages.", parts)
    if not parts:
        return plural(
            "Stored: {count} page as a copy of {url}.",
            "Stored: {count} pages as copies of {url}.",
            copies,
            url=address(offer.parent.item),
        )
    text = plural(
        "Stored: {count} page as part of {url}.",
        "Stored: {count} pages as part of {url}.",
        parts,
        url=address(offer.parent.item),
    )
    return _with_copies(text, copies)


def of_whole_site(offer: Offer) -> str:
    text = plural(
        "Stored: “{answer}” for {url}, and {count} page as part of it.",
        "Stored: “{answer}” for {url}, and {count} pages as part of it.",
        len(offer.chosen_parts),
        answer=answer_name(offer.page),
        url=address(offer.page.item),
    )
    return _with_copies(
        text if offer.chosen_parts else of_answer(offer.page), len(offer.chosen_copies)
    )


def of_undo(pages: int) -> str:
    return plural("Undone for {count} page.", "Undone for {count} pages.", pages)


def of_redo(pages: int) -> str:
    return plural("Redone for {count} page.", "Redone for {count} pages.", pages)


def _with_copies(text: str, copies: int) -> str:
    more = plural("{count} more page is a copy.", "{count} more pages are copies.", copies)
    return f"{text} {more}" if copies else text
