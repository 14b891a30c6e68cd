"""Finds cards, knows them again by their looks, and reads their titles and numbers."""

from vision.cards.album import Album
from vision.cards.looks import look_of, read_look
from vision.cards.reader import FoundCard, find_cards, the_card_in

__all__ = ["Album", "FoundCard", "find_cards", "look_of", "read_look", "the_card_in"]
