"""The optional map: with it, the engine answers what it otherwise asks."""
