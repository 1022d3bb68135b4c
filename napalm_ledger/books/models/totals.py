"""Sums over each closed night. They are a cache of the journal: `verify` can rebuild them."""

from django.db import models

from .journal import Night
from .players import Player


class Total(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="%(class)ss")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} of {self.player} at {self.night}"


class Amount(Total):
    chips = models.BigIntegerField(null=True)  # None in a night known only by its results.
    money = models.BigIntegerField(null=True)  # None in a night played for fun.

    class Meta:
        abstract = True


class Result(Amount):
    """A player's net for a night, and how they played."""

    # Two parts of the net, in signed chips.
    ante_chips = models.BigIntegerField(default=0)
    pot_chips = models.BigIntegerField(default=0)

    pots = models.PositiveIntegerField(default=0)
    snatches = models.PositiveIntegerField(default=0)
    tokens = models.PositiveIntegerField(default=0)
    showdowns = models.PositiveIntegerField(default=0)
    showdowns_won = models.PositiveIntegerField(default=0)
    challenges = models.PositiveIntegerField(default=0)
    challenges_won = models.PositiveIntegerField(default=0)
    low_showdowns = models.PositiveIntegerField(default=0)
    low_showdowns_won = models.PositiveIntegerField(default=0)

    # The rounds that they were in, and their yeses: in all, and then in each situation.
    rounds = models.PositiveIntegerField(default=0)
    yeses = models.PositiveIntegerField(default=0)
    rounds_speaking_last = models.PositiveIntegerField(default=0)
    yeses_speaking_last = models.PositiveIntegerField(default=0)
    rounds_late_in_game = models.PositiveIntegerField(default=0)
    yeses_late_in_game = models.PositiveIntegerField(default=0)
    rounds_needing_one = models.PositiveIntegerField(default=0)
    yeses_needing_one = models.PositiveIntegerField(default=0)
    rounds_rival_needing_one = models.PositiveIntegerField(default=0)
    yeses_rival_needing_one = models.PositiveIntegerField(default=0)


class StageResult(Total):
    stage = models.PositiveSmallIntegerField()
    side_payment_chips = models.BigIntegerField(default=0)  # Received, less paid.
    rounds = models.PositiveIntegerField(default=0)
    yeses = models.PositiveIntegerField(default=0)
    tokens = models.PositiveIntegerField(default=0)
    showdowns = models.PositiveIntegerField(default=0)
    showdowns_won = models.PositiveIntegerField(default=0)


class Matchup(Amount):
    """Side payments that a player took from an opponent, less those paid to them."""

    opponent = models.ForeignKey(Player, models.PROTECT, related_name="+")
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)


class Highlight(Amount):
    """A night's best of one kind: a candidate for the records."""

    class Kind(models.TextChoices):
        POT = "pot", "Biggest pot"
        WIN = "win", "Biggest showdown win"
        LOSS = "loss", "Biggest showdown loss"
        LONGEST = "longest", "Longest game"

    kind = models.TextField(choices=Kind, db_index=True)
    game = models.PositiveIntegerField()
    hand = models.PositiveIntegerField()
