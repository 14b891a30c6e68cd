"""The 128x64 display. A widget decides, a screen says what to show, and `draw` makes the pixels."""
