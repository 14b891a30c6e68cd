"""Spending XP on stats, Powers and a second class. What the tracks show is the owner's data."""

from engine.asking import Rule, choose, choose_from
from engine.game import task
from engine.games.temple_of_horrors.cards.decks import POWERS, Card
from engine.games.temple_of_horrors.cards.holding import go_ahead
from engine.games.temple_of_horrors.decks import SPACES, TRACK_NAMES, TRACKS
from engine.games.temple_of_horrors.menus import Entry, entry, submenu, which_hero
from engine.games.temple_of_horrors.party import (
    FREE_POWERS,
    MULTICLASS,
    change_numbers,
    class_numbers,
    free_classes,
    styles_of,
    take_top_card,
)
from engine.games.temple_of_horrors.quests import XP_IS_NEXT
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import ACTION, ELEMENTS, MANA, change_owned
from engine.prompts import Option

STYLE_COST = 4
_COUNTED = {"HP": "hp", "Action": ACTION, "Mana": MANA}
_MEEPLES = {"Offence": "sword", "Defence": "shield"}


def advance_cost(space: int) -> int:
    return 2 if space == SPACES else 1


def _too_dear(hero: Hero, cost: int) -> str:
    return f"Costs {cost} XP, has {hero.xp}" if cost > hero.xp else ""


def _pay(hero: Hero, cost: int, worth: int) -> str:
    """`worth` is the part that a campaign counts: that of cards and stats."""
    before, hero.xp = hero.xp, max(0, hero.xp - cost)
    hero.xp_spent += worth
    return f"XP {before} -> {hero.xp}"


def _reward_after(state: Temple, track: str, earlier: list[str]) -> Rule[str]:
    """That of the space after those that gave the `earlier` ones. It is a word, or "amount element"."""
    space = len(earlier) + 1
    card = f"{track} space {space}"
    if track in _COUNTED:
        bonus = yield from TRACKS.number(state, card, "bonus")
        return f"{bonus} {_COUNTED[track]}" if bonus else ""
    if track in _MEEPLES:
        meeple = yield from TRACKS.word(state, card, "meeple")
        return "" if meeple == "none" else f"1 {meeple} {_MEEPLES[track]}"
    if space == SPACES:
        return "recovery"
    shown = "extra move" not in earlier and (yield from TRACKS.flag(state, card, "extra_move"))
    return "extra move" if shown else ""


def _apply(hero: Hero, reward: str, sign: int) -> str:
    if not reward[:1].isdigit():
        return f"{'Gains' if sign > 0 else 'Loses'} the {reward}" if reward else "No bonus on that space"
    amount, element = int(reward[0]) * sign, reward[2:]
    if element == "hp":
        before, hero.max_hp = hero.max_hp, max(1, hero.max_hp + amount)
        had, hero.hp = hero.hp, min(hero.max_hp, hero.hp + max(0, amount))
        marker = f", HP {had} -> {hero.hp}" if had != hero.hp else ""
        return f"Max HP {before} -> {hero.max_hp}{marker}"
    change_owned(hero, element, amount)
    return f"{amount:+} {ELEMENTS[element]}"


@step
def raise_stat(state: Temple, hero_id: str, track: str) -> Rule[None]:
    hero = state.hero(hero_id)
    space = len(hero.tracks.get(track, [])) + 1
    reward = yield from _reward_after(state, track, hero.tracks.get(track, []))
    hero.tracks.setdefault(track, []).append(reward)
    paid = _pay(hero, advance_cost(space), advance_cost(space))
    state.tell(f"{track} track to {space}. {_apply(hero, reward, 1)}", working=[hero.name, paid])


def reread_track(state: Temple, card: str) -> Rule[None]:
    """Whoever has reached a corrected space trades its old reward for the new."""
    track, _, space = card.partition(" space ")
    for hero in state.living:
        if len(gains := hero.tracks.get(track, [])) <= (at := int(space) - 1):
            continue
        old, new = gains[at], (yield from _reward_after(state, track, gains[:at]))
        if new == old:
            continue
        gains[at] = new
        if track in _COUNTED:
            more = int(new[:1] or 0) - int(old[:1] or 0)
            changes = [_apply(hero, f"{abs(more)} {_COUNTED[track]}", 1 if more > 0 else -1)]
        else:
            changes = [_apply(hero, reward, sign) for reward, sign in ((old, -1), (new, 1)) if reward]
        state.tell(f"{hero.name}: {', '.join(changes)}")


@step
def lower_stat(state: Temple) -> Rule[None]:
    if not (heroes := [hero for hero in state.living if any(hero.tracks.values())]):
        return
    hero = yield from which_hero(state, "lower/who", "Whose stat drops?", heroes)
    raised = {track: f"{track} {len(gains)}" for track, gains in hero.tracks.items() if gains}
    track = yield from choose(f"lower/{hero.id}", "Which stat?", raised)
    space = len(hero.tracks[track])
    hero.xp_spent = max(0, hero.xp_spent - advance_cost(space))
    state.tell(
        f"{hero.name} {track} track {space} -> {space - 1}. {_apply(hero, hero.tracks[track].pop(), -1)}"
    )


