"""What a spell, a trap or another card does. The card is the players' to read."""

from engine.asking import Rule, choose, number, several, yes_no
from engine.game import task
from engine.games.axianquest.combat import card_attack
from engine.games.axianquest.decks import MOST_DICE
from engine.games.axianquest.figures import body_points, change, figure_option, learn, stat
from engine.games.axianquest.monsters import add_monsters, wandering_monster
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.kit.figures import fitted
from engine.prompts import Option

_EFFECTS = (
    Option(id="none", label="Nothing to count", weight=3),
    Option(id="body", label="BP lost"),
    Option(id="dice", label="Attack with dice"),
    Option(id="heal", label="BP healed"),
    Option(id="mind", label="MP lost"),
    Option(id="calm", label="MP healed"),
    Option(id="summon", label="Monsters appear", weight=0.3),
    Option(id="wandering", label="Wandering monster", weight=0.3),
)


@step
def card_effect(
    state: Quest, title: str, source: str | None = None, target: str | None = None, text: str = ""
) -> Rule[None]:
    key = f"effect/{source}/{target}"
    effect = yield from choose(key, fitted(title), _EFFECTS, text=text or "What does the card do?")
    if effect in ("summon", "wandering"):
        state.do_next(task(add_monsters) if effect == "summon" else task(wandering_monster))
    if effect in ("none", "summon", "wandering"):
        return
    targets = yield from several(
        f"{key}/targets",
        "On whom?",
        [figure_option(figure) for figure in state.figures],
        fewest=1,
        default=[figure.id for figure in state.figures if figure.id == target],
    )
    if effect == "dice":
        dice = yield from number(f"{key}/dice", "Attack dice", 1, MOST_DICE, default=2, typical=(1, 3))
        defended = yield from yes_no(f"{key}/defended", "Do they defend?", default=True)
        state.do_next(*(task(card_attack, "Card", dice, each, defended, source) for each in targets))
        return
    points = yield from number(f"{key}/{effect}", "How many points?", 0, 99, default=1, typical=(0, 1))
    changes = []
    for target_id in targets:
        if figure := state.figure(target_id):
            changes.append((yield from _apply(state, figure, effect, points, source)))
    if changes:
        state.tell(changes[0], working=changes[1:])


def _apply(state: Quest, figure: Hero | Monster, effect: str, points: int, source: str | None) -> Rule[str]:
    if effect in ("body", "heal"):
        return str(body_points(figure, source).change(points if effect == "heal" else -points))
    yield from learn(state, figure, "mind")
    before = stat(state, figure, "mind").value
    if effect == "mind":
        after = max(0, before - points)
    else:
        most = figure.most_mind if isinstance(figure, Hero) else before - figure.changes.get("mind", 0)
        after = max(before, min(most, before + points))
    if isinstance(figure, Hero):
        figure.mind = after
    else:
        change(state, figure, "mind", after)
    return f"{figure.name} MP {before} -> {after}"


@step
def cast_spell(state: Quest, monster_id: str, hero_id: str) -> None:
    monster, hero = state.monster(monster_id), state.figure(hero_id)
    if monster is None or hero is None:
        return
    spells = stat(state, monster, "spells").value
    change(state, monster, "spells", max(0, spells - 1))
    monster.target = hero_id
    state.note(f"{monster.name} spells {spells} -> {max(0, spells - 1)}")
    which = f"Draw 1 of its {spells} spells" if spells > 1 else "Its last spell"
    state.do_next(task(card_effect, f"{monster.name} casts", monster_id, hero_id, f"{which}, at {hero.name}"))
