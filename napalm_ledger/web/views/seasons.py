"""Seasons: their standings and awards, and naming them."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from napalm_ledger.books.actions import seasons
from napalm_ledger.books.models import Night, Season
from napalm_ledger.books.statistics.awards import season_awards
from napalm_ledger.books.statistics.league import League, all_leagues

from ..forms.fields import refusals_as_form_errors
from ..forms.seasons import SeasonForm
from ..http import Request, page_with_form, read_idempotency_key


@require_safe
def season(request: Request, key: str | None = None) -> HttpResponse:
    """Show the season with this key, or else that of the latest night."""
    leagues = all_leagues()
    league = _league_or_404(leagues, key) if key else _default_league(leagues)
    context: dict[str, object] = {
        "league": league,
        "leagues": leagues,
        "today": Night.objects.today(),
    }
    if league and league.nights:
        scope = league.scope
        context["awards"] = [award for award in season_awards(scope) if award.winners]
        context["period"] = f"?first={scope.first}&last={scope.last}&unit={scope.unit}"
    return render(request, "seasons/season.html", context)


@page_with_form
def edit(request: Request, season_id: UUID | None = None) -> HttpResponse:
    """Add a season, or change or remove the one with this id."""
    stored = Season.objects.filter(uuid=season_id).first() if season_id else None
    if season_id and (not stored or "remove" in request.POST):
        if stored:
            seasons.delete_season(season_id)
        messages.success(request, "The season is removed. Its nights count towards their year.")
        return redirect("seasons")
    form = SeasonForm(request.POST or None, instance=stored)
    if form.is_valid():
        with refusals_as_form_errors(form, None):
            if stored:
                seasons.save_season(form.instance)
            else:
                seasons.add_season(form.instance, read_idempotency_key(request))
            return redirect("season", form.instance.uuid)
    return render(request, "seasons/edit.html", {"form": form, "is_new": not stored})


def _league_or_404(leagues: list[League], season_key: str) -> League:
    for league in leagues:
        if league.season.key == season_key:
            return league
    raise Http404


def _default_league(leagues: list[League]) -> League | None:
    """Return the latest league that has a night in it, or else the latest of all."""
    for league in leagues:
        if league.nights:
            return league
    return leagues[0] if leagues else None
