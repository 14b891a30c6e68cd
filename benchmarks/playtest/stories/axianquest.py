"""A new campaign's first quest, with 25 attacks. The players run the turns, and keep BP themselves.

The heroes and monsters are the ones that ship. The Mastermind is made up.
"""

from dataclasses import dataclass

BARBARIAN, DWARF, ELF, WIZARD = HEROES = ("Barbarian", "Dwarf", "Elf", "Wizard")
GOBLIN, ORC, SKELETON, ZOMBIE, MUMMY = "Goblin", "Orc", "Skeleton", "Zombie", "Mummy"
TRAP = "Trap"
MASTERMIND = "Grey Duke"

CARDS = {"dice": {"Combat dice": {"attack": "white", "defend": "white"}}}
DICE = {
    BARBARIAN: (3, 2),
    DWARF: (2, 2),
    ELF: (2, 2),
    WIZARD: (1, 2),
    GOBLIN: (2, 1),
    ORC: (3, 2),
    SKELETON: (2, 2),
    ZOMBIE: (2, 3),
    MUMMY: (3, 4),
    TRAP: (2, 0),
}
"""Attack dice and defend dice."""
FACES = {"S": "skull", "H": "hero shield", "M": "monster shield"}
"""A throw of combat dice is a word of these letters."""

PLAN, QUESTS, EXTRA_CARDS = (2, 5), 3, 4
CENTRAL_ROOM, SMALL_ROOMS = "S", "HS"


@dataclass(frozen=True)
class Room:
    monsters: tuple[str, ...] = ()
    clue: bool = False
    trap: bool = False
    """It goes off."""


@dataclass(frozen=True)
class Corridor:
    """One combat die for each new door. A skull brings a wandering monster."""

    faces: str


@dataclass(frozen=True)
class Attack:
    """The defender throws only if there is a skull."""

    attacker: str
    defender: str
    attack: str
    defence: str
    damage: int


DEEDS = (
    Room((GOBLIN, GOBLIN)),
    Attack(BARBARIAN, GOBLIN, "SSH", "H", 2),
    Attack(DWARF, GOBLIN, "HM", "", 0),
    Attack(ELF, GOBLIN, "SH", "M", 0),
    Attack(GOBLIN, ELF, "SS", "HS", 1),
    Attack(DWARF, GOBLIN, "SM", "S", 1),
    Room(clue=True),
    Corridor("H"),
    Room((ORC, ORC, GOBLIN), trap=True),
    Attack(TRAP, DWARF, "SH", "SM", 1),
    Attack(ELF, GOBLIN, "SS", "S", 2),
    Attack(ORC, DWARF, "SHM", "HS", 0),
    Attack(ORC, ELF, "SSH", "HM", 1),
    Attack(BARBARIAN, ORC, "SHS", "SH", 2),
    Attack(DWARF, ORC, "SH", "MS", 0),
    Attack(ELF, ORC, "HS", "SS", 1),
    Corridor("MS"),
    Attack(ORC, WIZARD, "HHM", "", 0),
    Attack(WIZARD, ORC, "H", "", 0),
    Attack(BARBARIAN, ORC, "SSS", "MH", 2),
    Room((SKELETON, ZOMBIE), clue=True),
    Attack(DWARF, SKELETON, "SS", "HS", 2),
    Attack(ELF, ZOMBIE, "SM", "MSH", 0),
    Attack(ZOMBIE, ELF, "SH", "HH", 0),
    Attack(BARBARIAN, ZOMBIE, "HSS", "SSH", 2),
    Room(clue=True),
    Room((MUMMY,), clue=True),
    Attack(BARBARIAN, MUMMY, "SMH", "SHSH", 1),
    Attack(DWARF, MUMMY, "HH", "", 0),
    Attack(MUMMY, BARBARIAN, "SSM", "SM", 2),
    Attack(BARBARIAN, MUMMY, "HSM", "MSHS", 0),
    Attack(DWARF, MUMMY, "SH", "SMHH", 0),
    Attack(ELF, MUMMY, "SS", "HSMS", 1),
)
CLUES = 4
