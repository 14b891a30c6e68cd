"""Abilities that strike: attacks, and effects on enemies that need no roll."""

from collections.abc import Sequence
from dataclasses import replace

from engine.asking import Rule, choose
from engine.game import task
from engine.games.dungeons_of_infinity.abilities.aiming import Aim, provoke, take_aim
from engine.games.dungeons_of_infinity.abilities.card import Outcome, Use, refusal
from engine.games.dungeons_of_infinity.combat import attack, enemies
from engine.games.dungeons_of_infinity.combat import formation as ranks
from engine.games.dungeons_of_infinity.combat.attack import Blow, Target, Wound
from engine.games.dungeons_of_infinity.decks import ABILITIES, ITEMS
from engine.games.dungeons_of_infinity.exploring.movement import free_retreat, travel
from engine.games.dungeons_of_infinity.fields import STATUSES
from engine.games.dungeons_of_infinity.hero import health, stats
from engine.games.dungeons_of_infinity.hero.effects import grant, has_from
from engine.games.dungeons_of_infinity.lord import moves
from engine.games.dungeons_of_infinity.state import Effect, Enemy, Hero
from engine.kit.effects import Line
from engine.prompts import Tone
from engine.state import Task

SHIELD_SMASH_HIT = 3
NO_ROUT_OF_HEROES = ("Burning Vision", "Call of the Colossus")


def _area(use: Use, target: Target) -> Rule[list[Target]]:
    if isinstance(target, Hero):
        return [target]
    formation = use.state.formation_of(target)
    area = (yield from use.word("area")) if len(formation.standing) > 1 else "one"
    if area == "row":
        return [*formation.row(formation.row_of(target))]
    if area == "all":
        reach = yield from use.number("range")
        return [
            one
            for one in formation.standing
            if one is target or ranks.depth(use.state, one, use.hero) <= reach
        ]
    return [target]


def _is_bare_smash(use: Use, target: Target) -> bool:
    """Shield Smash with no shield, or no second enemy, is a plain attack."""
    if use.name != "Shield Smash":
        return False
    shielded = any(ITEMS.known(use.state, item.name, "type") == "shield" for item in stats.equipped(use.hero))
    return isinstance(target, Hero) or not shielded or len(use.state.formation_of(target).standing) == 1


def _rout(use: Use, target: Target) -> Rule[bool]:
    state, hero = use.state, use.hero
    feared = dict.fromkeys((yield from use.elements()), 1)
    if feared and not (yield from attack.element_damage(state, target, feared))[1]:
        return False
    if isinstance(target, Hero):
        if use.name in NO_ROUT_OF_HEROES or target.exhausted:
            return False
        target.fled_from.append(hero.seat)
        state.do_next(task(travel, target.seat, "flee"))
    elif (yield from enemies.is_minion(state, target)):
        yield from ranks.defeat(state, target, hero)
    elif use.name != "Force of Nature":
        return False
    elif target.is_lord:
        hero.noise_token = 0
        yield from moves.flee(state, target)
    else:
        yield from ranks.defeat(state, target, hero, drops=False)
    return True


def _is_sapped(use: Use, target: Target) -> bool:
    if isinstance(target, Hero):
        return has_from(use.state, target, use.name)
    return any(one.why == use.name and target.numbers.name_in(one.dial) for one in use.state.modifiers)


def _sap(use: Use, target: Target, stat: str) -> Rule[str]:
    if _is_sapped(use, target) and not use.anyway:
        return f", {stats.LABELS[stat]} already lowered"
    amount = abs((yield from use.at_level("amount")))
    if isinstance(target, Hero):
        grant(use.state, target, Effect(name=use.name, source="ability", trait=stat, amount=-amount, turns=1))
    else:
        target.numbers.modify(use.state, stat, -amount, "round", use.name)
    return f", -{amount} {stats.LABELS[stat]}"


def _only_saps(use: Use) -> bool:
    power_is, status = (ABILITIES.known(use.state, use.name, field) for field in ("power_is", "status"))
    return power_is == "none" and status in stats.LABELS


