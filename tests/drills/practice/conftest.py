from datetime import UTC, datetime, timedelta

import pytest

from drills.course import Course
from drills.practice import records
from drills.practice.store import Store

# Kinds whose answers are known from the page. In plain-odds: 0.8/0.2 = 4, ln 4 = 1.386, and yes.
KINDS = '''
import formulas
from drills import BinaryStudy, Draft, kind


@kind("own")
def plain_odds(draft: Draft, study: BinaryStudy):
    """Plain odds."""
    draft.show(f"In group {draft.dice.whole(1, 10**6)}, the probability is 0.8.")
    work = draft.work(formulas.odds, p=0.8)
    work.ask("odds", "Find the odds.", 2)
    work.ask("logit", "Find the logit.")
    draft.choose("Is it likelier than not?", "yes", {"no": "read upside down"}, "0.8 is above 0.5.")


@kind("own", level=2)
def legs(draft: Draft, study: BinaryStudy):
    """Legs."""
    draft.read("How many legs has a cat?", 4, "Count them.")


@kind("own", level=3)
def wings(draft: Draft, study: BinaryStudy):
    """Wings."""
    draft.read("How many wings has a hen?", 2, "Count them.")
'''


@pytest.fixture
def kinds_file(tmp_path):
    path = tmp_path / "own.py"
    path.write_text(KINDS, encoding="utf-8")
    return path


@pytest.fixture
def course(kinds_file):
    return Course(kinds_file)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def wait(monkeypatch):
    """Stop the clock. `wait(minutes=5)` moves it on."""
    times = [datetime(2030, 3, 1, 12, tzinfo=UTC)]
    monkeypatch.setattr(records, "now", lambda: times[-1])
    return lambda **span: times.append(times[-1] + timedelta(**span))
