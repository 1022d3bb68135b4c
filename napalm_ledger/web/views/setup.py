from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from napalm_ledger.books.actions import nights
from napalm_ledger.books.journal import book, carried_pots
from napalm_ledger.books.models import Night, Player
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.play import stake_by_hand
from napalm_ledger.engine.rules import MOST_SEATS, RULE_NAMES

from ..forms.fields import known_spelling
from ..forms.setup import SetUpForm
from ..http import Request, key_of, next_page, night_or_404, page_with_form, reporting

HANDS_SHOWN = (1, 5, 10)


@page_with_form
def new_night(request: Request) -> HttpResponse:
    last, carried = book.last_played_book(), carried_pots.pot_on_offer()
    form = SetUpForm(request.POST or None, last=last, carried=carried)
    if form.is_bound and request.htmx:
        return render(request, "setup/new_night.html#forecast", _forecast(form))
    if form.is_valid():
        night = nights.start_night(form.night(key_of(request)), form.entries)
        return redirect("table", night.uuid)
    context = {
        "form": form,
        "regulars": Player.objects.filter(archived=False),
        "open_night": Night.objects.open().newest_first().first(),
        "most_seats": MOST_SEATS,
        "longest_name": limits.NAME_LENGTH,
        "carried": carried,
    }
    return render(request, "setup/new_night.html", context)


@require_POST
def give_up_pot(request: Request, night_id: UUID, number: int) -> HttpResponse:
    with reporting(request, "That pot is given up. Its antes went back when it was carried."):
        nights.give_up_pot(night_or_404(night_id), number)
    return redirect(next_page(request, reverse("new-night")))


def _forecast(form: SetUpForm) -> dict[str, object]:
    """What a losing yes will cost, and who is missing from a carried game."""
    form.is_valid()
    cleaned = form.cleaned_data
    seated = [known_spelling(name) for name in form["players"].value()[:MOST_SEATS]]
    resumed = form.carried if cleaned.get("resume") else {}
    missing = [name for name in resumed if name not in seated]
    antes = [part.antes for name, part in resumed.items() if name in seated]
    if not all(rule in cleaned for rule in RULE_NAMES):
        return {"missing": missing}
    players, value = max(len(seated), form.rules.fewest_to_start), cleaned.get("chip_value")
    stakes = {hand: stake_by_hand(form.rules, players, hand, antes) for hand in HANDS_SHOWN}
    return {
        "missing": missing,
        "players": players,
        "stakes": [
            (hand, stake, money.format_money(stake * value, cleaned["currency"]) if value else "")
            for hand, stake in stakes.items()
        ],
    }
