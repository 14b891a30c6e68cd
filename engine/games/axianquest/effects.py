"""What a spell, an artefact, a trap or another card does. A card with a name is asked only once."""

from dataclasses import dataclass
from functools import partial

from engine.asking import Rule, choose, number, yes_no
from engine.game import task
from engine.games.axianquest.combat import card_attack
from engine.games.axianquest.decks import (
    DECKS,
    EFFECTS,
    EXPIRIES,
    LENGTHS,
    MOST_DICE,
    NUMBERS,
    SPELLS,
    TARGETS,
    TRAPS,
)
from engine.games.axianquest.figures import (
    body_points,
    change,
    figure_option,
    learn,
    mind_points,
    numbers,
    raise_number,
    stat,
)
from engine.games.axianquest.monsters import add_monsters, wandering_monster
from engine.games.axianquest.state import Hero, Monster, Quest
from engine.games.axianquest.steps import step
from engine.kit.effects import UNNAMED, Effect, Line, StoredLine, play_effect
from engine.kit.figures import pick, pick_several
from engine.kit.wording import counted
from engine.prompts import Option
from engine.state import Task


@dataclass(frozen=True)
class _Card:
    state: Quest
    title: str
    source: str | None
    target: str | None

    @property
    def key(self) -> str:
        return f"effect/{self.source}/{self.target}"

    def effects(self) -> list[Effect]:
        return [
            Effect(id, label, partial(self._play, id), weight=_WEIGHTS.get(id, 1))
            for id, label in EFFECTS.items()
        ]

    def then(self, line: Line) -> Task:
        return task(card_effect, self.title, self.source, self.target, line=line.stored)

    def _play(self, effect: str, line: Line) -> Rule[None]:
        tasks = []
        if effect in _ARRIVALS:
            tasks = [_ARRIVALS[effect]]
        elif effect == "dice":
            tasks = yield from self._attacks(line, (yield from self._targets(line, effect)))
        else:
            targets = yield from self._targets(line, effect)
            changing = {"number": self._numbers, "held": self._hold, "freed": self._hold}.get(
                effect, self._points
            )
            if changes := (yield from changing(line, targets, effect)):
                self.state.tell(changes[0], working=changes[1:])
        self.state.do_next(*tasks, *([self.then(line.next)] if line.deck else []))

    def _targets(self, line: Line, effect: str) -> Rule[list[Hero | Monster]]:
        state, whom = self.state, "some"
        if line.deck:
            # A monster's spell has both a user and a victim, so the choice names the one that it means.
            targets = TARGETS | {"self": "Its victim" if line.deck is TRAPS else "Its user"}
            whom = yield from line.says(state, "whom", choose(f"{self.key}/whom", "It works on", targets))
        if whom in ("monsters", "heroes"):
            return list(state.monsters_standing if whom == "monsters" else state.heroes_standing)
        if whom == "self" and (user := state.figure(self.source or self.target)):
            return [user]
        likely = self._likeliest(effect)
        if whom == "some" or not state.figures:
            ticked = [figure for figure in state.figures if figure.id == likely]
            return (
                yield from pick_several(
                    f"{self.key}/targets", "On whom?", state.figures, figure_option, default=ticked
                )
            )
        # A monster's spell was cast at a hero, so that is not asked twice.
        aimed = effect in _HARMS and state.monster(self.source) and state.figure(self.target)
        one = yield from pick(
            state,
            f"{self.key}/target",
            "On whom?",
            state.figures,
            figure_option,
            default=likely,
            assume="Another target" if aimed else "",
        )
        return [one]

    def _likeliest(self, effect: str) -> str | None:
        """Harm goes to the other side, and help to the card's user. A changed number can be either."""
        state, user = self.state, self.state.figure(self.source)
        if isinstance(user, Hero):
            foe = state.monster(self.target) or next(iter(state.monsters_standing), None)
            return (foe.id if foe else None) if effect in _HARMS else user.id
        return user.id if user and effect not in (*_HARMS, "number") else self.target

    def _attacks(self, line: Line, targets: list[Hero | Monster]) -> Rule[list[Task]]:
        how_many = number(f"{self.key}/dice", "Attack dice", 1, MOST_DICE, default=2, typical=(1, 3))
        dice = yield from line.says(self.state, "amount", how_many)
        whether = yes_no(f"{self.key}/defended", "Do they defend?", default=True)
        defended = yield from line.says(self.state, "defend", whether)
        name, trap = line.card or "Card", line.deck is TRAPS
        fields = [f"amount_{line.number}", f"defend_{line.number}"] if line.deck else []
        return [
            task(card_attack, name, dice, one.id, defended, self.source, trap=trap, fields=fields)
            for one in targets
        ]

    def _points(self, line: Line, targets: list[Hero | Monster], effect: str) -> Rule[list[str]]:
        how_many = number(f"{self.key}/{effect}", "How many points?", 0, 99, default=1, typical=(0, 1))
        points = yield from line.says(self.state, "amount", how_many)
        changes = []
        for figure in targets:
            if effect in ("mind", "calm"):
                yield from learn(self.state, figure, "mind")
                health = mind_points(self.state, figure)
            else:
                health = body_points(figure, self.source)
            dealer = self.state.figure(self.source or "")
            if effect == "body" and isinstance(dealer, Hero) and isinstance(figure, Monster):
                self.state.tally(dealer.name).damage += points
            if figure.standing:
                changes.append(
                    str(health.heal(points) if effect in ("heal", "calm") else health.hurt(points))
                )
        return changes

    def _hold(self, line: Line, targets: list[Hero | Monster], effect: str) -> Rule[list[str]]:
        state, turns = self.state, 0
        if effect == "held":
            text = "If it lasts until broken, give 99 and free it with Adjust."
            how_many = number(
                f"{self.key}/turns", "How many turns?", 1, 99, default=1, text=text, typical=(1, 2)
            )
            turns = yield from line.says(state, "amount", how_many)
        state.turns_to_miss |= {figure.id: turns for figure in targets}
        fate = f"misses {counted(turns, 'turn')}" if turns else "is free"
        return [f"{figure.name} {fate}" for figure in targets]

    def _numbers(self, line: Line, targets: list[Hero | Monster], effect: str) -> Rule[list[str]]:
        state, key = self.state, self.key
        which = yield from line.says(state, "number", choose(f"{key}/number", "Which number?", NUMBERS))
        text = "In dice for a hero, in squares for a monster." if which == "move" else ""
        by = number(f"{key}/by", "By how much?", -MOST_DICE, MOST_DICE, default=1, text=text, typical=(-1, 2))
        amount = yield from line.says(state, "amount", by)
        lengths = [
            Option(id=id, label=label, weight=6 if id == "carried" else 1)
            for id, label in LENGTHS.items()
            if line.deck or id != "carried"
        ]
        length = yield from line.says(state, "length", choose(f"{key}/length", "For how long?", lengths))
        changes = []
        for figure in targets:
            field = "move_dice" if which == "move" and isinstance(figure, Hero) else which
            yield from learn(state, figure, field)
            before = stat(state, figure, field).value
            if length in EXPIRIES:
                numbers(figure).modify(state, field, amount, length, line.card or "card")
            elif length == "carried" and isinstance(figure, Hero):
                added = figure.carries.setdefault(line.card, {})
                if field in added:
                    changes.append(f"{figure.name} has it already")
                    continue
                added[field] = raise_number(figure, field, amount)
            else:
                raise_number(figure, field, amount)
            changes.append(f"{figure.name} {NUMBERS[which]} {before} -> {stat(state, figure, field).value}")
        return changes


