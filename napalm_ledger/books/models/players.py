from typing import Any
from uuid import uuid4

from django.db import models
from django.urls import reverse

from napalm_ledger.engine.names import name_key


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
    colour = models.PositiveSmallIntegerField(default=0)
    archived = models.BooleanField(default=False)
    pay_by = models.TextField(choices=PayBy, blank=True)
    handle = models.TextField(blank=True)

    class Meta:
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.uuid])
