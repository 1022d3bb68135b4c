"""Forms turn what was typed into entries and details. The engine judges the entries."""
