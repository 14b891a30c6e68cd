"""What every request must pass before any of its body is read."""

from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from device.store.pairing import Pairing

COOKIE = "tableside"
MAX_BODY_BYTES = 16_384
GUARDED = ("/api/", "/page/")
PAIRING_PATH = "/api/pair"
# No outside site can own a name with these endings, so none can point one at the device.
LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")
# A browser sends these to another site only after asking leave, which is never given.
BODY_TYPES = ("application/json", "application/octet-stream")
HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:;"
        " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def refusal(status: int, reason: str) -> Response:
    return JSONResponse({"error": reason}, status)


def token_of(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE, "")


def _is_our_name(host: str, loopback_only: bool) -> bool:
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return False
    try:
        return ip_address(name).is_loopback or not loopback_only
    except ValueError:
        if loopback_only:
            return name == "localhost"
        return bool(name) and ("." not in name or name.endswith(LOCAL_ENDINGS))


def _has_small_body(request: HTTPConnection) -> bool:
    headers = request.headers
    return "transfer-encoding" not in headers and int(headers.get("content-length", 0)) <= MAX_BODY_BYTES


class Guards:
    def __init__(self, app: ASGIApp, pairing: Pairing | None, upload_limits: Mapping[str, int]) -> None:
        self._app = app
        self._pairing = pairing
        self._upload_limits = upload_limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        caching = "no-store" if scope["path"].startswith(GUARDED) else "no-cache"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS | {"cache-control": caching})
            await send(message)

        refused = self._check_caller(request) or self._check_body(request)
        # Hanging up on unread bytes can lose the answer, so only a large body is worth it.
        if refused and not _has_small_body(request):
            refused.headers["connection"] = "close"
        await (refused or self._app)(scope, receive, send_with_headers)

    def _check_caller(self, request: HTTPConnection) -> Response | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "")
        if not _is_our_name(host, loopback_only=self._pairing is None):
            return refusal(403, "Use the address that the device shows.")
        if not path.startswith(GUARDED):
            return None
        own = f"http://{host}".lower()
        if headers.get("origin", own).lower() != own or headers.get("sec-fetch-site", "").endswith("-site"):
            return refusal(403, "Other web sites may not use the table.")
        if self._pairing is not None and path != PAIRING_PATH and not self._pairing.admits(token_of(request)):
            return refusal(401, "Pair with the device first.")
        return None

    def _check_body(self, request: HTTPConnection) -> Response | None:
        headers = request.headers
        limit = self._upload_limits.get(request.scope["path"], MAX_BODY_BYTES)
        if "transfer-encoding" in headers:
            return refusal(411, "Send a Content-Length.")
        if int(headers.get("content-length", 0)) > limit:
            return refusal(413, f"That is too large: the limit is {limit // 1024:,} kB.")
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if request.scope["method"] == "POST" and kind not in BODY_TYPES:
            return refusal(415, "Send Content-Type: application/json.")
        return None
