import pytest

from companion.web import connections


@pytest.fixture
def patient_server(monkeypatch):
    """On a busy machine, an honest visitor may stall for as long as a bad one."""
    monkeypatch.setattr(connections, "PATIENCE_S", 3600)
