"""What the caller says, and when. It uses no clock and no loudspeaker."""
