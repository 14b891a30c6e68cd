"""Ability cards, adjudicated from the few fields that the owner enters once."""
