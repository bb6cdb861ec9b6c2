import pytest

from firmware_bridge import link, ports


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    """The ports that the computer lists. No test may open a device that it did not make."""
    listed = []
    monkeypatch.setattr(ports, "list_ports", lambda: list(listed))
    return listed


@pytest.fixture(autouse=True)
def _patient_link(monkeypatch):
    """A busy machine may hold a test's board up for longer than a real one ever pauses."""
    for wait in ("BOOT_S", "_SILENCE_S", "_LEAVE_ALONE_S"):
        monkeypatch.setattr(link, wait, 600)
