"""`bakuref phone`."""

from argparse import Namespace

from calibration import profiles
from companion.cli.serving import invite_phone


def run(options: Namespace) -> None:
    invite_phone(profiles.load(options.rig), new_token=options.new_code, aim_again=True).close()
    print("The phone is in its place. Leave its page open, and give any command the SOURCE phone.")
