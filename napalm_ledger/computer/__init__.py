"""The host's computer: its port, its addresses, its desktop icon, and keeping it awake."""
