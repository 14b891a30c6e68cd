"""The register of this game's steps."""

from engine.game import Steps

step = Steps()
