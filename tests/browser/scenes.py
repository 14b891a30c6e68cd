"""Positions in Dungeons of Infinity that no change to its practice fight can disturb."""

from engine.game import task
from engine.games.dungeons_of_infinity.turns import begin_turn
from tests.engine.games.dungeons_of_infinity.scenes import foes, give, mapped, party

DOI = "dungeons-of-infinity"
FIVE = ("Paladin", "Wave Warper", "Fire Mage", "Alchemist", "Assassin")


def open_at(served, state):
    state.agenda = [task(begin_turn, seat) for seat in range(len(state.heroes))] * 3
    served.start_at(DOI, state)
    return served


def attack(served):
    return next(one.id for one in served.prompt.options if one.id.startswith("attack"))


def fight(served, *, unknown=(), switches=()):
    """The Monk, who hits on a 3, faces a Rat whose card lacks the `unknown` fields. The Bard is next."""
    state = party("Monk", "Bard", switches=switches, threat=5)
    foes(state, "Rat")
    state.cards["enemies"]["Rat"]["health"] = 30
    for field in unknown:
        del state.cards["enemies"]["Rat"][field]
    return open_at(served, state)


def full_table(served, *, on_a_map):
    """Five equipped heroes, in two fights."""
    state = mapped("1-S-2", *FIVE)[0] if on_a_map else party(*FIVE)
    for seat, hero in enumerate(state.heroes):
        give(state, "Studded Leather Armor", "body", seat)
        hero.statuses = {"confused": 1} if seat == 3 else hero.statuses
    foes(state, *["Skeleton Archer", "Venomous Spider", "Fire Sub-Demon"] * 3)
    foes(state, "Spider", "Spider", "Werebear", "Spider", seat=1)
    return open_at(served, state)
