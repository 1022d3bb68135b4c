from uuid import uuid4

from django.db import models

from .imports import Import


class Season(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True)
    name = models.TextField()
    first = models.DateField()
    last = models.DateField()
    came_with = models.ForeignKey(
        Import, models.SET_NULL, null=True, blank=True, related_name="seasons"
    )

    class Meta:
        ordering = ["first"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first__lte=models.F("last")),
                name="season_runs_forwards",
                violation_error_message="The last day is before the first.",
            )
        ]

    def __str__(self) -> str:
        return self.name
