"""The doctor, the bench and self-play."""
