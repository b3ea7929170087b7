import subprocess
import sys

import pytest
import yaml


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def file(name, /, **content):
        (tmp_path / name).write_text(yaml.safe_dump(content, sort_keys=False))
        return tmp_path / name

    return file


@pytest.fixture
def opconform():
    def command(*arguments):
        line = [sys.executable, "-m", "opconform", *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, timeout=300)

    return command
