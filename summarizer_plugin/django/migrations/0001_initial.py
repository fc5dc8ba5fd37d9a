from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="MissedSearch",
            fields=[
                (
                    "query",
                    models.CharField(
                        max_length=100, primary_key=True, serialize=False, verbose_name="query"
                    ),
                ),
                ("count", models.IntegerField(default=0, verbose_name="times")),
                ("last_day", models.DateField(verbose_name="last day")),
            ],
            options={
                "ordering": ["-count", "-last_day", "query"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("name", models.CharField(max_length=150, primary_key=True, serialize=False)),
                ("data", models.JSONField(default=dict)),
                ("held_until", models.BigIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.CharField(max_length=150, primary_key=True, serialize=False)),
                ("label", models.CharField(max_length=150)),
                ("key", models.TextField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("done", "Up to date"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=7,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("marked_at", models.BigIntegerField(default=0)),
                ("due_at", models.BigIntegerField(null=True)),
                ("claims", models.IntegerField(default=0)),
                ("failures", models.IntegerField(default=0)),
                ("revision", models.BigIntegerField(default=0)),
                ("fingerprint", models.CharField(blank=True, max_length=16)),
                ("indexed", models.BooleanField(default=False)),
                ("summary", models.TextField(blank=True)),
                ("keywords", models.JSONField(null=True)),
                ("generated", models.JSONField(default=list)),
            ],
            options={
                "verbose_name": "summary status",
                "verbose_name_plural": "summary statuses",
                "indexes": [
                    models.Index(fields=["label", "due_at"], name="summarizer_due"),
                    models.Index(fields=["label", "state", "marked_at"], name="summarizer_state"),
                ],
            },
        ),
    ]
