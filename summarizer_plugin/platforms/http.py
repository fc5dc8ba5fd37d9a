"""JSON over HTTP, for the platforms that are servers."""

from collections.abc import Container
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry
from requests.auth import HTTPBasicAuth

from .base import PlatformError

TIMEOUT = (10, 120)  # seconds to connect, and to answer
LONGEST_WAIT = 300  # seconds, whatever Retry-After asks for


class _Patience(Retry):
    def parse_retry_after(self, retry_after: str) -> float:
        return min(super().parse_retry_after(retry_after), LONGEST_WAIT)


class Client:
    """Waits while the server is busy or limits the rate. It never follows a redirect."""

    def __init__(self, url: str, auth: tuple[str, str] | None = None, hint: str = "") -> None:
        try:
            parts = urlsplit(url)
            is_plain = "@" not in url and not parts.query and parts.port != 0
        except ValueError:
            is_plain = False
        if not is_plain:
            raise PlatformError(
                "the address must be a host and a path alone; credentials go in the environment"
            )
        self.url, self.hint = url.rstrip("/"), hint
        self.session = requests.Session()
        self.session.auth = HTTPBasicAuth(auth[0].encode(), auth[1].encode()) if auth else None
        self.session.headers["User-Agent"] = "summarizer-plugin"
        # A request whose answer was lost is not sent again: a scroll would skip a page.
        patience = _Patience(
            total=8,
            connect=1,
            read=0,
            other=0,
            allowed_methods=None,
            status_forcelist=(429, 503),
            backoff_factor=0.5,
            raise_on_status=False,
        )
        self.session.mount(f"{parts.scheme}://", HTTPAdapter(max_retries=patience))

    def send(self, method: str, path: str, **options: Any) -> requests.Response:
        try:
            answer = self.session.request(
                method, self.url + path, timeout=TIMEOUT, allow_redirects=False, **options
            )
        except requests.exceptions.InvalidHeader:  # its message would quote the header
            raise PlatformError(
                f"a credential has characters that it cannot. {self.hint}"
            ) from None
        except (OSError, ValueError) as error:
            cause = getattr(error.args[0], "reason", None) or error
            raise PlatformError(f"no answer from {self.url}: {cause}") from None
        if answer.is_redirect:
            moved = answer.headers["Location"].partition("?")[0]
            raise PlatformError(f"{self.url} redirects to {moved}; give that address")
        return answer

    def json(self, method: str, path: str, allow: Container[int] = (), **options: Any) -> Any:
        return self.read(self.send(method, path, **options), allow)

    def read(self, answer: requests.Response, allow: Container[int] = ()) -> Any:
        """None for a refusal whose status is in `allow`."""
        if answer.status_code in allow:
            return None
        if not answer.ok:
            hint = f" {self.hint}" if answer.status_code in (401, 403) else ""
            raise PlatformError(f"{self.url} answered {refusal(answer)}.{hint}")
        try:
            return answer.json()
        except ValueError:
            raise PlatformError(f"{self.url} answered with something other than JSON") from None


def refusal(answer: requests.Response) -> str:
    """The status, with the reason that WordPress or Elasticsearch gave."""
    try:
        body = answer.json()
        reason = body.get("message") or body["error"]["reason"]
    except (ValueError, LookupError, TypeError, AttributeError):
        reason = answer.reason
    return f"{answer.status_code}: {str(reason)[:300].rstrip('.')}"
