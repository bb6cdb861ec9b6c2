import json


def test_cards_are_found_by_number_name_and_text(bakuref):
    assert bakuref("cards", "# 34 / 48")[1].split()[:3] == ["34/48", "G-Power", "Boost"]
    found = [json.loads(line) for line in bakuref("cards", "DRAGONOID", "gate", "--json")[1].splitlines()]
    assert (found[0]["name"], found[0]["doubles"], found[0]["automatic"]) == ("Dragonoid", "Dragonoid", True)
    assert bakuref("cards", "zebra") == (
        0,
        "",
        "bakuref: warning: no card in the catalogue mentions 'zebra'\n",
    )
