import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def byhand(monkeypatch, capsys):
    """Run the command in this process: `byhand("calc", "odds", "p=0.8")`."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["byhand", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return Run(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def published():
    """Other people's tables and data, which lie beside the project and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "cases"
    if not folder.is_dir():
        pytest.skip("the published tables and data in ../shared are not here")
    return folder


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("BYHAND_HOME", str(tmp_path / "home"))
