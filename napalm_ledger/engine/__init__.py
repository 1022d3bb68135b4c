"""The rules of Napalm in plain Python, with no Django, clock or I/O."""
