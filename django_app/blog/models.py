from pathlib import PurePath

from django.core.exceptions import ValidationError
from django.core.validators import FileExtensionValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from . import markup

IMAGE_TYPES = ["avif", "gif", "jpeg", "jpg", "png", "svg", "webp"]


class Label(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        others = type(self)._default_manager.exclude(pk=self.pk).exclude(name=self.name)
        if twin := others.filter(name__iexact=self.name).first():
            raise ValidationError({"name": _("“%s” already exists.") % twin})

    def get_absolute_url(self) -> str:
        return reverse(f"blog:{self._meta.model_name}", args=[self.name])


class Category(Label):
    class Meta(Label.Meta):
        verbose_name = _("category")
        verbose_name_plural = _("categories")


class Tag(Label):
    class Meta(Label.Meta):
        verbose_name = _("tag")
        verbose_name_plural = _("tags")


def is_public() -> models.Q:
    """A function, since a scheduled post becomes public as time passes."""
    now = timezone.now()
    unexpired = models.Q(expires_at=None) | models.Q(expires_at__gt=now)
    return unexpired & models.Q(status=Post.Status.PUBLISHED, published_at__lte=now)


class Post(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")

    class Format(models.TextChoices):
        MARKDOWN = "markdown", "Markdown"
        HTML = "html", "HTML"
        TEXT = "text", _("Plain text")

    title = models.CharField(_("title"), max_length=300)
    slug = models.SlugField(
        _("slug"),
        max_length=200,
        unique=True,
        allow_unicode=True,
        help_text=_("The last part of the post's address."),
    )
    body = models.TextField(_("body"))
    format = models.CharField(_("format"), max_length=8, choices=Format, default=Format.MARKDOWN)
    summary = models.TextField(
        _("summary"), blank=True, help_text=_("Leave blank to have it written for you.")
    )
    keywords = models.CharField(
        _("keywords"),
        max_length=300,
        blank=True,
        help_text=_("Separated by commas. Leave blank to have them chosen for you."),
    )
    category = models.ForeignKey(
        Category, models.SET_NULL, null=True, blank=True, verbose_name=_("category")
    )
    tags = models.ManyToManyField(Tag, blank=True, verbose_name=_("tags"))
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.DRAFT)
    published_at = models.DateTimeField(
        _("publication time"),
        default=timezone.now,
        help_text=_("A published post stays hidden until this time."),
    )
    expires_at = models.DateTimeField(
        _("expiry time"), null=True, blank=True, help_text=_("It is hidden again from this time.")
    )
    updated_at = models.DateTimeField(_("last changed"), auto_now=True)

    class Meta:
        verbose_name = _("post")
        verbose_name_plural = _("posts")
        ordering = ["-published_at", "-id"]
        indexes = [
            models.Index(fields=["-published_at", "-id"]),
            models.Index(fields=["status", "published_at", "expires_at"]),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("blog:post", args=[self.slug])

    def html(self) -> SafeString:
        names = Image.objects.filter(post=self.pk).values_list("name", flat=True)
        return markup.render(self.body, self.format, set(names))

    def language(self) -> str:
        return markup.language_of(self.title + self.summary)


class Origin(models.Model):
    """Where `load_posts` found a post. It outlives the post, so that a deleted one stays away."""

    place = models.TextField()  # A file, or a corpus and an id in it.
    post = models.OneToOneField(Post, models.SET_NULL, null=True)
    post_id: int | None
    slug = models.CharField(max_length=200)
    # Hashes of all that the file said, of its body, of its title and date, and of the stored post.
    file_hash = models.CharField(max_length=16)
    body_hash = models.CharField(max_length=16)
    heading_hash = models.CharField(max_length=16)
    post_hash = models.CharField(max_length=16)
    is_draft = models.BooleanField()
    loaded_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.place


class Image(models.Model):
    """A picture that its post shows with `![description](name)`."""

    post = models.ForeignKey(Post, models.CASCADE)
    file = models.FileField(_("file"), validators=[FileExtensionValidator(IMAGE_TYPES)])
    name = models.CharField(
        _("name"),
        max_length=300,
        blank=True,
        help_text=_("Show it with ![text](name). Blank means the file's name."),
    )

    class Meta:
        verbose_name = _("image")
        verbose_name_plural = _("images")
        constraints = [models.UniqueConstraint(fields=["post", "name"], name="one_image_a_name")]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        self.name = self.name or PurePath(self.file.name or "").name
