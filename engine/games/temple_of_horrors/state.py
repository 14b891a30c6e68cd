"""Everything that a match of Temple of Horrors remembers.

A room is an id: a cell's key with the map, and otherwise a made-up one that only says who stands with
whom. Without the map, a hero who is not in melee is in no known room.
"""

from typing import Literal

from pydantic import Field

from engine.data import Part
from engine.games.temple_of_horrors.map.dungeon import Dungeon
from engine.games.temple_of_horrors.switches import COUNT_CUBES, COUNT_MANA
from engine.kit.health import Health
from engine.kit.numbers import Numbers
from engine.state import GameState

HOURS = 18
PERIODS = ("green", "yellow", "orange", "red")
CREATURES_SEGMENT, MELEE_SEGMENT = "creatures", "melee"
NOWHERE = ""
EXPIRIES = {"roll": "the next roll", "round": "this round", "hour": "this Hour"}

Rank = Literal["minion", "elite", "leader", "boss"]
Origin = Literal["encounter", "post", "tomb", "adventure"]
RANKS: tuple[Rank, ...] = ("minion", "elite", "leader", "boss")


class Pool(Part):
    """One kind of cube, token or meeple. Every one owned is in exactly one of the three places."""

    owned: int = 0
    stock: int = 0
    reserve: int = 0
    on_map: int = 0


class Stance(Part):
    """A hero's part in the melee of the room that they are in."""

    deployed: bool = False
    engaged: bool = False
    """Had an opponent in a slot when last deployed."""
    slots: list[str] = Field(default_factory=list)
    exposed: list[str] = Field(default_factory=list)
    """Undefended attackers."""
    charged: bool = False
    feuding: bool = False
    """Fighting another hero."""


class Exchange(Part):
    """What a hero brings to this round's blows."""

    dodge: int = 0
    rival: str = ""
    rival_damage: int = 0
    webbed: bool = False
    leaving: bool = False
    jumps_to: str | None = None


class Hero(Part):
    id: str
    classes: list[str]
    """The first one's card lies on top, and gives the slots."""
    born_as: list[str]
    colour: str
    status: Literal["alive", "returning", "dead"] = "alive"
    hp: int = 1
    max_hp: int = 1
    slots: int = 1
    styles: list[str] = Field(default_factory=list)
    to_hit: int = 0
    damage: int = 0
    dodge: int = 0
    pools: dict[str, Pool] = Field(default_factory=dict)
    xp: int = 0
    xp_spent: int = 0
    tracks: dict[str, list[str]] = Field(default_factory=dict)
    """For each stat, what every space reached has given."""
    powers: dict[str, int] = Field(default_factory=dict)
    deck_places: dict[str, int] = Field(default_factory=dict)
    """How far down each class's deck the Powers have been bought."""
    items: list[str] = Field(default_factory=list)
    rotated: list[str] = Field(default_factory=list)
    coins: int = 0
    shards: int = 0
    room: str = NOWHERE
    stance: Stance = Field(default_factory=Stance)
    exchange: Exchange | None = None
    """Set while the hero's melee is being resolved."""
    fought: bool = False
    """Has been through this round's melee."""
    paralysed: int = 0
    afraid: bool = False
    cubes_placed: int = 0
    desperate: bool = False
    acted: bool = False
    """Took a main action this round."""
    main_used: bool = False
    """Took the main action of the present turn."""
    blade_paid: bool = False
    moved: bool = False
    extra_move: bool = False
    last_choice: str = ""
    last_dice: int = 4
    last_flicks: list[int] = Field(default_factory=list)
    """How many cubes the last two rolls had."""
    printed: dict[str, int] = Field(default_factory=dict)
    """What the cards gave to each number, so that a corrected card changes it by the difference."""
    killed: list[str] = Field(default_factory=list)
    killer: str = ""

    @property
    def name(self) -> str:
        return self.id.capitalize()

    @property
    def numbers(self) -> Numbers:
        return Numbers(self.id, self.name, ".")

    @property
    def health(self) -> Health:
        return Health.left_in(self, "hp", f"{self.name} HP", self.max_hp)

    @property
    def alive(self) -> bool:
        return self.status == "alive"

    @property
    def facing(self) -> list[str]:
        return [*self.stance.slots, *self.stance.exposed]

    def has_gained(self, reward: str) -> bool:
        return any(reward in gains for gains in self.tracks.values())


