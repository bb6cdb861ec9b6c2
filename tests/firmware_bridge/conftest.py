import pytest

from firmware_bridge import ports


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    """The ports that the computer lists. No test may open a device that it did not make."""
    listed = []
    monkeypatch.setattr(ports, "list_ports", lambda: list(listed))
    return listed
