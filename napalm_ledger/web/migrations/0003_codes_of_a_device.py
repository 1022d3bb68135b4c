import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0002_group_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairingcode",
            name="made_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="web.device",
            ),
        ),
    ]
