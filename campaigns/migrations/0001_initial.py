import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.CharField(max_length=36, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key_digest", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("layout", models.TextField()),
                ("seq", models.PositiveBigIntegerField(default=0)),
                ("memory", models.TextField(default="{}")),
                ("stamp", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("layout", models.TextField()),
                ("seq", models.PositiveBigIntegerField()),
                ("hash", models.TextField()),
                ("name", models.TextField()),
                ("table", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign", "term", "block", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("term", models.BinaryField()),
                ("block", models.PositiveIntegerField()),
                ("bits", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("seat", models.TextField()),
                ("generation", models.PositiveIntegerField()),
                ("campaign", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign")),
            ],
        ),
        migrations.CreateModel(
            name="CheckSummary",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign", "number", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                ("check_id", models.TextField()),
                ("declared_at", models.DateTimeField()),
                ("private", models.BooleanField()),
                ("summary", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["campaign", "declared_at", "number"], name="summary_by_date")],
                "constraints": [models.UniqueConstraint(fields=("campaign", "check_id"), name="summary_of_check")],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveBigIntegerField()),
                ("salt", models.TextField()),
                ("body", models.TextField()),
                ("digest", models.TextField()),
                ("hash", models.TextField()),
                ("check_id", models.TextField(null=True)),
                ("character_id", models.TextField(null=True)),
                ("seed", models.TextField(null=True)),
                ("command_id", models.TextField(null=True)),
                ("command_digest", models.TextField(null=True)),
                ("reply", models.TextField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("check_id__isnull", False)),
                        fields=["campaign", "check_id", "seq"],
                        name="check_stream",
                    ),
                    models.Index(
                        condition=models.Q(("character_id__isnull", False)),
                        fields=["campaign", "character_id", "seq"],
                        name="character_stream",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("command_id__isnull", False)),
                        fields=("campaign", "command_id"),
                        name="command_acts_once",
                    )
                ],
            },
        ),
    ]
