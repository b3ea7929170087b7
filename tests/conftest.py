from collections import Counter

import pytest
from harness import WAVE, write

from opconform.files import env_dir


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """The tests neither read nor fill the user's cache, but use the environments that are built in it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPCONFORM_ENVS", str(env_dir()))
        patch.setenv("OPCONFORM_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("OPCONFORM_CACHE_MB", raising=False)
        yield


@pytest.fixture
def wave(tmp_path):
    return write(tmp_path / "wave.yaml", WAVE)


def pytest_unconfigure(config):
    """The output ends with what the skipped tests need."""
    if reporter := config.pluginmanager.get_plugin("terminalreporter"):
        reasons = Counter(report.longrepr[2] for report in reporter.stats.get("skipped", ()))
        for reason, count in sorted(reasons.items()):
            reporter.write_line(f"{count} skipped: {reason.removeprefix('Skipped: ')}")
