import pytest
from harness import WAVE, write


@pytest.fixture
def wave(tmp_path):
    return write(tmp_path / "wave.yaml", WAVE)
