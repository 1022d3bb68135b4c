"""Totals gain the parts of a net and yeses by situation. The upgrade then works them all out."""

from django.db import migrations, models

CHIP_COLUMNS = [
    ("result", "ante_chips"),
    ("result", "pot_chips"),
    ("stageresult", "side_payment_chips"),
]
RESULT_TALLIES = [
    "low_showdowns",
    "low_showdowns_won",
    "rounds",
    "yeses",
    "rounds_speaking_last",
    "yeses_speaking_last",
    "rounds_late_in_game",
    "yeses_late_in_game",
    "rounds_needing_one",
    "yeses_needing_one",
    "rounds_rival_needing_one",
    "yeses_rival_needing_one",
]


class Migration(migrations.Migration):
    dependencies = [
        ("books", "0007_going_home_mark"),
    ]

    operations = [
        *(
            migrations.AddField(model, column, models.BigIntegerField(default=0))
            for model, column in CHIP_COLUMNS
        ),
        *(
            migrations.AddField("result", column, models.PositiveIntegerField(default=0))
            for column in RESULT_TALLIES
        ),
    ]
