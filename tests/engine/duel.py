"""The smallest whole game: hit a monster until it falls, within five rounds."""

from engine.asking import Rule, choose, roll_under
from engine.cards import Deck, NumberField
from engine.dials import Dial
from engine.game import Game, Steps, task
from engine.state import Ending, GameState
from engine.view import View
from engine.working import Sum

step = Steps()
MONSTERS = Deck("monsters", "Monster", (NumberField("health", "Health", low=1, typical=(1, 4)),))


class Duel(GameState):
    monster: str = ""
    skill: int = 12
    wounds: int = 0


@step
def meet(state: Duel) -> Rule[None]:
    state.monster = yield from MONSTERS.pick(state, "meet", "Which monster?")
    state.do_next(task(fight, 1))


@step
def fight(state: Duel, turn: int) -> Rule[None]:
    action = yield from choose(f"act/{turn}", f"Round {turn}", {"strike": "Strike", "wait": "Wait"})
    if action == "strike":
        check = yield from roll_under(
            f"strike/{turn}",
            "Strike",
            lambda: Sum.of(state.skill, "skill").plus(state.bonus("skill"), "card"),
        )
        state.wounds += check.passed
        verdict = "HIT" if check.passed else "MISS"
        state.tell(f"{state.wounds} wounds", verdict=verdict, roll=[check.rolled], working=[check])
        if check.passed and state.wounds >= (yield from MONSTERS.number(state, state.monster, "health")):
            state.ending = Ending(title="Victory")
            return
    state.expire("round")
    if turn == 5:
        state.ending = Ending(title="Defeat")
    else:
        state.do_next(task(fight, turn + 1))


GAME = Game(
    id="duel",
    title="Duel",
    state_type=Duel,
    steps=step,
    first_task=task(meet),
    view=lambda state: View(headline=f"{state.wounds} wounds"),
    dials=lambda state: [Dial.on(state, "skill", "skill", "Hero", "Skill", high=20, timed=True)],
    expiries={"round": "this round"},
    decks=[MONSTERS],
)
