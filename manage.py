#!/usr/bin/env python
"""The `napalm-ledger` commands, and Django's own beside them, for work in a checkout."""

from napalm_ledger.cli import main

if __name__ == "__main__":
    main(with_django_commands=True)
