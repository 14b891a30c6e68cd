"""The game's steps.

A step that belongs to one player takes that player's id first, so that a defeat can drop it.
"""

from engine.game import Steps

step = Steps()
