from typing import Any

from django.db import migrations, models


def collect_marks(apps: Any, schema_editor: Any) -> None:
    Entry, Mark = apps.get_model("summarizer", "Entry"), apps.get_model("summarizer", "Mark")
    database = schema_editor.connection.alias
    generated = Entry.objects.using(database).values_list("generated", flat=True)
    marks = {mark for some in generated.iterator() for mark in some}
    Mark.objects.using(database).bulk_create(map(Mark, marks), batch_size=5000)


class Migration(migrations.Migration):
    dependencies = [("summarizer", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Mark",
            fields=[("id", models.CharField(max_length=16, primary_key=True, serialize=False))],
            options={"default_permissions": ()},
        ),
        migrations.AddField(model_name="entry", name="typed", field=models.JSONField(null=True)),
        migrations.AddField(
            model_name="entry",
            name="body_hash",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="entry", name="max_chars", field=models.IntegerField(null=True)
        ),
        migrations.RunPython(
            collect_marks, migrations.RunPython.noop, hints={"model_name": "mark"}
        ),
    ]
