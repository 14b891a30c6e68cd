"""Bases for the engine's plain data."""

from pydantic import BaseModel, ConfigDict


class Fact(BaseModel):
    """A value that never changes."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Part(BaseModel):
    """A piece of a match's state, which rules change in place. It must survive a trip through JSON."""

    model_config = ConfigDict(extra="forbid", defer_build=True)
