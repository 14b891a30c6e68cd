"""What a tile does to a hero who enters it, by whatever way."""

from engine.asking import Rule, yes_no
from engine.game import task
from engine.games.dungeons_of_infinity import places
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.exploring.tokens import suffer
from engine.games.dungeons_of_infinity.state import Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step


def _meet_blockers(state: Dungeon, hero: Hero) -> Rule[None]:
    for other in state.heroes:
        if other is hero or not other.blocking or other.place != hero.place or other.seat in hero.assailants:
            continue
        key, title = f"block/{other.seat}/{hero.seat}", f"Block {hero.name}?"
        if (yield from yes_no(key, title, text=f"{other.name} decides.")):
            hero.assailants.append(other.seat)
            state.tell(f"{hero.name} must Escape to go on", verdict="BLOCKED")


def draw_the_waiting(state: Dungeon, hero: Hero) -> None:
    """The enemies past the ninth in another hero's formation."""
    for formation in state.formations_at(hero.place):
        if formation.extra and formation.focus not in (None, hero.seat):
            state.tell(f"The enemies under the back row Focus on {hero.name}")
            for enemy in list(formation.extra):
                ranks.pull(state, enemy, hero)


@step
def meet_tile(state: Dungeon, seat: int, evading: bool = False) -> Rule[None]:
    """`places.put` queues it. A rule that cannot wait plays it sooner, and it is then not played again."""
    hero = state.heroes[seat]
    state.agenda = [pending for pending in state.agenda if pending != task(meet_tile, seat)]
    for token in list(state.tiles[hero.place].tokens):
        yield from suffer(state, hero, token)
    if hero.exhausted:
        return
    if not evading:
        draw_the_waiting(state, hero)
    yield from _meet_blockers(state, hero)


def finish_entering(state: Dungeon, hero: Hero) -> Rule[None]:
    if task(meet_tile, hero.seat) in state.agenda:
        yield from meet_tile(state, hero.seat)


def lay_token(state: Dungeon, hero: Hero, place: str, token: str, key: str) -> Rule[None]:
    """It strikes those in the tile once, even one who only now turns out to be there."""
    party = yield from places.party_at(state, place, hero, key)
    for one in party:
        yield from finish_entering(state, one)
    state.tiles[place].tokens.append(token)
    for one in party:
        yield from suffer(state, one, token)
