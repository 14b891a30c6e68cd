"""One quest, and the chronicle that is handed from quest to quest."""

from typing import Literal

from pydantic import Field

from engine.data import Part
from engine.games.axianquest.map.board import Board
from engine.games.axianquest.switches import MAP, TRACKING
from engine.state import CardValue, GameState, Task

CLUE_CARDS = 4
MONSTERS_TURN = "monsters"


class Figure(Part):
    id: str
    name: str
    kind: str
    """The name of its card."""
    body: int
    most_body: int
    target: str | None = None
    """Whom it last attacked, which is preselected next time."""
    from_card: dict[str, int] = Field(default_factory=dict)
    """The numbers that were copied from its card, so that it can follow a change to the card."""

    @property
    def standing(self) -> bool:
        return self.body > 0


class Hero(Figure):
    attack: int
    defend: int
    move_dice: int
    mind: int
    most_mind: int
    coins: int = 0
    fame: int = 0
    carries: dict[str, dict[str, int]] = Field(default_factory=dict)
    """What each card that the hero carries has added to the numbers above."""
    slayer: bool = False
    dead: bool = False
    """A hero at 0 BP is dead only once the players have said that nothing saves them."""


class Monster(Figure):
    mastermind: bool = False
    changes: dict[str, int] = Field(default_factory=dict)
    """How far this figure's numbers have moved from its card's, by field."""
    struck_by: str | None = None


class Plot(Part):
    """The campaign chart."""

    mastermind: str
    plan: str
    quests: int
    completed: int = 0
    failed: int = 0
    hunting: bool = False


class Chronicle(Part):
    format: int = 1
    heroes: list[Hero] = Field(default_factory=list)
    """All who can still play, whether or not they are on this quest."""
    recruited: int = 0
    party: list[str] = Field(default_factory=list)
    """Hero ids, clockwise round the table."""
    oldest: str | None = None
    """The hero after whom the monsters play."""
    retired: list[str] = Field(default_factory=list)
    slain: dict[str, int] = Field(default_factory=dict)
    """How often each Mastermind has been killed, which is the BP that he returns with."""
    plot: Plot | None = None
    carried: dict[str, dict[str, CardValue]] = Field(default_factory=dict)
    """The cards that heroes carry, as they read when the last quest ended."""


class Turn(Part):
    shortcut: bool = False
    rolled: int | None = None
    walked: int = 0
    halted: bool = False
    """The hero has moved, and has opened no door since."""
    acted: bool = False
    just_attacked: bool = False
    walked_before_acting: bool = False
    waiting: list[str] = Field(default_factory=list)
    """The monsters that have yet to play."""
    in_order: bool = False


class Deal(Part):
    """Where the Dungeon deck's cards go."""

    cards: int = 0
    centre: int = 0
    small_rooms: list[bool] = Field(default_factory=list)
    per_room: int = 1

    @property
    def rest(self) -> int:
        return max(0, self.cards - self.centre - sum(self.small_rooms))

    @property
    def plain_rooms(self) -> int:
        return -(-self.rest // self.per_room)


class Quest(GameState):
    chronicle: Chronicle = Field(default_factory=Chronicle)
    stage: Literal["party", "set-up", "play", "aftermath"] = "party"
    average_fame: int = 0
    deal: Deal = Field(default_factory=Deal)
    board: Board | None = None
    rooms_left: int = 0
    clues: int = 0
    revealed: list[str] = Field(default_factory=list)
    """The monster cards of the room that is being opened."""
    discards: list[str] = Field(default_factory=list)
    """The discard pile's monster cards, top last."""
    monsters: list[Monster] = Field(default_factory=list)
    monsters_met: int = 0
    masterminds: dict[str, bool] = Field(default_factory=dict)
    """Those who have been found, and whether each has fallen."""
    slayer: str | None = None
    turn_order: list[str] = Field(default_factory=list)
    turn_index: int = 0
    round: int = 1
    turn: Turn = Field(default_factory=Turn)
    turns_to_miss: dict[str, int] = Field(default_factory=dict)
    """For each figure that a card has put to sleep or holds fast."""
    watched: list[str] = Field(default_factory=list)
    """What the open question depends on: see `watching`."""
    without_map: list[Task] = Field(default_factory=list)
    """What replaces the open step if the map is dropped."""
    practice: bool = False

    @property
    def tracked(self) -> bool:
        return self.switched_on(TRACKING.id) or self.switched_on(MAP.id)

    @property
    def party(self) -> list[Hero]:
        by_id = {hero.id: hero for hero in self.chronicle.heroes}
        return [by_id[hero_id] for hero_id in self.chronicle.party]

    @property
    def heroes_standing(self) -> list[Hero]:
        return [hero for hero in self.party if hero.standing]

    @property
    def monsters_standing(self) -> list[Monster]:
        return [monster for monster in self.monsters if monster.standing]

    @property
    def figures(self) -> list[Hero | Monster]:
        return [*self.heroes_standing, *self.monsters_standing]

    @property
    def hunting(self) -> bool:
        return self.chronicle.plot is not None and self.chronicle.plot.hunting

    @property
    def whose_turn(self) -> str | None:
        return self.turn_order[self.turn_index] if self.turn_order and self.stage == "play" else None

    def hero(self, hero_id: str) -> Hero:
        return next(hero for hero in self.chronicle.heroes if hero.id == hero_id)

    def figure(self, figure_id: str | None) -> Hero | Monster | None:
        """None if it has fallen."""
        return next((figure for figure in self.figures if figure.id == figure_id), None)

    def monster(self, monster_id: str | None) -> Monster | None:
        return next((monster for monster in self.monsters_standing if monster.id == monster_id), None)
