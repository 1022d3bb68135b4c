"""Payments made on going home get a mark. Those stored already have none, so no balance moves."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("books", "0006_used_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="payment",
            name="leaver",
            field=models.TextField(
                blank=True, choices=[("from", "Payer"), ("to", "Payee")], db_default="", default=""
            ),
        ),
    ]
