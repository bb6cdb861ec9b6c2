"""Finding and opening serial ports, and saying what to do when that fails."""

import errno
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from companion.common.errors import InputError
from companion.common.messages import translatable, words_of
from firmware_bridge.protocol import BAUD

if TYPE_CHECKING:
    from serial import Serial

AUTO = "auto"
# Such a name must not be looked up as a file, which on Windows opens the device.
WINDOWS_PORT = re.compile(r"(?:\\\\\.\\)?(COM\d+)", re.IGNORECASE)
_READ_S = 0.02
_log = logging.getLogger(__name__)
# Arduino (two), WCH, FTDI, Silicon Labs, Raspberry Pi, Adafruit, Espressif and Teensy.
_BOARD_MAKERS = {0x2341, 0x2A03, 0x1A86, 0x0403, 0x10C4, 0x2E8A, 0x239A, 0x303A, 0x16C0}


class MatError(InputError):
    """A mat that cannot be used."""


@dataclass(frozen=True)
class Port:
    device: str
    description: str
    usb: tuple[int, int | None, str | None] | None  # Maker, product and serial number.

    @property
    def is_board(self) -> bool:
        """Opening a port can upset what is on it, so no other kind is tried unasked."""
        return self.usb is not None and self.usb[0] in _BOARD_MAKERS

    def is_named(self, name: str) -> bool:
        """Windows ignores letter case, Linux has links such as /dev/serial/by-id, and macOS two names."""
        if com := WINDOWS_PORT.fullmatch(name):
            return self.device.upper() == com[1].upper()
        return Path(self.device) == Path(name.replace("/dev/tty.", "/dev/cu.")).resolve()


def list_ports() -> list[Port]:
    try:
        from serial.tools.list_ports import comports

        found = comports()
    except (AttributeError, ImportError, OSError, TypeError, ValueError) as error:
        # pyserial cannot list on Android or Wine, and on Linux trips over a device that is being unplugged.
        _log.debug("The ports cannot be listed: %s", error)
        return []
    return [
        Port(each.device, each.description, (each.vid, each.pid, each.serial_number) if each.vid else None)
        for each in sorted(found)
    ]


def unopened(name: str) -> "Serial":
    """The port or pyserial URL. Making it touches no device."""
    try:
        import serial  # Only now: it needs termios, which an Android build may leave out.

        if name.lower().startswith(("socket://", "rfc2217://")) and not urlsplit(name).port:
            raise ValueError(translatable("it needs a host and a number, as in socket://192.168.1.9:3333"))
        # A short timeout, and not `in_waiting`, which a socket:// port gives as only 0 or 1.
        return serial.serial_for_url(name, BAUD, timeout=_READ_S, exclusive=True, do_not_open=True)
    except (ImportError, OSError, ValueError, re.error) as error:
        raise MatError(
            translatable("{name}: not a port or a pyserial URL: {cause}", name=name, cause=words_of(error))
        ) from None


def advice_for(name: str, error: Exception) -> str:
    """The fix for a port that would not open."""
    number, said = getattr(error, "errno", None), str(error)
    # On Windows pyserial gives only words: a PermissionError for a port in use, and for a failing driver.
    if said.endswith(", 31)"):
        return translatable(
            "{name} does not respond; plug it in again, or install another driver for its USB chip", name=name
        )
    if number in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in said:
        return translatable(
            "{name} is in use; close the Arduino IDE's serial monitor, or another Bakuref", name=name
        )
    if number in (errno.EACCES, errno.EPERM):
        return translatable(
            "{name} may not be opened by you; run `sudo usermod -aG dialout $USER` (the group is "
            "uucp on Arch), then log out and in",
            name=name,
        )
    if number in (errno.ENOENT, errno.ENXIO, errno.ENODEV) or "FileNotFoundError(" in said:
        return translatable(
            "{name} is not there; plug the mat in, or find its port with `bakuref mat list`", name=name
        )
    return translatable("{name} cannot be used as a serial port: {said}", name=name, said=said)