@step
def gain_power(state: Temple, hero_id: str) -> Rule[None]:
    hero, free = state.hero(hero_id), FREE_POWERS in state.variants
    key = f"power/{hero.id}"
    deck = yield from choose_from(
        f"{key}/deck", "From which deck?", hero.classes, lambda name: Option(id=name, label=name)
    )
    text = "Any of the deck" if free else "The next in the deck"
    in_play = [name for other in state.heroes for name in other.powers]
    name = yield from POWERS.pick(state, key, "Which Power?", text=text, in_play=in_play)
    if name in hero.powers:
        state.tell(f"{hero.name} already has {name}")
        return
    due = hero.deck_places.get(deck, 0) + 1
    place = due if free else (yield from POWERS.number(state, name, "place"))
    price = yield from POWERS.number(state, name, "xp")
    cost = price + 1 if len(hero.classes) > 1 else price
    out_of_order = f"Card {due} is next" if place != due else ""
    if (yield from go_ahead(f"{key}/anyway", name, _too_dear(hero, cost) or out_of_order)):
        yield from Card(POWERS, name).read_timing(state)
        hero.powers[name], hero.deck_places[deck] = 1, due
        state.tell(f"{hero.name} gains {name}", working=[_pay(hero, cost, price)], tone="good")


@step
def upgrade_power(state: Temple, hero_id: str, name: str) -> Rule[None]:
    hero, card = state.hero(hero_id), Card(POWERS, name, 2)
    cost = yield from card.number(state, "xp")
    if (yield from go_ahead(f"upgrade/{hero.id}/{name}", name, _too_dear(hero, cost))):
        yield from card.read_timing(state)
        hero.powers[name] = 2
        state.tell(f"Flip {name} to level 2", working=[_pay(hero, cost, cost)], tone="good")


def _card_spaces(hero: Hero) -> int:
    return max(0, len(hero.powers) - 1)


@step
def add_class(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    second = yield from choose(
        f"class/{hero.id}", "Second class?", {name: name for name in free_classes(state)}
    )
    before, single = hero.max_hp, (yield from class_numbers(state, hero.classes))
    change_numbers(hero, single, (yield from class_numbers(state, [*hero.classes, second])))
    hero.classes.append(second)
    yield from take_top_card(state, hero, f"class/{hero.id}/top")
    working = [f"Max HP {before} -> {hero.max_hp}", _pay(hero, _card_spaces(hero), 0)]
    state.tell(f"{hero.name} is also a {second}", working=working)


@step
def learn_style(state: Temple, hero_id: str) -> None:
    hero = state.hero(hero_id)
    hero.styles = ["melee", "ranged"]
    state.tell(f"{hero.name} knows both styles", working=[_pay(hero, STYLE_COST, 0)])


@step
def spend_xp(state: Temple, hero_id: str, last: str = "") -> Rule[None]:
    """The menu comes back after each purchase, the `last`, until the XP is spent."""
    hero, entries = state.hero(hero_id), []
    if last and not hero.xp:
        state.habits[XP_IS_NEXT] = "yes"
        return
    for track in TRACK_NAMES:
        if (space := len(hero.tracks.get(track, [])) + 1) <= SPACES:
            cost = advance_cost(space)
            raised = task(raise_stat, hero.id, track)
            entries.append(entry(track, f"{track} track: {cost} XP", raised, warning=_too_dear(hero, cost)))
    entries.append(entry("power", "New Power...", task(gain_power, hero.id), weight=2))
    for name in (name for name, level in hero.powers.items() if level == 1):
        entries.append(
            entry(
                f"upgrade/{name}",
                f"Flip {name}",
                task(upgrade_power, hero.id, name),
                hint="To level 2",
            )
        )
    if len(hero.classes) > 1:
        if set((yield from styles_of(state, hero.classes[1]))) - set(hero.styles):
            warning = _too_dear(hero, STYLE_COST)
            entries.append(
                entry(
                    "style",
                    f"Other style: {STYLE_COST} XP",
                    task(learn_style, hero.id),
                    warning=warning,
                    weight=4,
                )
            )
    elif MULTICLASS in state.variants and free_classes(state):
        entries.append(
            entry(
                "class",
                "Second class...",
                task(add_class, hero.id),
                warning=_too_dear(hero, _card_spaces(hero)),
            )
        )
    entries = [Entry(one.option, (*one.tasks, task(spend_xp, hero.id, one.option.id))) for one in entries]
    # Under the cursor's row come the other things to buy, and above it the same again.
    again = [one for one in entries if one.option.id == last]
    entries = [one for one in entries if one.option.id != last] + again
    if others := [
        one
        for one in state.living
        if one is not hero and one.xp and not state.counted and not state.melee_rooms
    ]:
        richest = max(others, key=lambda one: one.xp)
        entries.append(entry("next", f"{richest.name}'s XP...", task(spend_xp, richest.id), weight=0.3))
    yield from submenu(
        state,
        f"xp/{hero.id}",
        f"{hero.name}: {hero.xp} XP",
        entries,
        default="back" if last else "",
        leave="Done",
    )
