"""The magnet mat: its firmware, the wire protocol, the serial link and magnet events."""
