"""The one loop that owns the match, and what it publishes."""
