"""The pages that are served to a tablet, a phone or a TV."""

from companion.cli.arguments.common import Commands, add_mat, add_rig, add_scoreboard, command, whole_number
from companion.club.night import MOST_TABLES


def add(commands: Commands) -> None:
    phone = command(
        commands, "phone", "show a code that makes a phone the camera, and help aim it", json=False
    )
    add_rig(phone)
    board = command(commands, "scoreboard", "serve the club night's standings, until Ctrl-C", json=False)
    serve = command(commands, "serve", "play from browsers on the Wi-Fi, with no display here", json=False)
    serve.add_argument(
        "sources", nargs="*", metavar="SOURCE", help="each table's camera in turn: a number or a URL"
    )
    serve.add_argument(
        "--tables", type=whole_number(1, MOST_TABLES), metavar="N", help="by default, as last time"
    )
    add_rig(serve)
    add_mat(serve)
    add_scoreboard(serve)
    for each in (phone, board, serve):
        each.add_argument("--new-code", action="store_true", help="shut out whoever has the old address")
