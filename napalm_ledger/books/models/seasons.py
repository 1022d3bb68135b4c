from uuid import uuid4

from django.db import models


class Season(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True)
    name = models.TextField()
    first = models.DateField()
    last = models.DateField()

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
