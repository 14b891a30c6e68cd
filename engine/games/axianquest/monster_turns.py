"""Monsters: what each kind does in its turn. Without the map, the players say whom it reaches."""

from engine.asking import Rule, choose
from engine.game import task
from engine.games.axianquest.combat import attack
from engine.games.axianquest.effects import cast_spell
from engine.games.axianquest.figures import figure_option, learn, numbers, stat, trait
from engine.games.axianquest.map import hunting
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import ROUTE, on_the_map
from engine.kit.cutting_in import can_wait
from engine.prompts import Option

MELEE = "Nearest hero with a free square beside."
PASSING = "Most distant hero with a free square beside."
RANGED = "Shoots the nearest hero in sight, then backs off. Else moves far off into sight, then shoots."
SPELLS = "Casts a random spell as if shooting. If it cannot, it fights in melee."
TIES = "Tie: youngest picks."


def _conduct(state: Quest, monster: Monster) -> str:
    if stat(state, monster, "spells").value:
        return SPELLS
    if _shoots(state, monster):
        return RANGED
    return MELEE if trait(state, monster, "passes") == "nothing" else PASSING


def _shoots(state: Quest, monster: Monster) -> bool:
    """A caster that is out of spells fights in melee, whatever else its card says."""
    return trait(state, monster, "style") == "ranged" and not int(trait(state, monster, "spells") or 0)


def _waiting(state: Quest) -> list[Monster]:
    return [monster for monster_id in state.turn.waiting if (monster := state.monster(monster_id))]


def _options(state: Quest, monster: Monster) -> list[Option]:
    def option(deed: str, label: str, hero: Hero) -> Option:
        return Option(id=f"{deed}/{hero.id}", label=f"{label} {hero.name}", hint=figure_option(hero).hint)

    heroes = state.heroes_standing
    casts = heroes if stat(state, monster, "spells").value else []
    options = [
        *(option("cast", "Spell at", hero) for hero in casts),
        *(option("attack", "Attacks", hero) for hero in heroes),
        Option(id="none", label="Reaches nobody"),
    ]
    if len(_waiting(state)) > 1:
        options.append(Option(id="rest", label="Nor do the others", weight=0.3))
        options.append(Option(id="other", label="Another goes first", weight=0.3))
    return options


def _likeliest(state: Quest, monster: Monster) -> str:
    """Whom it attacked last, or else a hero who has been attacking it."""
    hero = min(state.heroes_standing, key=lambda hero: (hero.id != monster.target, hero.target != monster.id))
    return f"{'cast' if stat(state, monster, 'spells').value else 'attack'}/{hero.id}"


def _done(state: Quest, monster_id: str) -> None:
    state.turn.waiting = [other for other in state.turn.waiting if other != monster_id]


@step
def monster_turn(state: Quest, monster_id: str) -> Rule[None]:
    if (monster := state.monster(monster_id)) is None:
        return
    yield from can_wait(state, learn(state, monster, "style", "spells", "passes", "move"))
    question = choose(
        f"monster/{monster_id}",
        lambda: f"{monster.name}, Mv {stat(state, monster, 'move').value}",
        lambda: _options(state, monster),
        text=lambda: f"{_conduct(state, monster)} {TIES}",
        default=lambda: _likeliest(state, monster),
        routine=True,
    )
    deed, _, hero_id = (yield from can_wait(state, question)).partition("/")
    if deed == "other":
        state.do_next(task(pick_monster))
        return
    _done(state, monster_id)
    for moved in [monster, *_waiting(state)] if deed == "rest" else [monster]:
        numbers(moved).expire(state, "roll", "move")
    if deed == "rest":
        state.turn.waiting = []
    elif deed != "none":
        state.do_next(task(cast_spell if deed == "cast" else attack, monster_id, hero_id))


@step
def pick_monster(state: Quest) -> Rule[None]:
    waiting = _waiting(state)
    if len(waiting) > 1:
        places = state.board.places if state.board else {}
        options = [Option(id="all", label="All, as listed")] if state.board else []
        options += [Option(id=one.id, label=one.name, cell=places.get(one.id)) for one in waiting]
        question = choose(
            "monster/next", "Which monster next?", options, text="The oldest player picks.", default="all"
        )
        chosen = yield from can_wait(state, question)
        state.turn.in_order = chosen == "all"
        waiting.sort(key=lambda monster: monster.id != chosen)
    if waiting:
        state.do_next(task(mapped_monster_turn if state.board else monster_turn, waiting[0].id))


@step
def mapped_monster_turn(state: Quest, monster_id: str) -> Rule[None]:
    monster, board = state.monster(monster_id), state.board
    if monster is None or board is None or monster_id not in board.places:
        return

    def play() -> Rule[None]:
        yield from learn(state, monster, "style", "spells", "passes", "move")
        casts = stat(state, monster, "spells").value > 0
        if casts or _shoots(state, monster):
            hero_id, moved = yield from hunting.take_aim(state, board, monster)
            if hero_id:
                deed = task(cast_spell if casts else attack, monster_id, hero_id)
                state.do_next(deed, *([] if moved else [task(hunting.back_off, monster_id)]))
                return
        if hero_id := (yield from hunting.close_in(state, board, monster)):
            state.do_next(task(attack, monster_id, hero_id))

    # Whoever falls meanwhile, the monster's turn is worked out afresh.
    yield from on_the_map(state, play(), ROUTE, *(figure.id for figure in state.figures))
    _done(state, monster_id)


def next_monster(state: Quest) -> bool:
    """Queue the next monster's turn, if one is still waiting."""
    if not (waiting := _waiting(state)):
        return False
    if state.board is None:
        state.do_next(task(monster_turn, waiting[0].id))
    else:
        state.do_next(task(mapped_monster_turn, waiting[0].id) if state.turn.in_order else task(pick_monster))
    return True
