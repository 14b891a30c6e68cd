"""A game that asks whatever a test wants, so that the device is tested without any real game."""

from engine.asking import Ask
from engine.game import Game, Steps, task
from engine.prompts import Notice
from engine.state import Ending, GameState
from engine.view import View


class Drill(GameState):
    answers: list = []  # noqa: RUF012 - pydantic copies it


def drill(*prompts, telling=()):
    """`telling` has a notice for each of the first answers."""
    step = Steps()

    @step
    def ask(state, number):
        score = lambda cubes: Notice(verdict=f"{len(cubes)} dmg", text="so far")  # noqa: E731
        state.answers.append((yield Ask(lambda: prompts[number], score)))
        if number < len(telling):
            notice = telling[number]
            state.tell(notice.text, verdict=notice.verdict, roll=notice.roll, tone=notice.tone)
        if number + 1 < len(prompts):
            state.do_next(task(ask, number + 1))
        else:
            state.ending = Ending(title="Done")

    return Game(
        "drill", "Drill", Drill, step, task(ask, 0), lambda state: View(headline="Drill"), lambda state: []
    )


def install(monkeypatch, game):
    monkeypatch.setattr("device.play.load_game", lambda game_id: game)


def begin(rig, monkeypatch, game):
    install(monkeypatch, game)
    started = rig.daemon.call(lambda: rig.play.start(game.id))
    rig.wait(0)
    started.result(0)
    return rig
