"""For editors: a mixin for a registered model's admin, and the status page."""

from django.contrib import admin

from .mixin import SummarizerAdminMixin
from .status import add_status_page

__all__ = ["SummarizerAdminMixin", "add_status_page"]

add_status_page(admin.site)
