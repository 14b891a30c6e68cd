"""The Hero Board: its numbers, and how they change."""
