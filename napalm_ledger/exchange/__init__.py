"""Files in and out: the ledger file, spreadsheets and backups."""
