"""One roll from start to finish: meeples, the throw, cards, the choice of result, and the cubes' return."""

from dataclasses import dataclass, field, replace

from engine.asking import Rule, choose, cubes, number
from engine.dice import D12
from engine.games.temple_of_horrors.cards.decks import Card
from engine.games.temple_of_horrors.cards.holding import (
    STYLE_NAMES,
    add_to_roll,
    card_option,
    may_add_dodge,
    pay_for,
    pick_card,
    play_on_roll,
    playable,
)
from engine.games.temple_of_horrors.decks import BOARD, BOARDS
from engine.games.temple_of_horrors.rolling.attempt import Attempt, Result, describe, needs, target_of
from engine.games.temple_of_horrors.rolling.dice_variant import as_cubes, odds, roll_dice
from engine.games.temple_of_horrors.rolling.scoring import (
    UNLIMITED,
    ZONES,
    Aim,
    Bonuses,
    Score,
    Terms,
    Throw,
    choices,
    sums,
)
from engine.games.temple_of_horrors.state import Hero, Temple
from engine.games.temple_of_horrors.steps import step
from engine.games.temple_of_horrors.stock import MANA, in_stock, to_reserve
from engine.games.temple_of_horrors.switches import DICE_RED_RULE, SAVES_IGNORE_PENALTIES
from engine.prompts import Cubes, Notice, Option, Roll

DICE = "dice"
MEEPLE_BANDS = {"sword": ("black", "red", "orange"), "shield": ("yellow", "green")}
# A fair player's flicks, for the self-play bot.
_LANDINGS = {
    "black": 2.5,
    "red": 1,
    "orange": 2,
    "yellow": 2,
    "green": 2.5,
    "blue": 0.4,
    "white": 0.3,
    "off": 0.3,
}


