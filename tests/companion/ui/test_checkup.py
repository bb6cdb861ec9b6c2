import re

from companion.ui.rig.checkup import advice
from vision import health

GAUGES = [each for each in vars(health).values() if isinstance(each, health.Gauge)]


def test_advice_names_nothing_that_only_a_command_can_do():
    said = {str(advice([gauge.read(value)])) for gauge in GAUGES for value in (None, -1, 999)}
    assert len(said) > 9
    assert not re.search(r"\brig\b|exposure|calibrat|pixel|smaller picture|--", " ".join(said))
    assert str(advice([gauge.read(gauge.good[0]) for gauge in GAUGES])) == "All is well. Go and play!"
