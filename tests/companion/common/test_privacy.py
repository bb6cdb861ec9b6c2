"""What must not reach a log, a backup or a report."""

import json
import logging
import random
from pathlib import Path

import pytest

from companion.common.logs import log_path, logging_on
from companion.common.passwords import without_password, without_passwords
from companion.store import Store
from tests.support.clubs import store_match

LOGINS = [
    "rtsp://admin:{}@{}/live",
    "http://a.b:{}@{}:81",
    "http://me:{}@{}/v?x=1",
    "rtsp://me:{}@{}/?to=a@b",
]
SETTINGS = ["http://{1}/v.cgi?user=a&pwd={0}", "rtsp://{1}:554/user=a&password={0}&channel=1"]


@pytest.mark.parametrize("form", LOGINS + SETTINGS)
def test_no_part_of_any_password_is_shown(form):
    chance, secret = random.Random(1), ("QQ", "77")
    signs = [*"??@/=:#%;'", "?ch=", "?x="] + [" ", "&"] * (form in LOGINS)
    for _ in range(400):
        parts = [chance.choice(each) for _ in range(chance.randint(1, 3)) for each in (signs, secret)]
        password = chance.choice(("", *secret)) + "".join(parts)
        address = form.format(password, chance.choice(["127.0.0.1", "cam.local", "cam"]))
        shown = without_password(address) + without_passwords(f"Lost {address!r}: it is off")
        assert not any(each in shown for each in secret), address


def test_a_report_names_no_file_from_outside_the_data_folder(bakuref, home, tmp_path):
    paths = [
        tmp_path / "Private holiday" / "list.json",
        Path.home() / "Private, Mia's" / "a b.json",
        "../Private/Private",
        "my Private games.json",
        r"D:\Private films\one.json",
    ]
    for path in paths:
        bakuref("score", path)
        with logging_on():
            logging.getLogger("vision").info("No luck", exc_info=FileNotFoundError(2, "Gone", str(path)))
    kept = [f"{home / 'rigs' / 'table.json'}: it is damaged", "Card 18/48 on http://10.0.0.2/video is away"]
    with logging_on():
        for line in kept:
            logging.getLogger("vision").info(line)
    with Store.open() as store:
        store_match(store, "Mia", "Leo")
    assert bakuref("report", 1, "--out", tmp_path / "report.json")[0] == 0
    log = "\n".join(json.loads((tmp_path / "report.json").read_text())["log"])
    assert ("Private" in log_path().read_text(), "Private" in log, str(tmp_path) in log) == (
        True,
        False,
        False,
    )
    assert all(each.replace(str(home), "<data>") in log for each in kept)
