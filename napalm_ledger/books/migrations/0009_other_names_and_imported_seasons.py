import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("books", "0008_scouting_totals"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="other_names",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="player",
            name="other_names",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="season",
            name="came_with",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seasons",
                to="books.import",
            ),
        ),
    ]
