from dataclasses import replace

import pytest

from companion.web import connections, controls


@pytest.fixture
def patient_server(monkeypatch):
    """On a busy machine, an honest visitor may stall for as long as a bad one."""
    monkeypatch.setattr(connections, "PATIENCE_S", 3600)


@pytest.fixture
def quick_fingers(monkeypatch):
    """On a fast machine, a test taps faster than the limits let any player."""
    monkeypatch.setattr(connections, "CONNECTIONS_A_SECOND", 10_000)
    monkeypatch.setattr(controls, "COMMANDS_A_SECOND", 10_000)
    monkeypatch.setattr(controls, "CONTROLS", replace(controls.CONTROLS, requests_a_second=10_000))
