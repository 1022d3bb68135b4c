from .debts import Debt, Payment
from .imports import Import
from .journal import Attendance, Change, JournalLine, Night, NightDetails, UsedKey
from .players import Player
from .seasons import Season
from .totals import Highlight, Matchup, Result, StageResult

__all__ = [
    "Attendance",
    "Change",
    "Debt",
    "Highlight",
    "Import",
    "JournalLine",
    "Matchup",
    "Night",
    "NightDetails",
    "Payment",
    "Player",
    "Result",
    "Season",
    "StageResult",
    "UsedKey",
]
