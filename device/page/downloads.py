"""Text that the browser saves as a file."""

from fastapi import Response


def download(text: str, name: str) -> Response:
    # Without a byte-order mark, Excel garbles accents.
    kind, encoding = ("text/csv", "utf-8-sig") if name.endswith(".csv") else ("application/toml", "utf-8")
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(text.removeprefix("\ufeff").encode(encoding), media_type=kind, headers=headers)
