"""A campaign's heroes between Adventures, whether or not they play in the next."""

from engine.data import Fact
from engine.games.temple_of_horrors.state import Temple


class Veteran(Fact):
    classes: list[str]
    colour: str
    xp: int
    coins: int
    items: list[str]
    """Those that may be kept, out of `coins`."""
    absent: bool = False
    """Missed the last Adventure."""

    @property
    def name(self) -> str:
        return self.classes[0]


class Carried(Fact):
    format: int = 1
    adventures: int
    difficulty: int
    variants: list[str]
    heroes: list[Veteran]


def carried_in(state: Temple) -> Carried | None:
    return Carried.model_validate(state.campaign.data) if state.campaign else None


def roster(state: Temple) -> list[Veteran]:
    return carried.heroes if (carried := carried_in(state)) else []
