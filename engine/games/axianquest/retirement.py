"""Retirement."""

from engine.games.axianquest.state import Hero, Quest

RETIRING_FAME = 7


def titled(hero: Hero) -> str:
    return f"{hero.name} the Slayer" if hero.slayer else hero.name


def leave(state: Quest, hero: Hero) -> None:
    chronicle = state.chronicle
    chronicle.heroes = [other for other in chronicle.heroes if other.id != hero.id]
    chronicle.party = [other for other in chronicle.party if other != hero.id]


def retire_heroes(state: Quest) -> None:
    """Nobody retires while the hunt for the Mastermind is still to be played."""
    if state.hunting:
        return
    for hero in [hero for hero in state.chronicle.heroes if hero.fame >= RETIRING_FAME]:
        leave(state, hero)
        state.chronicle.retired.append(f"Lord/Lady {titled(hero)}")
        state.tell(
            f"Lord/Lady {hero.name}: artifacts and treasure leave play", verdict="RETIRES", tone="good"
        )
