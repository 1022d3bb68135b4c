"""Keeps the books of Napalm. The commands, pages and files are public; these modules are not."""
