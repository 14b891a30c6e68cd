"""How the engine says no."""


class RefusalError(Exception):
    """A move that was not taken. Nothing changed, and the message says why."""


class StalePromptError(RefusalError):
    """An answer to a prompt that is no longer open."""
