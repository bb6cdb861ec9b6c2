"""The collection as a spreadsheet, and backups of everything."""

from functools import partial
from pathlib import Path

from companion.backup import back_up, restore
from companion.collection import Collection
from companion.collection.exchange import Imported, export_csv, import_sheet
from companion.common.messages import Words, joined, say, sentence
from companion.history.statistics import By
from companion.ui.files import choose_file, save_file
from companion.ui.history.statistics import open_statistics
from companion.ui.kit import Busy, Confirm, Menu, Notice, Shell
from companion.ui.kit.wording import brief

_MOST_LINES = 7


def offer_files(app: Shell) -> None:
    def tell(title: Words, text: Words, height: int = 330) -> None:
        app.page.refresh()
        notice = Notice(app, title, text)
        notice.wanted = (720, height)
        app.show(notice)

    def imported(path: Path, done: Imported) -> None:
        warnings = [each.removeprefix(str(path)).lstrip(":, ") for each in done.warnings]
        lines = [brief(each, 110) for each in (*done.lines[1:], *map(sentence, warnings))]
        more = [say("and {count} more", count=len(lines) - _MOST_LINES)] * (len(lines) > _MOST_LINES)
        tell(
            say("Imported"),
            joined([done.lines[0], *lines[:_MOST_LINES], *more], "\n"),
            560 if lines[3:] else 380,
        )

    def take_in(path: Path) -> None:
        app.in_background(
            partial(import_sheet, collection, path), partial(imported, path), Busy(app, say("Importing..."))
        )

    def put_back(path: Path) -> None:
        def go() -> None:
            app.in_background(
                partial(restore, path, app.store),
                lambda done: tell(
                    say("Restored"), say("What was here before is kept in {before}", before=done.before)
                ),
                Busy(app, say("Restoring...")),
            )

        text = say(
            "{path} takes the place of all your games, pieces and camera settings. What is here "
            "now is backed up first.",
            path=path.name,
        )
        app.show(Confirm(app, say("Restore this backup?"), text, say("Restore"), go))

    collection = Collection(app.store)
    entries = [
        (
            say("Export a spreadsheet"),
            partial(save_file, app, "collection.csv", partial(export_csv, collection)),
        ),
        (
            say("Import a spreadsheet"),
            partial(choose_file, app, say("Which spreadsheet?"), (".xlsx", ".csv", ".tsv"), take_in),
        ),
        (say("How much of each set"), partial(open_statistics, app, tab=By.SET)),
        (
            say("Back up everything"),
            partial(save_file, app, "bakuref-backup.zip", partial(back_up, app.store)),
        ),
        (say("Restore a backup"), partial(choose_file, app, say("Which backup?"), (".zip",), put_back)),
    ]
    app.show(Menu(app, say("Files"), entries))
