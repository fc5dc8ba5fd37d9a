import secrets
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, call_command
from waitress.server import create_server

from django_app.blog.models import Origin, Post
from django_app.wsgi import application


class Command(BaseCommand):
    help = "Migrate, load posts, give 'admin' a new password, and serve the blog on loopback."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--posts", help="A folder or a JSONL corpus. An empty blog gets samples."
        )
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one.")

    def handle(self, posts: str | None, port: int, **_: Any) -> None:
        if settings.PRODUCTION:
            raise CommandError("The demo resets a password, so it does not run with BLOG_HOSTS.")
        try:
            server: Any = create_server(application, host="127.0.0.1", port=port)
        except (OSError, ValueError) as error:
            message = f"Cannot listen on port {port}: {error}. Try make demo PORT=8001."
            raise CommandError(message) from None
        call_command("migrate", verbosity=0)
        if posts:
            call_command("load_posts", posts)
        elif Post.objects.exists() or Origin.objects.exists():
            call_command("summarizer", "sync")
        else:
            call_command("load_posts", str(settings.BASE_DIR / "fixtures"))

        password = secrets.token_urlsafe(12)
        admin = User.objects.get_or_create(
            username="admin", defaults={"is_staff": True, "is_superuser": True}
        )[0]
        admin.set_password(password)
        admin.save()

        url = f"http://127.0.0.1:{server.effective_port}/"
        self.stdout.write(f"\nBlog:     {url}\nAdmin:    {url}admin/")
        self.stdout.write(f"User:     admin\nPassword: {password}\n\nPress Ctrl-C to stop.")
        self.stdout.flush()
        server.run()
