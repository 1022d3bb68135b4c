"""An icon that starts the ledger, for each kind of desktop."""
