"""Moving whole ledgers in and out of the database."""
