"""The collection, and backups of everything."""

from pathlib import Path

from companion.cli.arguments.common import Commands, command, with_tasks

_PIECE = "its id, name or card number"
_FIELDS = "such as name=Dragonoid attribute=pyrus g=450, number=18/48, wanted=yes or my:Shelf=top"


def add(commands: Commands) -> None:
    task = with_tasks(commands, "collection", "keep your Bakugan, cards and decks")
    listing = task("list", "list or search the pieces")
    listing.add_argument("words", nargs="*", metavar="WORD")
    listing.add_argument("--wanted", action="store_true", help="those on the wish list")

    new = task("add", "add a piece")
    new.add_argument("fields", nargs="+", metavar="FIELD=VALUE", help=_FIELDS)
    new.add_argument("--photo", metavar="SOURCE", help="a photo or camera that shows it, to suggest and keep")

    edit = task("edit", "correct a piece")
    edit.add_argument("piece", metavar="PIECE", help=_PIECE)
    edit.add_argument("fields", nargs="+", metavar="FIELD=VALUE", help="with no value, the field is cleared")

    task("remove", "remove a piece and its pictures").add_argument("piece", metavar="PIECE", help=_PIECE)

    scan = task("scan", "read a card from a close photo, and ask whether to keep it")
    scan.add_argument("photo", metavar="SOURCE", help="a photo or a camera")
    scan.add_argument("fields", nargs="*", metavar="FIELD=VALUE", help="to overrule what is read")

    deck = task("deck", "list the decks, show one, or make one of the pieces named")
    deck.add_argument("name", nargs="?", metavar="NAME")
    deck.add_argument("pieces", nargs="*", metavar="PIECE", help=_PIECE)
    change = deck.add_mutually_exclusive_group()
    change.add_argument("--add", action="store_true", help="put the pieces in, beside those that are there")
    change.add_argument(
        "--remove", action="store_true", help="take the pieces out; with none, remove the deck"
    )

    task("import", "add and correct pieces from a .xlsx or CSV file").add_argument(
        "file", type=Path, metavar="SHEET"
    )
    task("export", "write every piece and deck to a CSV file").add_argument("file", type=Path, metavar="CSV")

    for name, about in (
        ("backup", "write matches, collection, rigs and settings to one file"),
        ("restore", "put a backup in place of all that is stored"),
    ):
        added = command(commands, name, about, module="backup")
        added.add_argument("file", type=Path, metavar="ZIP")
        added.set_defaults(task=name)
