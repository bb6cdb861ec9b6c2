"""Printed patterns: making one, finding one, and a rig or a lens from it."""
