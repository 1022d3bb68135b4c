"""The words that sheets use for their columns and their totals."""

import re

ROLES = {
    "date": "Date",
    "player": "Player",
    "net": "Net result",
    "buy_in": "Buy-in",
    "rebuys": "Rebuys",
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
    "rebuys": "rebuy rebuys addon addons topup topups reload reloads nachkauf",
    "cash_out": "cashout cashedout buyout out payout auszahlung",
    "currency": "currency währung devise moneda",
    "title": "title",
    "night": "night nightid game session",
}
_ROLE_OF = {word: role for role, words in _WORDS.items() for word in words.split()}
_TOTAL = re.compile(r"\b((sub)?totals?|summe|gesamt|checksum|ytd|overall)\b", re.I)
_SUMS = "sum average avg check checks diff difference error off discrepancy missing unaccounted"
_ASIDES = (
    "notes note comment comments remarks location venue place where week no nr id rank index "
    "nights games sessions unnamed notiz ort stakes stake blinds winner loser hours"
)
# A player may go by one of these, so the sheet's arithmetic decides.
_DOUBTFUL = re.compile(r"\b(sum|average|avg|mean|check|count|best|worst|host)\b", re.I)


def role(heading: str) -> str:
    return _ROLE_OF.get(_squeezed(heading), "skip")


def is_total(text: str) -> bool:
    """The heading of each player's sum over the whole sheet."""
    return _squeezed(text) in ("total", "totals", "grandtotal", "sum", "summe", "gesamt", "overall")


def is_summary(text: str) -> bool:
    return bool(_TOTAL.search(text)) or _squeezed(text) in _SUMS.split()


def is_no_player(heading: str) -> bool:
    """Whether a heading, where players' names are expected, is plainly something else."""
    aside = heading in ("", "#") or _squeezed(heading) in _ASIDES.split()
    return aside or is_summary(heading) or role(heading) != "skip"


def is_doubtful(heading: str) -> bool:
    return bool(_DOUBTFUL.search(heading))


def _squeezed(heading: str) -> str:
    """`Buy-in ($)` is `buyin`."""
    return re.sub(r"\(.*\)|\[.*\]|[\W\d_]", "", heading[:100].casefold())
