"""Drawing a presenter's controls and sheets, and sending it their commands."""
