"""Past results in and out as CSV. docs/spreadsheets.md lists what is read."""
