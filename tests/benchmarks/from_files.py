"""from_files.py CAMPAIGN TOPICS RUNS QRELS MEASURE...: scores through the Python interface."""

import json
import sys

from assessor import Campaign

path, topics, runs, qrels, *measures = sys.argv[1:]
with Campaign.create(path) as campaign:
    campaign.imports.topics(topics, "adhoc").store()
    campaign.imports.runs(runs).store()
    campaign.imports.judgments(qrels, assessor="oracle").store()
    print(json.dumps(campaign.reports.scores(measures=measures).as_json()))
