"""Players note whether an entry added them. Stored ones count as added on purpose."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("books", "0009_other_names_and_imported_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="added_by_entry",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
