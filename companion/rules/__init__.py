"""The rules engine: a state and a move give a new state. It has no I/O and no clock."""
