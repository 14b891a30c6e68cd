"""Winning, losing, and what a campaign hands on."""

from math import inf

from engine.asking import Rule, yes_no
from engine.games.dungeons_of_infinity import places, switches
from engine.games.dungeons_of_infinity.campaign import handed_on
from engine.games.dungeons_of_infinity.decks import OBJECTIVES, SCENARIOS
from engine.games.dungeons_of_infinity.state import START, Dungeon, Hero
from engine.games.dungeons_of_infinity.steps import step
from engine.kit.figures import pick
from engine.state import Ending


def learn_scenario(state: Dungeon, name: str) -> Rule[None]:
    objective = yield from SCENARIOS.word(state, name, "objective")
    detail = {"lord": (), "other": ("goal",)}.get(objective, ("amount",))
    for field in (*detail, "return", "limit", "merchant"):
        yield from SCENARIOS.value(state, name, field)


def setting(state: Dungeon, field: str) -> int | str:
    return SCENARIOS.known(state, state.scenario, field) or 0


def in_words(state: Dungeon) -> str:
    objective = str(setting(state, "objective"))
    if objective == "other":
        return str(setting(state, "goal") or OBJECTIVES[objective])
    label = OBJECTIVES.get(objective, "")
    amount = setting(state, "amount")
    return label.replace(" ", f" {amount} ") if amount and objective != "lord" else label


def _progress(state: Dungeon, hero: Hero, objective: str) -> int:
    if objective == "lord" and state.lords:
        return 0
    if objective == "coins" and state.switched_on(switches.INVENTORY):
        return hero.coins
    return hero.score.get(objective, 0)


def achievers(state: Dungeon) -> list[Hero]:
    """Those who have met the objective: everyone or no one, unless they compete."""
    objective = str(setting(state, "objective"))
    # An objective that has just been corrected cannot be met until its number is known.
    needed = 1 if objective in ("lord", "other") else int(setting(state, "amount")) or inf
    if objective == "rounds" and state.round > needed:
        return state.heroes
    declared = [hero for hero in state.heroes if hero.score.get("declared")]
    if state.mode == "competitive":
        return declared or [hero for hero in state.heroes if _progress(state, hero, objective) >= needed]
    together = sum(_progress(state, hero, objective) for hero in state.heroes)
    return state.heroes if declared or together >= needed else []


def judge(state: Dungeon) -> bool:
    """Ends the game if it is won, and says whether it is over."""
    if state.ending:
        return True
    if state.mode == "practice":
        if not state.facing(state.heroes[0]):
            state.ending = Ending(
                title="Retreated" if state.enemies else "Victory", text="The fight is over."
            )
        return state.ending is not None
    winners = achievers(state)
    if setting(state, "return") == "yes":
        home = [hero for hero in winners if hero.place == START and not hero.exhausted]
        winners = home if state.mode == "competitive" or len(home) == len(state.heroes) else []
    if winners:
        _win(state, winners)
    return state.ending is not None


def _win(state: Dungeon, winners: list[Hero]) -> None:
    if state.mode == "competitive":
        names = " and ".join(hero.name for hero in winners)
        state.ending = Ending(title="A hero wins", text=f"{names}: {in_words(state)}.")
    else:
        campaign = handed_on(state) if state.mode == "campaign" else None
        state.ending = Ending(title="Victory", text=f"{in_words(state)}: done.", campaign=campaign)


def lose(state: Dungeon, why: str) -> None:
    """A lost Dungeon is played again, so the campaign stays as it was."""
    state.ending = state.ending or Ending(title="Defeat", text=why, campaign=state.campaign)


@step
def declare_objective(state: Dungeon) -> Rule[None]:
    hero = state.heroes[0]
    if state.mode == "competitive":
        hero = yield from pick(state, "objective/who", "Who met it?", state.heroes, places.hero_option)
    hero.tally("declared")
    if judge(state):
        return
    if (
        yield from yes_no(
            "objective/home", "Back at the Start?", text="The Scenario ends on the Starting Tile."
        )
    ):
        _win(state, achievers(state))


@step
def concede(state: Dungeon) -> None:
    lose(state, "The party gave up, or the Scenario's own rule ended it.")
