"""Moving through the Dungeon, and what heroes find there."""
