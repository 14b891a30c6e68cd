"""The table page and the HTTP API. docs/page.md and docs/http.md describe them."""
