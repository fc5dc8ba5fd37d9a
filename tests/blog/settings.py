"""The blog's settings, kept away from any real blog that the environment names."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="test-blog-")
for _name in [name for name in os.environ if name.startswith("BLOG_")]:
    del os.environ[_name]
os.environ["BLOG_DATA"] = _data.name

from django_app.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
