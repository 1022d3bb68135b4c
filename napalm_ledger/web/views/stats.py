"""Figures across nights: for the group, and for one player."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from napalm_ledger.books.models import Night, Player, Result
from napalm_ledger.books.statistics import habits, rates, records
from napalm_ledger.books.statistics.leaderboard import SORT_SCORES, standings
from napalm_ledger.books.statistics.running_nets import RunningNets, running_nets
from napalm_ledger.books.statistics.scope import Scope, years_played

from ..forms.filters import ScopeForm
from ..http import Request
from ..presenters import charts
from ..presenters.history import night_rows
from ..presenters.player import rank_and_form, style

NIGHTS_A_PAGE = 10


@require_safe
def leaderboard(request: Request) -> HttpResponse:
    scope, context = _scope(request, Q())
    by = request.GET["sort"] if request.GET.get("sort") in SORT_SCORES else "net"
    table = standings(scope, by)
    context |= {
        "sort": by,
        "columns": [(key, key.replace("_", " ").capitalize()) for key in SORT_SCORES],
        "standings": table,
        "chart": _chart(scope, running_nets(scope), [standing.player for standing in table]),
        "records": records.all_records(scope),
    }
    return render(request, "stats/stats.html", context)


@require_safe
def player(request: Request, player_id: UUID) -> HttpResponse:
    who = get_object_or_404(Player, uuid=player_id)
    scope, context = _scope(request, Q(player=who))
    running, rivals = running_nets(scope, who), habits.rivals(scope, who)
    table, own = standings(scope), running.nets.get(who.pk, [])
    standing = next((standing for standing in table if standing.player == who), None)
    by_stage = habits.stage_habits(scope, who)
    played = Result.objects.filter(scope.in_dates, player=who).values("night")
    nights = Night.objects.filter(pk__in=played).newest_first()
    page = Paginator(nights, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context |= {
        "player": who,
        "standing": standing,
        "rank_and_form": standing and rank_and_form(standing, table, own),
        "style": style(by_stage, habits.group_yes_rate(scope)),
        "page": page,
        "rows": night_rows(page, who),
        "chart": _chart(scope, running, [who]),
        "records": records.best_and_worst_nights(scope, who),
        "streaks": habits.streaks(own),
        "habits": by_stage,
        "rivals": rivals,
        "nemesis": habits.nemesis(rivals),
        "best_customer": habits.best_customer(rivals),
    }
    return render(request, "stats/player.html", context)


def _scope(request: Request, whose: Q) -> tuple[Scope, dict[str, Any]]:
    form = ScopeForm(request.GET)
    scope, counted_in = form.scope(whose)
    kept = {
        key: request.GET[key] for key in ("year", "first", "last", "unit") if key in request.GET
    }
    return scope, {
        "scope": scope,
        "form": form,
        "period": f"?{urlencode(kept)}" if kept else "",
        "units": counted_in,
        "years": years_played(),
        "fewest": rates.FEWEST_TRIES_TO_RANK,
        "fewest_nights": rates.FEWEST_NIGHTS_TO_RANK,
    }


def _chart(scope: Scope, running: RunningNets, players: list[Player]) -> charts.LineChart | None:
    nets = {player: running.nets[player.pk] for player in players if player.pk in running.nets}
    days = [charts.Moment(f"{day.day} {day:%b %Y}") for day in running.dates]
    return charts.lines([charts.Moment("Start"), *days], nets, scope.format_amount)
