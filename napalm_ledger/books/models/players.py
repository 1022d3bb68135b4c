"""The people who play."""

from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse

from napalm_ledger.engine.names import folded, name_key

from .imports import Import


class Player(models.Model):
    COLOURS = 12

    class PayBy(models.TextChoices):
        VENMO = "venmo", "Venmo"
        PAYPAL = "paypal", "PayPal.Me"
        OTHER = "other", "Something else"

    uuid = models.UUIDField(default=uuid4, unique=True)
    name = models.TextField()
    # SQLite folds only ASCII case, so uniqueness is held on a key made in Python.
    key = models.TextField(unique=True)
    sort_key = models.TextField(default="")
    # Names that they had, or were given in a sheet. Typed or imported, these mean them.
    other_names = models.JSONField(default=list, blank=True)
    emoji = models.TextField(blank=True, default="")
    initials = models.TextField(default="")  # Unlike any other player's face.
    colour = models.PositiveSmallIntegerField(default=0)
    archived = models.BooleanField(default=False)
    # First named in a night's journal, and not added under Players. It may be a typing mistake.
    added_by_entry = models.BooleanField(default=False, db_default=False)
    pay_by = models.TextField(choices=PayBy, blank=True)
    handle = models.TextField(blank=True)
    came_with = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="players")

    class Meta:
        ordering = ["sort_key", "key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        self.sort_key = folded(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.uuid])

    @property
    def face(self) -> str:
        return self.emoji or self.initials
