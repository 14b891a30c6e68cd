"""Creatures that an Adventure calls for. They put no token on the Encounter line."""

from dataclasses import dataclass, field

from engine.asking import Rule, choose, number
from engine.games.temple_of_horrors.bestiary import LEADERS, title_of
from engine.games.temple_of_horrors.capacity import place, roll_call
from engine.games.temple_of_horrors.decks import BOSSES
from engine.games.temple_of_horrors.state import PERIODS, Origin, Rank, Temple
from engine.prompts import Option

MOST_MINIONS = 10


@dataclass
class Muster:
    kind: str = ""
    ranks: list[Rank] = field(default_factory=list)
    boss: tuple[str, str] | None = None
    has_chief: bool = False

    def ask_minions(self, state: Temple) -> Rule[None]:
        families = {kind: f"{kind.capitalize()}s" for kind in LEADERS}
        kind = yield from choose("new/kind", "Which creatures?", {**families, "boss": "A Boss alone"})
        if kind != "boss":
            count = yield from number(
                "new/count", "How many Minions?", 0, MOST_MINIONS, default=state.players, typical=(1, 3)
            )
            self.kind, self.ranks = kind, ["minion"] * count
        if not self.ranks:
            yield from self.ask_chief(state)

    def ask_chief(self, state: Temple) -> Rule[None]:
        self.has_chief, chief = True, "boss"
        if self.kind:
            chiefs = [
                Option(id="elite", label=title_of(self.kind, "elite")),
                Option(id="leader", label=LEADERS[self.kind]),
                Option(id="boss", label="A Boss", weight=0.3),
            ]
            if self.ranks:
                chiefs.insert(0, Option(id="none", label="Nothing more", weight=4))
            chief = yield from choose("new/chief", "With them?" if self.ranks else "Which, then?", chiefs)
        if chief == "boss":
            name = yield from BOSSES.pick(state, "new/boss", "Which Boss?")
            colours = {period: period.capitalize() for period in PERIODS}
            self.boss = (
                name,
                (yield from choose("new/period", "Its shield colour?", colours, default=state.period)),
            )
        elif chief != "none":
            self.ranks.append("elite" if chief == "elite" else "leader")

    def place(self, state: Temple, room: str, origin: Origin) -> None:
        state.note(f"Placed {roll_call(place(state, room, origin, self.kind, self.ranks, self.boss))}")


def place_any(state: Temple, room: str, origin: Origin) -> Rule[None]:
    muster = Muster()
    yield from muster.ask_minions(state)
    if not muster.has_chief:
        yield from muster.ask_chief(state)
    muster.place(state, room, origin)
