"""The words that sheets use for their columns and their totals."""

import re

ROLES = {
    "date": "Date",
    "player": "Player",
    "net": "Net result",
    "buy_in": "Buy-in",
    "cash_out": "Cash-out",
    "currency": "Currency",
    "title": "Night's title",
    "night": "Night's id or number",
    "skip": "Skip",
}
_WORDS = {
    "date": "date day when gamedate nightdate sessiondate played datum fecha data",
    "player": "player players name names playername who nickname spieler joueur nom jugador nombre",
    "net": "net pl pnl profit profitloss result results netresult netprofit winloss wonlost "
    "winnings amount balance gewinn ergebnis gain résultat resultado",
    "buy_in": "buyin buyins totalbuyin bought in einsatz",
    "cash_out": "cashout cashedout buyout out payout auszahlung",
    "currency": "currency währung devise moneda",
    "title": "title",
    "night": "night nightid game session",
}
_ROLE_OF = {word: role for role, words in _WORDS.items() for word in words.split()}
_SUMMARY = re.compile(
    r"\b((sub)?totals?|sum|summe|gesamt|average|avg|mean|check|checksum|ytd|overall)\b", re.I
)
_ASIDES = (
    "notes note comment comments remarks location venue place host week no nr id rank index "
    "nights games sessions count best worst unnamed notiz ort"
)


def role(heading: str) -> str:
    return _ROLE_OF.get(_squeezed(heading), "skip")


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.search(text))


def is_no_player(heading: str) -> bool:
    """Whether a heading, where players' names are expected, is plainly something else."""
    aside = heading == "#" or _squeezed(heading) in _ASIDES.split()
    return aside or is_summary(heading) or role(heading) != "skip"


def _squeezed(heading: str) -> str:
    """`Buy-in ($)` is `buyin`."""
    return re.sub(r"\(.*\)|\[.*\]|[\W\d_]", "", heading[:100].casefold())
