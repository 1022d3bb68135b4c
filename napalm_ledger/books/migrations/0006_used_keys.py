import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("books", "0005_imports")]

    operations = [
        migrations.RemoveConstraint(model_name="twin", name="twin_once"),
        migrations.RenameModel(old_name="Twin", new_name="UsedKey"),
        migrations.AlterField(
            model_name="usedkey",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="used_keys",
                to="books.night",
            ),
        ),
        migrations.AlterField(
            model_name="usedkey", name="line", field=models.PositiveIntegerField(null=True)
        ),
        migrations.AddConstraint(
            model_name="usedkey",
            constraint=models.UniqueConstraint(fields=("night", "key"), name="key_used_once"),
        ),
    ]
