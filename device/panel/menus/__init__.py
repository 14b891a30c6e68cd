"""The flows that the OLED walks the players through."""