def objection(use: Use) -> str:
    """Why the rules forbid it now, as far as the card is known."""
    near = attack.enemies_near(use.state, use.hero)
    repeated = near and _only_saps(use) and all(_is_sapped(use, enemy) for enemy in near)
    return "Already in effect this round" if repeated else ""


def land_on(use: Use, target: Target, blow: Blow) -> Rule[Wound]:
    """The card's whole effect on one target."""
    state = use.state
    if (
        isinstance(target, Enemy)
        and (yield from use.flag("minions_only"))
        and not (yield from enemies.is_minion(state, target))
    ):
        return Wound(0, f"{target.name} is no Minion", "", immune=True)
    elements, status = (yield from use.elements()), (yield from use.word("status"))
    if elements and isinstance(target, Enemy) and (yield from use.word("element_when")) == "round":
        target.delayed_damage += (yield from attack.element_damage(state, target, elements))[1]
        elements = {}
    behind = isinstance(target, Enemy) and ranks.depth(state, target, use.hero) > 1
    statuses = [status] if status in STATUSES and not (use.name == "Thundering Charge" and behind) else []
    wound = yield from attack.land(
        state, use.hero, target, replace(blow, elements=elements, statuses=statuses)
    )
    if status in stats.LABELS and not wound.fatal:
        wound.text += yield from _sap(use, target, status)
    elif status == "flee" and not wound.fatal and (yield from _rout(use, target)):
        wound.text = f"{target.name} flees"
    return wound


def _splash(use: Use, struck: Sequence[Target]) -> Rule[list[tuple[Target, Wound]]]:
    """An element that also reaches the rest of the front row."""
    state, first = use.state, struck[0]
    elements = yield from use.elements()
    if isinstance(first, Hero) or not elements or (yield from use.word("element_when")) != "front":
        return []
    blow = Blow(power_is="none", elements=elements)
    wounds: list[tuple[Target, Wound]] = []
    for enemy in state.formation_of(first).standing:
        spared = any(enemy is one for one in struck) or ranks.depth(state, enemy, use.hero) > 1
        if not spared and (yield from attack.element_damage(state, enemy, elements))[1]:
            wounds.append((enemy, (yield from attack.land(state, use.hero, enemy, blow))))
    return wounds


def hit_with(use: Use, target: Target) -> Rule[list[tuple[Target, Wound]]]:
    if _is_bare_smash(use, target):
        return [(target, (yield from attack.land(use.state, use.hero, target, Blow())))]
    struck = yield from _area(use, target)
    power_is = yield from use.word("power_is")
    blow = Blow(power_is=power_is, power=0 if power_is == "none" else (yield from use.at_level("power")))
    splashed = yield from _splash(use, struck)
    wounds = []
    for one in struck:
        wounds.append((one, (yield from land_on(use, one, blow))))
    return wounds + splashed


def _took_effect(wounds: Sequence[tuple[Target, Wound]]) -> bool:
    return any(not wound.immune for _, wound in wounds)


def _in_brief(use: Use, wounds: Sequence[tuple[Target, Wound]], verdict: str) -> str:
    """Several wounds by place, so that they fit on one screen: "F1, F3; F2 takes 5" under KILL."""

    def named(target: Target) -> str:
        standing = isinstance(target, Enemy) and use.state.enemy(target.id)
        return (enemies.position(use.state, standing) if standing else "") or target.name

    def fate(target: Target, wound: Wound) -> str:
        return wound.text.replace(target.name, named(target), 1)

    dead = ", ".join(named(target) for target, wound in wounds if wound.fatal)
    dead = f"Kills {dead}" if dead and verdict != "HIT" else dead
    return "; ".join(filter(None, [dead, *(fate(*one) for one in wounds if not one[1].fatal)]))


