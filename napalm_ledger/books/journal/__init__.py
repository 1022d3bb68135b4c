"""Reading a night, and working out what a change would make of it. Nothing here writes."""
