"""What the camera sees."""

from companion.cli.arguments.common import SOURCE, Commands, add_rig, command


def add(commands: Commands) -> None:
    watch = command(commands, "watch", "print what happens on the table")
    watch.add_argument("source", metavar="SOURCE", help=SOURCE)
    add_rig(watch)
