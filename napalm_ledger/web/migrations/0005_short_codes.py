from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("web", "0004_revocations"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairingcode",
            name="short_code_hash",
            field=models.CharField(default="", max_length=64),
        ),
    ]
