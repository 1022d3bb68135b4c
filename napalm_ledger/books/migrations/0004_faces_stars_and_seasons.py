import uuid
from typing import Any

from django.db import migrations, models

from napalm_ledger.engine.faces import initials
from napalm_ledger.engine.names import folded


def give_everyone_a_face(apps: Any, _: Any) -> None:
    taken: list[str] = []
    for player in apps.get_model("books", "Player").objects.order_by("archived", "pk"):
        player.sort_key, player.initials = folded(player.name), initials(player.name, taken)
        player.save()
        taken.append(player.initials)


class Migration(migrations.Migration):
    dependencies = [
        ("books", "0003_held_saves_and_constraints"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={"ordering": ["sort_key", "key"]},
        ),
        migrations.AddField(
            model_name="night",
            name="stars",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="player",
            name="emoji",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="player",
            name="initials",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="player",
            name="sort_key",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="result",
            name="snatches",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("name", models.TextField()),
                ("first", models.DateField()),
                ("last", models.DateField()),
            ],
            options={
                "ordering": ["first"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("first__lte", models.F("last"))),
                        name="season_runs_forwards",
                        violation_error_message="The last day is before the first.",
                    )
                ],
            },
        ),
        migrations.RunPython(give_everyone_a_face),
    ]
