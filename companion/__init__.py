"""The rules, the referee, the command line and the screens."""
