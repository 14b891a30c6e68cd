"""The open game as JSON. Gathering is for the loop; the slow part, dumping, is not."""

from dataclasses import asdict, dataclass
from typing import Any

from device.lesson import Tip
from device.play import Play
from device.recap import Recap, recap_of
from device.serial.protocol import prompt_as_json
from engine.game import AnyGame, Interruption, Switch
from engine.prompts import Prompt
from engine.state import Ending
from engine.view import View


@dataclass(frozen=True)
class GameNow:
    prompt_id: int = 0
    match_id: int | None = None
    game: AnyGame | None = None
    prompt: Prompt | None = None
    view: View | None = None
    undoable: str | None = None
    ending: Ending | None = None
    interruptions: tuple[Interruption, ...] = ()
    recap: Recap | None = None
    house_rules: tuple[Switch, ...] = ()
    tips: tuple[Tip, ...] = ()

    @classmethod
    def of(cls, play: Play) -> "GameNow":
        if (match := play.match) is None:
            return cls()
        prompt = play.prompt
        return cls(
            match.prompt_id,
            play.match_id,
            match.game,
            prompt,
            play.view,
            match.undoable,
            None if prompt else match.state.ending,
            tuple(match.interruptions),
            None if prompt else recap_of(match.journal),
            match.house_rules,
            play.tips,
        )

    def for_programs(self) -> dict[str, Any]:
        return {
            "id": self.prompt_id,
            "match": self.match_id,
            "game": self.game and self.game.id,
            "prompt": prompt_as_json(self.prompt),
            "undo": self.undoable,
            "ending": self.ending and {"title": self.ending.title, "text": self.ending.text},
            "view": self.view and self.view.model_dump(mode="json"),
        }

    def for_the_page(self) -> dict[str, Any]:
        return self.for_programs() | {
            "title": self.game and self.game.title,
            "interruptions": [
                {"id": one.id, "label": one.label, "ends_game": one.ends_game} for one in self.interruptions
            ],
            "house_rules": list(map(asdict, self.house_rules)),
            "glossary": dict(self.game.glossary) if self.game else {},
            "campaign": self.ending and self.ending.campaign and self.ending.campaign.label,
            "recap": self.recap and asdict(self.recap),
            "tips": [{"title": tip.title, "text": tip.on_page} for tip in self.tips],
        }
