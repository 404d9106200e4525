from django.db import migrations, models

from campaigns.search.engines import engine


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0013_revocations"),
    ]

    operations = [
        migrations.RunSQL(engine.UNINSTALL, engine.INSTALL),
        # Every campaign is indexed again after the last migration.
        migrations.RunSQL("DELETE FROM campaigns_passage", "DELETE FROM campaigns_passage"),
        migrations.AlterField(
            model_name="passage",
            name="id",
            field=models.BigIntegerField(
                help_text="Made from the record's campaign, kind and primary key.", primary_key=True, serialize=False
            ),
        ),
        migrations.AlterField(
            model_name="passage",
            name="readers",
            field=models.TextField(help_text="Those who may find it, or nothing if everyone may."),
        ),
        migrations.RunSQL(engine.INSTALL, engine.UNINSTALL),
    ]
