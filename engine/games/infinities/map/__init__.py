"""The optional hex map."""
