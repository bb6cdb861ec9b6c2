"""Past matches and standings."""
