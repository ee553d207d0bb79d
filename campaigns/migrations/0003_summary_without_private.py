from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_campaign_moving"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="checksummary",
            name="private",
        ),
    ]
