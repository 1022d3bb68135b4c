from django.db import migrations, models

import napalm_ledger.web.models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="GroupLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=napalm_ledger.web.models.new_watch_token, max_length=32, unique=True
                    ),
                ),
                ("shows_history", models.BooleanField(default=False)),
            ],
        ),
    ]
