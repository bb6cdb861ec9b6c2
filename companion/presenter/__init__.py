"""What may be seen and done, for any screen. It has no toolkit, and words nothing: see docs/design.md."""