_HARMS = ("body", "dice", "mind", "held")
_WEIGHTS = {"number": 4, "held": 0.3, "summon": 0.3, "wandering": 0.3}
_ARRIVALS = {"summon": task(add_monsters), "wandering": task(wandering_monster)}


@step
def card_effect(
    state: Quest,
    title: str,
    source: str | None = None,
    target: str | None = None,
    text: str = "",
    line: StoredLine = None,
) -> Rule[None]:
    """One line of a card at a time. A card with no name has one."""
    card, this = _Card(state, title, source, target), Line.restored(line, DECKS)
    first = this.number == 1
    text = text or ("What does the card do?" if first else "What else does it do?")
    done = "Nothing to count" if first else "Nothing more"
    if (yield from play_effect(state, card.key, title, card.effects, this, text=text, done=done)) is UNNAMED:
        state.do_next(card.then(UNNAMED))


@step
def play_card(state: Quest, source: str | None, target: str | None, title: str, text: str = "") -> Rule[None]:
    name = yield from SPELLS.pick(state, f"spell/{source}", title, text=text)
    state.do_next(task(card_effect, name, source, target, line=Line(SPELLS, name).stored))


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
    state.do_next(task(play_card, monster_id, hero_id, f"{monster.name} casts", f"{which}, at {hero.name}"))


def put_away(state: Quest, hero: Hero, card: str) -> None:
    before = {field: getattr(hero, field) for field in hero.carries[card]}
    for field, amount in hero.carries.pop(card).items():
        raise_number(hero, field, -amount)
    changes = [
        f"{NUMBERS[field.removesuffix('_dice')]} {was} -> {getattr(hero, field)}"
        for field, was in before.items()
    ]
    state.tell(f"{hero.name} puts away {card}", working=changes)


@step
def put_card_away(state: Quest) -> Rule[None]:
    carried = {f"{hero.id}/{card}": (hero, card) for hero in state.party for card in hero.carries}
    options = [Option(id=id, label=card, hint=hero.name) for id, (hero, card) in carried.items()]
    if options:
        hero, card = carried[(yield from choose("spell/away", "Put which card away?", options))]
        if card in hero.carries:
            put_away(state, hero, card)
