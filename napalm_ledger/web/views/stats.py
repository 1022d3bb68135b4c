"""Figures across nights: for the group, and for one player."""

from collections.abc import Sequence
from uuid import UUID

from django.core.paginator import Paginator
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
from ..presenters.player import describe_rank_and_form, describe_style

NIGHTS_A_PAGE = 10
SCOPE_PARAMETERS = ("year", "first", "last", "unit")


@require_safe
def leaderboard(request: Request) -> HttpResponse:
    form = ScopeForm(request.GET)
    scope = form.scope
    sort_by = request.GET["sort"] if request.GET.get("sort") in SORT_SCORES else "net"
    all_standings = standings(scope, sort_by)
    players = [standing.player for standing in all_standings]
    context = {
        **_scope_context(request, form),
        "sort": sort_by,
        "columns": [(column, column.replace("_", " ").capitalize()) for column in SORT_SCORES],
        "standings": all_standings,
        "chart": _running_net_chart(scope, running_nets(scope), players),
        "records": records.all_records(scope),
    }
    return render(request, "stats/stats.html", context)


@require_safe
def player(request: Request, player_id: UUID) -> HttpResponse:
    player = get_object_or_404(Player, uuid=player_id)
    form = ScopeForm(request.GET, player=player)
    scope = form.scope

    all_standings = standings(scope)
    standing = next((standing for standing in all_standings if standing.player == player), None)
    running = running_nets(scope, player)
    running_net = running.nets.get(player.pk, [])
    stage_habits = habits.stage_habits(scope, player)
    rivals = habits.rivals(scope, player)

    played_night_ids = Result.objects.filter(scope.in_dates, player=player).values("night")
    nights = Night.objects.filter(pk__in=played_night_ids).newest_first()
    page = Paginator(nights, NIGHTS_A_PAGE).get_page(request.GET.get("page"))

    context = {
        **_scope_context(request, form),
        "player": player,
        "standing": standing,
        "rank_and_form": (
            describe_rank_and_form(standing, all_standings, running_net) if standing else ""
        ),
        "style": describe_style(stage_habits, habits.group_yes_rate(scope)),
        "page": page,
        "rows": night_rows(page, featuring=player),
        "chart": _running_net_chart(scope, running, [player]),
        "records": records.best_and_worst_nights(scope, player),
        "streaks": habits.streaks(running_net),
        "habits": stage_habits,
        "rivals": rivals,
        "nemesis": habits.nemesis(rivals),
        "best_customer": habits.best_customer(rivals),
    }
    return render(request, "stats/player.html", context)


def _scope_context(request: Request, form: ScopeForm) -> dict[str, object]:
    """Return what both pages need to show their scope, and to keep it in their links."""
    parameters = {name: request.GET[name] for name in SCOPE_PARAMETERS if name in request.GET}
    return {
        "scope": form.scope,
        "form": form,
        "period": f"?{urlencode(parameters)}" if parameters else "",
        "units": form.units,
        "years": years_played(),
        "fewest": rates.FEWEST_TRIES_TO_RANK,
        "fewest_nights": rates.FEWEST_NIGHTS_TO_RANK,
    }


def _running_net_chart(
    scope: Scope, running: RunningNets, players: Sequence[Player]
) -> charts.LineChart | None:
    nets = {player: running.nets[player.pk] for player in players if player.pk in running.nets}
    ticks = [charts.Tick("Start")]
    ticks += [charts.Tick(f"{day.day} {day:%b %Y}") for day in running.dates]
    return charts.line_chart(ticks, nets, scope.format_amount)
