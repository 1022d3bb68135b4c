"""How many decimals each currency has. Stored amounts depend on this, so it must never change.

These are the figures of Babel 2.19, whose own differ from one version to the next.
"""

_WITHOUT_DECIMALS = (
    "ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF "
    "MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD"
)
_DIGITS_IF_NOT_TWO = {
    **dict.fromkeys(_WITHOUT_DECIMALS.split(), 0),
    **dict.fromkeys("BHD JOD KWD LYD OMR TND".split(), 3),
    **dict.fromkeys("CLF UYW".split(), 4),
}


def digits(currency: str) -> int:
    """The number of decimal places in a currency's amounts.

    >>> digits("USD"), digits("JPY")
    (2, 0)
    """
    return _DIGITS_IF_NOT_TWO.get(currency, 2)