def tell_wounds(
    use: Use, wounds: Sequence[tuple[Target, Wound]], verdict: str, rolled: Sequence[int], needed: str
) -> Rule[None]:
    working = [needed] if needed else []
    if len(wounds) == 1:
        text = wounds[0][1].text
        working += [wounds[0][1].working] if wounds[0][1].working else []
    else:
        text = _in_brief(use, wounds, verdict)
        for target, wound in wounds:
            use.state.note(f"{target.name}: {wound.text}", working=[wound.working])
    fatal = verdict == "HIT" and any(wound.fatal for _, wound in wounds)
    tone: Tone = "good" if wounds else "bad"
    if not wounds:
        text = f"{use.name} misses"
    elif _took_effect(wounds) and use.hero.level < health.TOP_LEVEL and (xp := (yield from use.number("xp"))):
        text += f", +{xp} XP"
    use.state.tell(text, verdict="KILL" if fatal else verdict, roll=rolled, working=working, tone=tone)


def alert_enemies(use: Use) -> list[int]:
    return [enemy.id for enemy in use.state.enemies if not enemy.statuses]


def aftermath(
    use: Use, aim: Aim, wounds: Sequence[tuple[Target, Wound]], rolled: int | None, alert: Sequence[int]
) -> Rule[Outcome]:
    state, hero = use.state, use.hero
    struck = [target for target, _ in wounds] or [aim.target]
    if not wounds and not state.facing(hero):
        # Even a miss turns all that it was aimed at.
        struck = yield from _area(use, aim.target)
    on_lord = any(map(attack.is_lord, struck))
    if not on_lord:
        hero.record("combat")
    if use.name == "Waltz of Wounds":
        struck = [target for target, wound in wounds if wound.damage]
    state.expire("attack")
    yield from provoke(use, aim, struck, rolled, alert)
    yield from ranks.bury(state, hero)
    if wounds and (yield from use.word("status")) == "retreat":
        state.do_next(task(free_retreat, hero.seat))
    return Outcome(_took_effect(wounds), aim.place, on_lord)


def _futility(use: Use, target: Target) -> Rule[str]:
    """Why it could affect none of those it is aimed at."""
    if _only_saps(use) and all(_is_sapped(use, one) for one in (yield from _area(use, target))):
        return "Already in effect this round"
    # A new card is asked this only once it hits.
    icon = choose(
        "minions",
        use.name,
        {"no": "No", "yes": "Yes"},
        text="Minions Only icon?",
        default="no",
        assume="It is Minions Only",
    )
    if (yield from Line(ABILITIES, use.name, 0, assumes=True).says(use.state, "minions_only", icon)) == "no":
        return ""
    for one in (yield from _area(use, target)):
        if isinstance(one, Hero) or (yield from enemies.is_minion(use.state, one)):
            return ""
    return f"{target.name} is no Minion"


def strike_with(use: Use, *, rolls: bool) -> Rule[Outcome]:
    state, hero = use.state, use.hero
    if not (aim := (yield from take_aim(use))):
        return refusal("It has no target")
    if hero.exhausted:
        return Outcome(succeeded=False)
    if not use.anyway and (why := (yield from _futility(use, aim.target))):
        return refusal(why)
    alert = alert_enemies(use)
    if not rolls:
        wounds = yield from hit_with(use, aim.target)
        yield from tell_wounds(use, wounds, "", (), "")
        return (yield from aftermath(use, aim, wounds, None, alert))
    bonus = SHIELD_SMASH_HIT if _is_bare_smash(use, aim.target) else (yield from use.at_level("hit"))
    # By name, since that step plays this rule.
    again = Task(step="ability_takes_effect", args=(hero.seat, use.name, use.level, use.paid, use.anyway))
    check = yield from attack.roll_to_hit(state, hero, aim.target, bonus, f"ability/{use.name}", again)
    wounds = (yield from hit_with(use, aim.target)) if check.passed else []
    yield from tell_wounds(
        use, wounds, "HIT" if check.passed else "MISS", [check.rolled], f"Hit {check.target}"
    )
    return (yield from aftermath(use, aim, wounds, check.rolled, alert))
