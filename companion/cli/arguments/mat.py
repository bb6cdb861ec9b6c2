"""The mat."""

from companion.cli.arguments.common import Commands


def add(commands: Commands) -> None:
    pass
