"""Imports note which nights lay deleted when they came."""

from typing import Any

from django.db import migrations, models


def note_deleted_nights(apps: Any, schema_editor: object) -> None:
    """It is not known when a night was deleted, so an import notes every older one that is."""
    deleted = apps.get_model("books", "Night").objects.filter(binned=True)
    for source in apps.get_model("books", "Import").objects.all():
        first_night = source.nights.order_by("pk").first()
        if first_night:
            older = deleted.filter(pk__lt=first_night.pk)
            source.deleted_nights = [str(night.uuid) for night in older]
            source.save(update_fields=["deleted_nights"])


class Migration(migrations.Migration):
    dependencies = [
        ("books", "0010_players_added_by_entry"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="deleted_nights",
            field=models.JSONField(default=list),
        ),
        migrations.RunPython(note_deleted_nights, migrations.RunPython.noop),
    ]
