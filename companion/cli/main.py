"""Arguments, and the one place where errors become exit statuses."""

import argparse
import importlib
import io
import logging
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from calibration.rig import RigError
from companion import __version__
from companion.cli.arguments import app, camera, club, collection, games, mat, rig, web
from companion.cli.arguments.common import add_verbose
from companion.cli.output import complain
from companion.common.errors import InputError
from companion.common.home import RESTORING, data_folder
from companion.common.libraries import configure_libraries
from companion.common.logs import logging_on
from companion.common.passwords import without_passwords

_log = logging.getLogger(__name__)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(without_passwords(message))


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="bakuref", description="A camera referee for the Bakugan table game.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"bakuref {__version__}")
    add_verbose(parser)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for topic in (app, games, camera, rig, collection, club, mat, web):
        topic.add(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    typed = sys.argv[1:] if arguments is None else arguments
    # A corner left of the picture starts with a minus, which argparse would take for a flag.
    options = _parser().parse_args([f" {word}" if re.match(r"-[\d.]+,", word) else word for word in typed])
    configure_libraries()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A name may not fit the console's alphabet.
    with logging_on(verbose="verbose" in options):
        return _run(options)


def _run(options: argparse.Namespace) -> int:
    _log.debug("Bakuref %s runs %s", __version__, options.command)
    try:
        if any(data_folder().glob(f"{RESTORING}*")):
            from companion.store.restoring import finish_restoring

            finish_restoring()
        importlib.import_module(f"companion.cli.{options.command}").run(options)
        sys.stdout.flush()
    except InputError as error:
        named = getattr(options, "rig", None) if isinstance(error, RigError) else None
        _log.debug("Refused", exc_info=True)
        complain(f"{named}: {error}" if named else str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _drop_output()  # The reader has had enough.
        return 141
    except OSError as error:
        _log.info("The system refused", exc_info=True)
        complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
        try:
            sys.stdout.flush()
        except OSError:
            _drop_output()
        return 2
    return 0


def _drop_output() -> None:
    """So that the interpreter's last flush does not complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
