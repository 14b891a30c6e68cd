"""Whole evenings, played on the OLED's own flows.

A story says what happens on the table, and knows nothing of prompts. A game's interpreter says what the
story wants of the open prompt. The player turns that into presses and throws, on a rig with a fake clock.
"""
