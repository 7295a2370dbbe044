from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def contents(kind):
    """The files that a build would hold, listed without building or any download."""
    module = pytest.importorskip(f"hatchling.builders.{kind}")
    builder = getattr(module, f"{kind.title()}Builder")(str(ROOT))
    return {Path(file.distribution_path) for file in builder.recurse_included_files()}


@pytest.mark.parametrize(("kind", "home"), [("wheel", "assessor"), ("sdist", "")])
def test_every_resource_and_module_is_carried(kind, home):
    resources = [path for path in (ROOT / "resources").rglob("*") if path.is_file()]
    wanted = {home / path.relative_to(ROOT) for path in resources}
    wanted |= {path.relative_to(ROOT) for path in (ROOT / "assessor").rglob("*.py")}
    assert wanted - contents(kind) == set()


@pytest.mark.parametrize("kind", ["wheel", "sdist"])
def test_no_junk_is_carried(kind):
    parts = {part for path in contents(kind) for part in path.parts}
    assert not parts & {".venv", ".hypothesis", "__pycache__", "build", "dist"}
