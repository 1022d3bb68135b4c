"""Pages, pairing and commands."""
