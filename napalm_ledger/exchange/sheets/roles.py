"""What a row or a column is taken for, and the ways that a sheet can be laid out.

The values are what `--columns` and the import page's form send, so they cannot change.
"""

from django.db.models import TextChoices


class Role(TextChoices):
    DATE = "date", "Date"
    PLAYER = "player", "Player"
    NET = "net", "Net result"
    BUY_IN = "buy_in", "Buy-in"
    REBUYS = "rebuys", "Rebuys"
    CASH_OUT = "cash_out", "Cash-out"
    CURRENCY = "currency", "Currency"
    TITLE = "title", "Night's title"
    # With a row per player, the column that says which night. Otherwise, one night's results.
    NIGHT = "night", "Night's id or number"
    RESULT = "result", "Result"
    HEADINGS = "headings", "Headings"
    SKIP = "skip", "Skip"


# In a sheet with a row per player.
ROW_ROLES = (Role.RESULT, Role.HEADINGS, Role.SKIP)
COLUMN_ROLES = tuple(role for role in Role if role not in (Role.RESULT, Role.HEADINGS))
MONEY_ROLES = (Role.NET, Role.BUY_IN, Role.CASH_OUT)


class LayoutKind(TextChoices):
    """Each label completes the sentence "Read as …"."""

    ROW_PER_PLAYER = "a row per player", "a row per player"
    PLAYERS_ACROSS = "players across", "players across"
    NIGHTS_ACROSS = "nights across", "nights across"
