"""The AxianQuest story, as answers and throws."""

from benchmarks.playtest.player import Player, in_turn
from benchmarks.playtest.stories import axianquest as story


class Interpreter:
    def __init__(self, player: Player) -> None:
        self.player = player

    def play(self) -> None:
        player = self.player
        player.start("axianquest")
        player.follow(
            {
                "mode": "campaign",
                "party/new": len(story.HEROES),
                **{f"party/hero/{seat}": name for seat, name in enumerate(story.HEROES, 1)},
                "campaign/mastermind": story.MASTERMIND,
            }
        )
        player.throw("d6", story.PLAN)
        player.throw("d6", [story.QUESTS])
        player.throw("d6", [story.EXTRA_CARDS])
        self.throw(story.CENTRAL_ROOM)
        self.throw(story.SMALL_ROOMS)
        for deed in story.DEEDS:
            player.follow()
            player.begin(type(deed).__name__.lower())
            getattr(self, type(deed).__name__.lower())(deed)
        player.begin("end of quest")
        player.check("Clues", player.state.clues, story.CLUES)
        player.answer("quest")
        player.follow({"quest/end": "won", "quest/deaths": "no"})
        player.check("Ending", player.state.ending.title, "Quest completed")

    def throw(self, letters: str) -> None:
        self.player.throw("skull", [story.FACES[letter] for letter in letters])

    def room(self, deed: story.Room) -> None:
        cards = [name for name, found in (("clue", deed.clue), ("trap", deed.trap)) if found]
        self.player.answer("room")
        self.player.follow({"room/None": in_turn([*cards, "done"]), "trap/disarm/*": "sprung"})

    def corridor(self, deed: story.Corridor) -> None:
        self.player.answer("corridor", rolling=len(deed.faces) == 1)
        self.player.follow({"corridor/doors/*": str(len(deed.faces))}, rolling=True)
        self.throw(deed.faces)

    def attack(self, deed: story.Attack) -> None:
        player = self.player
        side = (
            "hero" if deed.attacker in story.HEROES else "trap" if deed.attacker == story.TRAP else "monster"
        )
        attack, defend = story.DICE[deed.attacker][0], story.DICE[deed.defender][1]
        player.answer(side, rolling=True)
        player.follow({f"count/{side}/attack": attack, f"count/{side}/defend": defend}, rolling=True)
        self.throw(deed.attack)
        if deed.defence:
            self.throw(deed.defence)
        verdict = f"{deed.damage} BP" if deed.damage else "BLOCKED" if deed.defence else "MISS"
        player.check(f"The verdict of {deed}", player.verdict, verdict)