class Creature(Part):
    id: str
    title: str
    number: int = 0
    kind: str
    """The family of its band; empty for a Boss that came alone."""
    period: str = ""
    """A Boss's colour."""
    rank: Rank
    room: str
    band: int
    """Those that appeared together share it."""
    origin: Origin
    home: str
    known: bool = True
    """A Boss's card is read only when its numbers are needed."""
    base_hp: int = 1
    damage: int = 0
    perception: int = 0
    printed: dict[str, int] = Field(default_factory=dict)
    """As a hero's."""
    crowd: int = 0
    """Bonus HP in a full room. It does not fall within a round, as the blows are simultaneous."""
    wounds: int = 0
    paralysed: int = 0
    falling: bool = False
    """Slain in this melee, and yet to strike."""
    moved: bool = False
    used_ability: bool = False
    fresh: bool = False
    """Came with this Hour's Encounter check, and so has all its Movement tokens."""
    aimed: bool = False
    """An Elite Goblin has had this round's chance to shoot."""
    waiting: bool = False
    fought_by: list[str] = Field(default_factory=list)
    uncredited: bool = False
    """Took damage by an adjustment, and it is not yet known from whom."""

    @property
    def name(self) -> str:
        return f"{self.title} {self.number}" if self.number else self.title

    @property
    def hp(self) -> int:
        return max(0, self.base_hp + self.crowd - self.wounds)

    @property
    def numbers(self) -> Numbers:
        return Numbers(self.id, self.name, ".")

    @property
    def health(self) -> Health:
        return Health.taken_in(self, "wounds", f"{self.name}:", self.base_hp + self.crowd)

    @property
    def size(self) -> int:
        return 2 if self.rank == "boss" else 1

    @property
    def is_minion(self) -> bool:
        return self.rank in ("minion", "elite")

    def met(self, hero: Hero) -> None:
        if hero.id not in self.fought_by:
            self.fought_by.append(hero.id)


class Loot(Part):
    room: str
    source: str
    too_dear: int
    sharers: list[str]


class Temple(GameState):
    mode: Literal["cooperative", "semi-cooperative", "pvp"] = "cooperative"
    variants: list[str] = Field(default_factory=list)
    adventure: str = ""
    difficulty: int = 2
    heroes: list[Hero] = Field(default_factory=list)
    hour: int = 0
    period: str = "green"
    initiative: list[str] = Field(default_factory=list)
    round: int = 0
    """0 until the Hour's initiative is rolled."""
    segment: int = 0
    """How many of this round's segments have begun."""
    stirred: bool = False
    """Some hero has not passed this round."""
    actions_over: bool = False
    creatures: list[Creature] = Field(default_factory=list)
    tokens: dict[str, int] = Field(default_factory=dict)
    """Each pack's Movement tokens, by room."""
    beside: dict[str, str] = Field(default_factory=dict)
    """Without the map: packs left outside a full room, and that room."""
    heirs: list[tuple[str, int]] = Field(default_factory=list)
    """Room and band of each Elite Skeleton destroyed this round."""
    line: dict[str, int] = Field(default_factory=dict)
    loot: list[Loot] = Field(default_factory=list)
    quests: dict[str, list[str]] = Field(default_factory=dict)
    clues: int = 0
    dungeon: Dungeon | None = None
    clash: str | None = None
    """The room whose melee is being resolved."""
    roller: str | None = None
    """The hero whose roll is open."""
    roll_style: str = ""
    roll_target: str = ""
    last_actor: str = ""
    to_act: str = ""
    """The hero whose menu or roll came up last."""
    serial: int = 0

    @property
    def counted(self) -> bool:
        """Every turn is entered, so stock and reserve are known."""
        return self.switched_on(COUNT_CUBES) or self.dungeon is not None

    def counts(self, element: str) -> bool:
        return self.counted or (element == "mana" and self.switched_on(COUNT_MANA))

    @property
    def players(self) -> int:
        return max(1, sum(hero.status != "dead" for hero in self.heroes))

    @property
    def capacity(self) -> int:
        return 5 + self.players

    @property
    def living(self) -> list[Hero]:
        """In initiative order."""
        place = {segment: at for at, segment in enumerate(self.initiative)}
        return sorted((hero for hero in self.heroes if hero.alive), key=lambda hero: place.get(hero.id, 0))

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def new_room(self) -> str:
        return f"room{self.next_serial()}"

    def hero(self, hero_id: str) -> Hero:
        return next(hero for hero in self.heroes if hero.id == hero_id)

    def creature(self, creature_id: str) -> Creature | None:
        return next((creature for creature in self.creatures if creature.id == creature_id), None)

    def fighter(self, fighter_id: str) -> Creature | Hero | None:
        return self.creature(fighter_id) or next((h for h in self.living if h.id == fighter_id), None)

    def heroes_in(self, room: str) -> list[Hero]:
        return [hero for hero in self.living if hero.room == room != NOWHERE]

    def creatures_in(self, room: str) -> list[Creature]:
        return [creature for creature in self.creatures if creature.room == room]

    def occupied(self, room: str) -> int:
        return len(self.heroes_in(room)) + sum(creature.size for creature in self.creatures_in(room))

    def is_full(self, room: str) -> bool:
        return self.occupied(room) >= self.capacity

    def in_melee(self, hero: Hero) -> bool:
        feuding = sum(other.stance.feuding for other in self.heroes_in(hero.room))
        return hero.alive and (bool(self.creatures_in(hero.room)) or feuding > 1)

    @property
    def melee_rooms(self) -> list[str]:
        return list(dict.fromkeys(hero.room for hero in self.living if self.in_melee(hero)))

    @property
    def pack_rooms(self) -> list[str]:
        return list(dict.fromkeys(creature.room for creature in self.creatures))

    @property
    def free_packs(self) -> list[str]:
        return [room for room in self.pack_rooms if not self.heroes_in(room)]

    def put(self, hero: Hero, room: str) -> None:
        hero.room, hero.stance, hero.afraid = room, Stance(), False
