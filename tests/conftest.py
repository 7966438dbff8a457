from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples each run, so that a commit passes or fails on its own merits.
# `--hypothesis-profile explore` draws new ones.
settings.register_profile(
    "explore", deadline=None, derandomize=False, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("repeatable", settings.get_profile("explore"), derandomize=True, database=None)
settings.load_profile("repeatable")

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("the corpus of real photos and records is not at ../shared/corpus")
    return CORPUS
