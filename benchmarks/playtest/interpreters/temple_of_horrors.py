"""The Temple of Horrors story, as answers and flicks."""

import re
from typing import Any

from benchmarks.playtest.player import DriftError, Facts, Player, Rolling, in_turn
from benchmarks.playtest.stories import temple_of_horrors as story


class Interpreter:
    def __init__(self, player: Player) -> None:
        self.player = player

    def play(self) -> None:
        player = self.player
        player.start("temple-of-horrors")
        player.follow(
            {
                "heroes": len(story.HEROES),
                "mode": "cooperative",
                "variants": [],
                "difficulty": "2",
                "adventure": story.ADVENTURE,
                **{f"class/{seat}": name for seat, name in enumerate(story.HEROES)},
                **{f"colour/{seat}": story.COLOURS[name] for seat, name in enumerate(story.HEROES)},
            }
        )
        for number, hour in enumerate(story.HOURS, 1):
            player.begin("initiative")
            player.check("Hour", player.state.hour, number)
            player.scatter([story.COLOURS[segment] for segment in hour.initiative])
            for deed in hour.deeds:
                kind = re.sub(r"(?<=.)([A-Z])", r"_\1", type(deed).__name__).lower()
                player.begin(kind)
                getattr(self, kind)(deed)
                player.follow()
            player.begin("end of Hour")
            self.pass_until("explore")
            player.check(f"After Hour {number}", self.boards(), hour.after)
            self.end_hour(hour)
        player.check("Ending", player.state.ending.title, "Victory")

    def boards(self) -> story.Boards:
        state = self.player.state
        return story.Boards(
            hp=tuple(hero.hp for hero in state.heroes),
            xp=tuple(hero.xp for hero in state.heroes),
            coins=tuple(hero.coins for hero in state.heroes),
            creatures=len(state.creatures),
        )

    def end_hour(self, hour: story.Hour) -> None:
        if hour.most_cubes is None:
            self.player.answer("events")
            self.player.follow({"events": "result", "result": "won"})
            return
        self.player.answer("end")
        self.player.follow(
            {
                "encounter/cubes": hour.most_cubes,
                "encounter/symbol": "yes" if hour.encounter else "no",
                "room/colour": hour.encounter,
            }
        )

    def pass_until(self, *patterns: str) -> None:
        """Goes past the segments in which nothing happens that the device needs to know."""
        player = self.player
        while not any(map(player.asked, patterns)):
            if player.asked("turn/*") or player.asked("packs"):
                player.answer("pass" if player.asked("turn/*") else "none")
                player.follow()
            else:
                raise DriftError(f"The table is at {patterns}, and the device asks {player.prompt}")

    def act(self, hero: str, action: str, *, rolling: Rolling = False) -> None:
        hero = hero.lower()
        self.pass_until("explore", f"turn/{hero}", f"melee/{hero}")
        self.player.answer(action, rolling=rolling)
        self.player.follow({f"explore/{action}": hero}, rolling=rolling)

    def creature(self, name: str) -> Any:
        found = [one for one in self.player.state.creatures if one.name == self.player.called(name)]
        if not found:
            raise DriftError(f"There is no {name}")
        return found[0]

    def roll(self, flicks: story.Flicks, before: Facts | None = None, after: Facts | None = None) -> None:
        player = self.player
        player.follow({**(before or {}), "*/before/*": "roll"}, rolling=True)
        player.flick(flicks.cubes)
        thrown = len(flicks.cubes) + flicks.on_the_floor
        player.follow({**(after or {}), "*/thrown": thrown, "*/result/*": lambda prompt: prompt.default})

    def reach(self, deed: story.Reach) -> None:
        player = self.player
        self.pass_until("explore", "packs")
        player.answer("melee" if player.asked("explore") else "reach")
        player.follow({"start/who": "reach", "reach/*": [name.lower() for name in story.HEROES]})

    def charge(self, deed: story.Charge) -> None:
        self.act(deed.hero, "melee")
        self.player.follow({"start/who": deed.hero.lower()})

    def join(self, deed: story.Join) -> None:
        self.act(deed.hero, "join")

    def line_up(self, deed: story.LineUp) -> None:
        player = self.player
        self.pass_until("deploy/*", "line-up/*", "melee/*", "save/*")
        wanted = {
            hero.lower(): sorted(self.creature(name).id for name in deed.engaged.get(hero, ()))
            for hero in story.HEROES
        }

        def standing() -> dict[str, list[str]]:
            return {hero.id: sorted(hero.facing) for hero in player.state.heroes}

        player.follow(
            {
                "line-up/*": lambda prompt: "same" if standing() == wanted else "change",
                **{f"deploy/{hero}": engaged for hero, engaged in wanted.items()},
            }
        )
        player.check("The line-up", standing(), wanted)

    def strike(self, deed: story.Strike) -> None:
        power = f"powers/{self.player.called(story.HEAVY_HAND)}"
        after = {"*/result/1": in_turn([power]), "pay/*/x": deed.heavy_hand} if deed.heavy_hand else {}
        self.act(deed.hero, self.creature(deed.target).id, rolling=True)
        self.roll(deed.flicks, after=after)

    def shoot(self, deed: story.Shoot) -> None:
        before = {"target/*": self.creature(deed.target).id, "far/*": "no"}
        if deed.steady_aim:
            before["*/before/0"] = f"powers/{self.player.called(story.STEADY_AIM)}"
        roll = f"shoot/{deed.hero.lower()}/{self.creature(deed.target).id}"
        self.act(deed.hero, "shoot", rolling=not deed.steady_aim and roll)
        self.player.follow(before, rolling=not deed.steady_aim and roll)
        self.roll(deed.flicks)

    def save(self, deed: story.Save) -> None:
        if not self.player.asked(f"save/{deed.hero.lower()}/*"):
            raise DriftError(f"{deed.hero} saves, and the device asks {self.player.prompt}")
        self.roll(deed.flicks)

    def heal(self, deed: story.Heal) -> None:
        player = self.player
        self.act(deed.hero, "card")
        held = f"powers/{player.called(deed.card)}"
        player.follow(
            {
                "card/*/item": deed.card,
                f"card/{deed.hero.lower()}": held if player.offers(held) else "unlisted",
                "heal/*": deed.patient.lower(),
            }
        )

    def use_room(self, hero: str, room: str) -> None:
        self.act(hero, "room")
        self.player.answer(room)

    def trap(self, deed: story.Trap) -> None:
        self.use_room(deed.hero, "trap")
        self.roll(deed.flicks, {f"trap/{deed.hero.lower()}": deed.dc})

    def treasure(self, deed: story.Treasure) -> None:
        if deed.hero:
            self.use_room(deed.hero, deed.source)
        self.player.follow(
            {"treasure/coins": deed.coins, "treasure/stars": deed.stars, "treasure/shards": deed.shards}
        )

    def guard_post(self, deed: story.GuardPost) -> None:
        self.use_room(deed.hero, "post")
        self.player.follow({"post/guard": "boss", "boss/colour": deed.shield, "boss/name": deed.boss})

    def spend_xp(self, deed: story.SpendXp) -> None:
        self.act(deed.hero, "xp")
        self.player.follow({f"xp/{deed.hero.lower()}": in_turn([*deed.tracks, "back"])})
