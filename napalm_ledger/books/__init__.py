"""Players, nights, the journal, totals and debts. The only code that writes the books."""
