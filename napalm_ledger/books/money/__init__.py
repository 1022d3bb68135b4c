"""Who owes whom, and how a change would alter that. Nothing here writes."""
