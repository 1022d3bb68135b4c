from django.http import HttpResponse
from django.shortcuts import redirect, render

from napalm_ledger.books.journal import nights
from napalm_ledger.books.models import Night, Player
from napalm_ledger.engine import money
from napalm_ledger.engine.play import stake_by_hand
from napalm_ledger.engine.rules import FEWEST_TO_PLAY, FEWEST_TO_START, MOST_SEATS, RULE_NAMES

from ..forms.fields import known_spelling
from ..forms.setup import SetUpForm
from ..http import Request, key_of, page_with_form

HANDS_SHOWN = (1, 5, 10)


@page_with_form
def new_night(request: Request) -> HttpResponse:
    last = nights.last_played()
    carried = nights.carried_game(last.steps) if last else None
    form = SetUpForm(request.POST or None, last=last, carried=carried)
    if form.is_bound and request.htmx:
        return render(request, "setup/new_night.html#forecast", _forecast(form))
    if form.is_valid():
        night = nights.start(form.night(key_of(request)), form.entries)
        return redirect("table", night.uuid)
    context = {
        "form": form,
        "regulars": Player.objects.filter(archived=False),
        "open_night": Night.objects.open().newest_first().first(),
        "last": last,
        "carried": carried,
    }
    return render(request, "setup/new_night.html", context)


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
    fewest = FEWEST_TO_PLAY if cleaned["short_handed"] else FEWEST_TO_START
    players, value = max(len(seated), fewest), cleaned.get("chip_value")
    stakes = {hand: stake_by_hand(form.rules, players, hand, antes) for hand in HANDS_SHOWN}
    return {
        "missing": missing,
        "players": players,
        "stakes": [
            (hand, stake, money.formatted(stake * value, cleaned["currency"]) if value else "")
            for hand, stake in stakes.items()
        ],
    }
