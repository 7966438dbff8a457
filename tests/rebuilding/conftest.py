import pytest

from companion.rebuilding import game


@pytest.fixture(autouse=True)
def _no_deadline(monkeypatch):
    """A slow computer would cut the search short, and so change its answer."""
    monkeypatch.setattr(game, "_WIDER", tuple((beam, 600) for beam, _ in game._WIDER))
    monkeypatch.setattr(game, "_REREADING_SECONDS", 600)
