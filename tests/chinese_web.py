"""Importing the real campaign, for tests and benchmarks alike."""


def import_chinese_web(assessor, source, file):
    """`assessor` runs a command. Both tasks are imported, and nothing is pooled."""
    assessor("import", "collection", file, source / "collection")
    for task in ("td", "nav"):
        assessor("import", "topics", file, source / f"topics.{task}.txt", "--task", task)
        for team in ("alpha", "beta", "gamma"):
            runs = (source / "runs" / task).glob(f"{team}-*")
            assessor("import", "runs", file, *runs, "--task", task, "--team", team)
    assessor("import", "targets", file, source / "targets.txt")
