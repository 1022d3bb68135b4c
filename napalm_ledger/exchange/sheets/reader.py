"""From a sheet to results-only nights."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from uuid import UUID, uuid5

from napalm_ledger.books.models import Night
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.names import clean_name, name_key
from napalm_ledger.engine.refusal import Refusal

from .. import sizes
from . import formulas
from .amounts import Amounts
from .answers import Answers
from .dates import read_dates
from .grid import Cell, read_rows
from .layouts import Found, Layout, find_layout

# A night's id comes from its results, so that it is known again after a player is renamed.
_NAMESPACE = UUID("6f1c7c0e-5d0b-4b5e-9a55-3f6b1f0a7c21")


@dataclass
class SheetNight:
    night: Night
    amounts: dict[str, int]
    has_own_id: bool


@dataclass
class Sheet:
    layout: Layout
    nights: list[SheetNight]


def layout_of(content: bytes, answers: Answers) -> Layout:
    return find_layout(read_rows(content), answers.columns)


def read(layout: Layout, answers: Answers, usual_currency: str = "USD") -> Sheet:
    if not layout.found:
        raise Refusal(f"No results were found below row {layout.header.number}.")
    dates = read_dates({str(found.date): found.date.text for found in layout.found}, answers.dates)
    amounts = Amounts(layout, answers, usual_currency)
    grouped: dict[tuple[date, str, str], list[Found]] = {}
    for found in layout.found:
        key = (dates[str(found.date)], amounts.currency_of(found.others), found.night)
        grouped.setdefault(key, []).append(found)
    sizes.require_count(len(grouped), limits.NIGHTS_PER_FILE, "The sheet", "nights")

    spellings: dict[str, str] = {}
    twins: Counter[str] = Counter()
    nights = []
    for (day, currency, label), results in grouped.items():
        nets = _nets(day, currency, results, amounts, spellings)
        gist = f"{day} {currency} {sorted((name_key(name), net) for name, net in nets.items())}"
        twins[gist] += 1
        own_id = _own_id(label)
        night = Night(date=day, currency=currency, chip_value=0, title=_title(results[0]))
        night.uuid = own_id or uuid5(_NAMESPACE, f"{gist} {twins[gist]}")
        nights.append(SheetNight(night, nets, own_id is not None))
    return Sheet(layout, sorted(nights, key=lambda found: found.night.date))


def _nets(
    day: date, currency: str, results: list[Found], amounts: Amounts, spellings: dict[str, str]
) -> dict[str, int]:
    nets: dict[str, int] = {}
    for found in results:
        name = _name(found.player)
        name = spellings.setdefault(name_key(name), name)
        if name in nets:
            raise Refusal(f"{found.player}: {name} is there twice for the night of {day}.")
        nets[name] = amounts.net(found.others, currency)
    where = f"{results[0].date}: the night of {day} (“{results[0].date.text}”)"
    if len(nets) > limits.PLAYERS_PER_NIGHT:
        raise Refusal(f"{where} has more than {limits.PLAYERS_PER_NIGHT} players.")
    if total := sum(nets.values()):
        raise Refusal(f"{where} sums to {money.plain(total, currency)}, not to zero.")
    return nets


def _name(cell: Cell) -> str:
    try:
        return clean_name(formulas.unguarded(cell.text))
    except Refusal as refusal:
        raise Refusal(f"{cell} should name a player. {refusal}") from None


def _title(found: Found) -> str:
    cell = found.others.get("title")
    title = formulas.unguarded(cell.text) if cell else ""
    if len(title) > limits.TITLE_LENGTH:
        raise Refusal(f"{cell}: a title can have at most {limits.TITLE_LENGTH} characters.")
    return title


def _own_id(label: str) -> UUID | None:
    with suppress(ValueError):
        return UUID(label)
    return None