@dataclass
class _Roll:
    state: Temple
    hero: Hero
    attempt: Attempt
    meeples: list[str] = field(default_factory=list)
    tripled: list[str] = field(default_factory=list)
    bare: bool = False
    """The second half of a repeated roll, which the first half's modifiers already cover."""
    most: int | None = None
    lost: int = 0
    on_board: int = 0
    rerolls: int = 0
    wounds: int = 0

    def _bonuses(self, stat: str) -> Bonuses:
        own: int = getattr(self.hero, stat)
        excused = self.attempt.style == "save" and self.state.switched_on(SAVES_IGNORE_PENALTIES)
        if own < 0 and (excused or self.attempt.borrowed):
            own = 0
        cards = [
            (one.amount, one.why) for one in self.state.modifiers if one.dial == f"{self.hero.id}.{stat}"
        ]
        return (own, self.hero.name), *cards

    def terms(self) -> Terms:
        house_rules = tuple(self.state.switches)
        if self.bare:
            return Terms(house_rules=house_rules)
        return Terms(
            to_hit=self.attempt.to_hit + self.hero.to_hit + self.state.bonus(f"{self.hero.id}.to_hit"),
            damage=self._bonuses("damage"),
            dodge=self._bonuses("dodge"),
            meeples=tuple(self.meeples),
            tripled=tuple(self.tripled),
            fleeing=self.attempt.fleeing,
            house_rules=house_rules,
        )

    def available(self) -> int:
        if self.most is not None:
            return self.most
        return self.attempt.borrowed or self._mana()

    def _mana(self) -> int:
        return in_stock(self.state, self.hero, MANA) - (0 if self.state.counted else self.rerolls)

    def read(self, seen: list[list[str]]) -> Throw:
        return Throw.of(
            seen, red_rule=DICE not in self.state.variants or self.state.switched_on(DICE_RED_RULE)
        )

    def preview(self, seen: list[list[str]]) -> Notice:
        throw, aim = self.read(seen), self.attempt.aim()
        best = choices(throw, self.terms(), aim)[0]
        verdict = f"{best.save} of {aim.dc}" if aim.dc is not None else f"{best.damage} / {best.dodge}"
        if throw.reds_lost:
            return Notice(text=f"{throw.reds_lost} on red: all lost", verdict=verdict, tone="warning")
        if len(seen) > self.available():
            return Notice(text=f"Only {self.available()} cubes allowed", verdict=verdict, tone="warning")
        reached = best.save >= aim.dc if aim.dc is not None else 0 < aim.damage <= best.damage
        return Notice(text=describe(best, aim), verdict=verdict, tone="good" if reached else "plain")

    def _meeple_options(self) -> list[Option]:
        options = []
        for kind, bands in MEEPLE_BANDS.items():
            placed = sum(band in bands for band in self.meeples)
            if in_stock(self.state, self.hero, f"white {kind}") > (0 if self.state.counted else placed):
                options += [
                    Option(id=f"{kind}/{band}", label=f"{kind.capitalize()} on {band}") for band in bands
                ]
            if (
                placed
                and bands[0] not in self.tripled
                and in_stock(self.state, self.hero, f"coloured {kind}")
            ):
                options.append(Option(id=f"{kind}/coloured", label=f"Coloured {kind}: x3"))
        return options

    def prepare(self) -> Rule[None]:
        state, hero = self.state, self.hero
        for turn in range(UNLIMITED):
            cards = {card.id: card for card in playable(state, hero, "before", self.attempt.style)}
            options = [*self._meeple_options(), *(card_option(hero, card) for card in cards.values())]
            if not options:
                return
            options.insert(0, Option(id="roll", label="Roll", weight=4))
            key = f"{self.attempt.key}/before/{turn}"
            chosen = yield from choose(
                key, self.attempt.title, options, text="Before rolling", default="roll"
            )
            if chosen == "roll":
                return
            if chosen in cards:
                yield from play_on_roll(state, hero, cards[chosen], self.attempt.style)
                continue
            kind, band = chosen.split("/")
            to_reserve(state, hero, f"coloured {kind}" if band == "coloured" else f"white {kind}")
            if kind == "shield" and (yield from BOARDS.word(state, BOARD, "shield")) == "other":
                more = yield from number(
                    f"{key}/shield", "Shield meeple", 0, 9, default=1, text="Dodge that it adds?"
                )
                add_to_roll(state, hero, "dodge", more, "Shield")
            elif band == "coloured":
                self.tripled += MEEPLE_BANDS[kind]
            else:
                self.meeples.append(band)

    def throw(self) -> Rule[Throw]:
        unseen = 0
        if self.available() <= 0:
            seen: list[list[str]] = []
        elif DICE in self.state.variants:
            seen = yield from self._dice()
        else:
            seen = yield from cubes(self._flick_prompt, self.preview)
            if not self.attempt.borrowed:
                unseen = (yield from self._confirm_thrown(len(seen))) - len(seen)
        throw = self.read(seen)
        self.on_board = throw.on_board
        self._lose(throw.reds_lost + throw.strays + unseen)
        if len(seen) > self.available() + (self.lost if self.state.counted else 0):
            self.state.note(f"Against the rules: {len(seen)} cubes were rolled")
        return throw

    def _flick_prompt(self) -> Cubes:
        attempt, to_hit = self.attempt, self.terms().to_hit
        text = ", ".join(filter(None, (attempt.text, f"{to_hit:+} to hit" if to_hit else "")))
        most = max(0, self.available())
        return Cubes(
            key=attempt.key, title=attempt.title, text=text, zones=ZONES, most=most, weights=_LANDINGS
        )

    def _confirm_thrown(self, seen: int) -> Rule[int]:
        """The camera cannot see a cube on the floor."""
        text = f"{seen} seen. Add any that fell off."
        key = f"{self.attempt.key}/thrown"
        return number(
            key, "Cubes thrown?", seen, self.available, default=seen, text=text, typical=(seen, seen)
        )

    def _dice(self) -> Rule[list[list[str]]]:
        attempt = self.attempt

        def first_throw(count: int) -> Roll:
            aim = attempt.aim()
            chance = odds(count, self.terms(), replace(aim, dodge=0, spare_hp=0)) if target_of(aim) else None
            key = f"{attempt.key}/d12"
            return Roll(
                key=key,
                title=attempt.title,
                text=attempt.text,
                die=D12,
                count=count,
                target=target_of(aim),
                odds=chance,
            )

        def pay() -> None:
            self.rerolls += 1
            to_reserve(self.state, self.hero, MANA)

        faces = yield from roll_dice(
            attempt.key,
            attempt.title,
            most=self.available,
            usual=self.hero.last_dice,
            spare_mana=lambda dice: self._mana() - (0 if attempt.borrowed else dice),
            pay=pay,
            first_throw=first_throw,
            preview=self.preview,
            fixed=bool(attempt.borrowed),
        )
        if not attempt.borrowed:
            self.hero.last_dice = len(faces)
        return as_cubes(faces)

    def _lose(self, count: int) -> None:
        if not self.attempt.borrowed:
            self.lost += count
            to_reserve(self.state, self.hero, MANA, count)

    def _nothing_to_decide(self, results: list[Score], cards: list[Card]) -> bool:
        aim, best = self.attempt.aim(), results[0]
        if len(results) > 1:
            return False
        if self.bare:
            return True
        if aim.dc is not None:
            return best.save >= aim.dc or not cards
        # An attack that falls short is when players reach for a card that the device may not know.
        return best.damage >= aim.damage and (
            best.dodge >= aim.dodge or not any(may_add_dodge(self.state, card) for card in cards)
        )

    def decide(self, throw: Throw) -> Rule[Score]:
        state, hero, attempt = self.state, self.hero, self.attempt

        def results() -> dict[str, Score]:
            found = choices(throw, self.terms(), attempt.aim())
            return {f"{score.damage}/{score.dodge}/{score.wounds}": score for score in found}

        def cards() -> list[Card]:
            return [] if self.bare else playable(state, hero, "after", attempt.style)

        def options() -> list[Option]:
            aim = attempt.aim()
            offered = [
                Option(id=name, label=describe(score, aim), hint=score.layout, weight=1 if at else 8)
                for at, (name, score) in enumerate(results().items())
            ]
            offered += [card_option(hero, card) for card in cards()]
            return offered if self.bare else [*offered, Option(id="card", label="Play a card...", weight=0.2)]

        def title() -> str:
            return "Take which result?" if len(results()) > 1 else "Take this result?"

        turn = 0
        while not self._nothing_to_decide(list(results().values()), cards()):
            turn += 1
            key = f"{attempt.key}/result/{turn}"
            chosen = yield from choose(
                key, title, options, text=lambda: needs(attempt.aim()), default=lambda: next(iter(results()))
            )
            if chosen in results():
                return results()[chosen]
            card = next((card for card in cards() if card.id == chosen), None) or (
                yield from pick_card(state, hero)
            )
            if card and (yield from card.word(state, "effect")) == "repeat":
                yield from self._repeat(card, key)
            elif card:
                short_by = attempt.aim().damage - next(iter(results().values())).damage
                yield from play_on_roll(state, hero, card, attempt.style, max(1, short_by))
        return next(iter(results().values()))

    def _repeat(self, card: Card, key: str) -> Rule[None]:
        if not (yield from pay_for(self.state, self.hero, card)):
            return
        aim = Aim(damage=UNLIMITED, dodge=UNLIMITED if self.attempt.aim().dodge else 0)
        attempt = replace(
            self.attempt, key=f"{key}/again", title=card.name, text="Half is added", aim=lambda: aim
        )
        second = _Roll(self.state, self.hero, attempt, bare=True, most=self.on_board)
        score = yield from second.decide((yield from second.throw()))
        add_to_roll(self.state, self.hero, "damage", (score.damage + 1) // 2, card.name)
        add_to_roll(self.state, self.hero, "dodge", (score.dodge + 1) // 2, card.name)
        self.on_board = second.on_board
        self.lost += second.lost
        self.rerolls += second.rerolls
        self.wounds += score.wounds

    def finish(self, score: Score) -> Result:
        state, hero, attempt = self.state, self.hero, self.attempt
        damage, dodge = sums(score, self.terms())
        hits = not attempt.fleeing and attempt.style != "dodge"
        totals = [f"Damage {damage}"] * hits + [f"Dodge {dodge}"] * (attempt.style != "ranged")
        working = [", ".join(totals)] if len(", ".join(totals)) <= 21 else totals
        if (dc := attempt.aim().dc) is not None:
            working = [f"Save {score.save}, needs {dc}"]
        state.note(
            f"{attempt.title}: {score.layout or 'no score'}", working=[damage.explained, dodge.explained]
        )
        if attempt.style in STYLE_NAMES and attempt.style not in hero.styles:
            self._lose(self.on_board)
        if spent := self.lost + self.rerolls:
            working.insert(0, f"{spent} Mana to reserve")
        if wounds := score.wounds + self.wounds:
            state.tell(state.hurt(hero, wounds), verdict="FUMBLE", tone="bad")
        return Result(score, working)


def make_roll(state: Temple, hero: Hero, attempt: Attempt) -> Rule[Result]:
    """Fumble wounds are taken here; the caller tells the outcome."""
    roll = _Roll(state, hero, attempt)
    state.roller = hero.id
    if roll.available() > 0:
        yield from roll.prepare()
    result = roll.finish((yield from roll.decide((yield from roll.throw()))))
    state.roller = None
    state.expire("roll", f"{hero.id}.")
    return result


def roll_for_bands(state: Temple, hero: Hero, key: str, title: str, count: int) -> Rule[tuple[int, ...]]:
    """Borrowed cubes whose natural bands count, with each straddler in its higher one."""
    roll = _Roll(state, hero, Attempt(key, title, Aim, text=f"Roll {count} cubes", borrowed=count), bare=True)
    return max((yield from roll.throw()).layouts)


@step
def play_card_on_roll(state: Temple, hero_id: str) -> Rule[None]:
    hero = state.hero(hero_id)
    if card := (yield from pick_card(state, hero)):
        yield from play_on_roll(state, hero, card, None)
