"""Keeping the list of players."""

from copy import copy
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from napalm_ledger.books.actions import merging, players
from napalm_ledger.books.models import Player, Result
from napalm_ledger.books.players import least_used_colour
from napalm_ledger.books.statistics.league import latest_league
from napalm_ledger.engine.refusal import Refusal

from ..forms.fields import refusals_beside
from ..forms.players import MergeForm, NameForm, PlayerForm
from ..http import Request, key_of, page_with_form, reporting


@page_with_form
def player_list(request: Request) -> HttpResponse:
    newcomer = Player(colour=least_used_colour())
    if "key" in request.POST:  # The form chooses the id, so sending it twice adds one player.
        newcomer.uuid = key_of(request)
        newcomer = Player.objects.filter(uuid=newcomer.uuid).first() or newcomer
    form, holder = NameForm(request.POST or None, instance=newcomer), None
    if form.is_valid():
        try:
            added = players.save_player(form.instance)
        except players.NameTaken as taken:
            form.add_error("name", str(taken))
            holder = taken.holder
        else:
            messages.success(request, f"{added} is added.")
            return redirect("players")
    nights = dict(Result.objects.values_list("player").annotate(Count("pk")))
    league = latest_league()
    rows = [
        (player, nights.get(player.pk, 0), league and league.place_of(player))
        for player in Player.objects.order_by("archived", "sort_key")
    ]
    context = {"form": form, "holder": holder, "rows": rows, "league": league}
    return render(request, "players/players.html", context)


@page_with_form
def edit(request: Request, player_id: UUID) -> HttpResponse:
    player = get_object_or_404(Player, uuid=player_id)
    # The form changes its instance, and the page goes on showing the name that is stored.
    form = PlayerForm(request.POST or None, instance=copy(player))
    if form.is_valid():
        try:
            messages.success(request, f"{players.save_player(form.instance)} is saved.")
            return redirect("players")
        except Refusal as refusal:
            form.add_error(
                "emoji" if isinstance(refusal, players.FaceTaken) else "name", str(refusal)
            )
    return render(request, "players/edit.html", {"player": player, "form": form})


@page_with_form
def merge(request: Request, player_id: UUID) -> HttpResponse:
    if not (player := Player.objects.filter(uuid=player_id).first()):
        return _gone(request)
    form = MergeForm(request.POST or None, duplicate=player)
    if form.is_valid():
        into = form.cleaned_data["into"]
        with refusals_beside(form, "into"):
            merging.merge_players(player, into)
            messages.success(request, f"{player} is merged into {into}.")
            return redirect(into)
    return render(request, "players/merge.html", {"player": player, "form": form})


@require_POST
def archive(request: Request, player_id: UUID) -> HttpResponse:
    if not (player := Player.objects.filter(uuid=player_id).first()):
        return _gone(request)
    with reporting(request):
        if "delete" in request.POST:
            is_gone = players.delete_or_archive_player(player)
            outcome = "is deleted" if is_gone else "has history, so is archived instead"
        else:
            players.set_archived(player, "restore" not in request.POST)
            outcome = "is restored" if "restore" in request.POST else "is archived"
        messages.success(request, f"{player} {outcome}.")
    return redirect("players")


def _gone(request: Request) -> HttpResponse:
    """Most likely this same form got there first."""
    messages.info(request, "That player has been merged or deleted.")
    return redirect("players")
