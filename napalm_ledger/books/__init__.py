"""Players, nights, the journal, totals and debts: reading them, and the actions that write."""
