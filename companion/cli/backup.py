"""`bakuref backup` and `bakuref restore`."""

from argparse import Namespace

from companion.backup import back_up, restore
from companion.cli.output import ending_in, show, warn
from companion.store import Store


def run(options: Namespace) -> None:
    if options.task == "backup":
        ending_in(options.file, ".zip")
        with Store.open_to_read() as store:
            back_up(store, options.file)
        show(options.json, {"backup": str(options.file)}, [f"Wrote {options.file}."])
        return
    done = restore(options.file)
    if done.damaged:
        warn([f"the stored data was damaged, and is kept as {done.damaged}"])
    said = f"Restored. What was stored until now is in {done.before}."
    show(options.json, {"before": str(done.before)}, [said])
