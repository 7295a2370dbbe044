import os
import socket
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from assessor import Campaign
from assessor.cli.commands import cli
from assessor.demo import build_demo
from assessor.gui.launch import configure_qt
from tests.builders import org
from tests.chinese_web import import_chinese_web

__all__ = ["org"]

REFERENCE_DATA = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # off screen, Qt finds no fonts there by itself
    fonts = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"
    os.environ["QT_QPA_FONTDIR"] = str(fonts)
os.environ["LANGUAGE"] = "en"
configure_qt()


@pytest.fixture(autouse=True)
def private_settings(tmp_path_factory, monkeypatch):
    folder = str(tmp_path_factory.mktemp("config"))
    for name in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, folder)


@pytest.fixture(scope="session")
def real_data():
    if not REFERENCE_DATA.is_dir():
        pytest.skip("the reference data is not beside the checkout")
    return REFERENCE_DATA


@pytest.fixture
def no_network():
    """Real pages name real hosts, so the web engine gets them only where nothing is in reach."""
    if len(socket.if_nameindex()) > 1:
        pytest.skip("real pages are shown only where there is no network")


@pytest.fixture(scope="session")
def assessor():
    """Run a command in this process, and check its exit status."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert "unexpected" not in result.stderr, result.stderr
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "test.campaign") as empty:
        yield empty


@pytest.fixture
def demo(tmp_path):
    with Campaign(build_demo(tmp_path / "demo")) as built:
        yield built


@pytest.fixture
def chinese_web(real_data, assessor, campaign):
    """The real campaign with both tasks imported, and nothing pooled."""
    import_chinese_web(assessor, real_data / "chinese-web", campaign.path)
    return campaign
