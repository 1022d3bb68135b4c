"""The whole ledger as JSON. docs/files.md describes the format."""

FORMAT = "napalm-ledger/1"
