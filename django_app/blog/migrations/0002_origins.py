import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("blog", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Origin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.TextField()),
                ("slug", models.CharField(max_length=200)),
                ("file_hash", models.CharField(max_length=16)),
                ("body_hash", models.CharField(max_length=16)),
                ("heading_hash", models.CharField(max_length=16)),
                ("post_hash", models.CharField(max_length=16)),
                ("is_draft", models.BooleanField()),
                ("loaded_at", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="post",
            name="blog_post_status_5b2843_idx",
        ),
        migrations.AddField(
            model_name="post",
            name="expires_at",
            field=models.DateTimeField(
                blank=True,
                help_text="It is hidden again from this time.",
                null=True,
                verbose_name="expiry time",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                fields=["status", "published_at", "expires_at"], name="blog_post_status_fcce1d_idx"
            ),
        ),
        migrations.AddField(
            model_name="origin",
            name="post",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to="blog.post"
            ),
        ),
    ]
