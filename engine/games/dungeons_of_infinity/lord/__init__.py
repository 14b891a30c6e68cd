"""The Threat Meter and the Dungeon Lord."""
