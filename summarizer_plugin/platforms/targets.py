"""Which platform a path or an address is."""

from pathlib import Path

from .base import Fields, Platform, PlatformError


def open_platform(target: str | Path, fields: Fields | None = None) -> Platform:
    """Each platform is imported only when it is asked for."""
    fields = fields or Fields()
    if not str(target).lower().startswith(("http://", "https://")):
        from .folder import FolderPlatform

        if not Path(target).is_dir():
            shown = str(target).rpartition("@")[2]  # it may be an address, with a password
            raise PlatformError(f"{shown} is neither a folder nor an http(s):// address")
        return FolderPlatform(Path(target), fields)

    from .elasticsearch import ElasticsearchPlatform
    from .wordpress import WordPressPlatform, is_wordpress

    platform = WordPressPlatform if is_wordpress(str(target)) else ElasticsearchPlatform
    return platform(str(target), fields)
