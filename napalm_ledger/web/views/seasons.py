"""Seasons: their standings and awards, and naming them."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from napalm_ledger.books.actions import seasons
from napalm_ledger.books.models import Night, Season
from napalm_ledger.books.statistics.awards import awards
from napalm_ledger.books.statistics.league import all_leagues

from ..forms.fields import refusals_beside
from ..forms.seasons import SeasonForm
from ..http import Request, key_of, page_with_form


@require_safe
def season(request: Request, key: str | None = None) -> HttpResponse:
    """Without a key: that of the latest night."""
    leagues = all_leagues()
    wanted = [one for one in leagues if (one.season.key == key if key else one.nights)]
    if key and not wanted:
        raise Http404
    league = next(iter(wanted or leagues), None)
    context: dict[str, Any] = {"league": league, "leagues": leagues, "today": Night.objects.today()}
    if league and league.nights:
        scope = league.scope
        context["awards"] = [award for award in awards(scope) if award.winners]
        context["period"] = f"?first={scope.first}&last={scope.last}&unit={scope.unit}"
    return render(request, "seasons/season.html", context)


@page_with_form
def edit(request: Request, season_id: UUID | None = None) -> HttpResponse:
    stored = Season.objects.filter(uuid=season_id).first() if season_id else None
    if season_id and (not stored or "remove" in request.POST):
        if stored:
            seasons.delete_season(season_id)
        messages.success(request, "The season is removed. Its nights count towards their year.")
        return redirect("seasons")
    form = SeasonForm(request.POST or None, instance=stored)
    if form.is_valid():
        with refusals_beside(form, None):
            form.instance.uuid = season_id or key_of(request)  # Sent twice, it adds one season.
            seasons.save_season(form.instance)
            return redirect("season", form.instance.uuid)
    return render(request, "seasons/edit.html", {"form": form, "is_new": not stored})
