"""The pages that are served to a phone or a TV."""

from companion.cli.arguments.common import Commands, add_rig, command


def add(commands: Commands) -> None:
    phone = command(
        commands, "phone", "show a code that makes a phone the camera, and help aim it", json=False
    )
    add_rig(phone)
    board = command(commands, "scoreboard", "serve the club night's standings, until Ctrl-C", json=False)
    for each in (phone, board):
        each.add_argument("--new-code", action="store_true", help="shut out whoever has the old address")
