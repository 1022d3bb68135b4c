"""From the books to what a template shows. Nothing here writes, and no rule lives here."""
