"""The two tasks that version 1 had built in, as version 2 stores them."""

from typing import Any

TASKS: list[dict[str, Any]] = [
    {
        "name": "td",
        "title": "Topic distillation",
        "question": "Is this a key resource?",
        "instructions": (
            "A key resource is the entry page of a good site on the topic. Say yes only if "
            "all three hold.\n"
            "\n"
            "1. On topic: most of the site is about the topic.\n"
            "2. Credible: what it says about the topic can be trusted.\n"
            "3. Not a part: it is not a section of a larger site on the same topic.\n"
            "\n"
            "Take the topic “linux”. The home page of a Linux vendor is a key resource, and "
            "so is the Linux section of a general developers' site. That general site's own "
            "home page is not, since most of the site is about other things. Nor is the "
            "vendor's page for one of its products, since it is part of the vendor's site.\n"
            "\n"
            "Judge by the page, by its address, and by the pages that it links to on the same"
            " site."
        ),
        "labels": [{"grade": 0, "name": "No"}, {"grade": 1, "name": "Key resource"}],
        "relevant_from": 1,
        "reasons": ["Off topic", "Not credible", "Part of a larger site"],
        "results": 1000,
        "measures": ["P@10", "AP@10"],
        "official_runs": 5,
        "sites": True,
    },
    {
        "name": "nav",
        "title": "Navigation",
        "question": "Is this the page that the topic names?",
        "instructions": (
            "Someone wants one particular page, and has typed its name. Where that page is "
            "known, it is shown beside the page that you judge, as the target.\n"
            "\n"
            "Say yes if both are the same page, under whichever address. A counter, a date or"
            " an advertisement may differ. A page that only forwards to the target, or only "
            "shows it in a frame, is the same page too.\n"
            "\n"
            "Say no to every other page, even if it is on the same site or about the same "
            "thing."
        ),
        "labels": [{"grade": 0, "name": "No"}, {"grade": 1, "name": "Named page"}],
        "relevant_from": 1,
        "results": 50,
        "measures": ["RR"],
        "official_runs": 5,
        "targets": True,
    },
]
