"""The Campaign Reward table. One roll serves every hero."""

from engine.asking import Rule, choose, instruct, roll, roll_numbers
from engine.dice import D6, chance
from engine.game import task
from engine.games.axianquest.state import Quest
from engine.games.axianquest.steps import step
from engine.prompts import Roll

REWARD_COINS = 300


@step
def roll_reward(state: Quest) -> Rule[None]:
    (rolled,) = yield from roll_numbers("reward", "Campaign reward", D6, text="The oldest player rolls.")
    if rolled <= 3:
        yield from instruct("reward/item", "Reward: equipment", "Each hero picks a free Equipment card.")
    elif rolled <= 5:
        for hero in state.party:
            hero.coins += REWARD_COINS
        changes = [f"{hero.name} {hero.coins - REWARD_COINS} -> {hero.coins}" for hero in state.party]
        state.tell(
            f"Rolled {rolled}: each gains", verdict=f"{REWARD_COINS} COINS", working=changes, tone="good"
        )
        state.do_next(task(roll_for_growth, "mind" if rolled == 4 else "body"))
    else:
        taken = yield from choose(
            "reward/skill",
            "Skill or artifact",
            {"done": "Done", "reroll": "Not available: reroll"},
            text="Each hero picks a Heroic Skill or draws a random Artifact.",
        )
        if taken == "reroll":
            state.do_next(task(roll_reward))


@step
def roll_for_growth(state: Quest, points: str) -> Rule[None]:
    party, label = state.party, "MP" if points == "mind" else "BP"
    faces = yield from roll(
        Roll(
            key=f"reward/{points}",
            title=f"A 6 adds 1 max {label}",
            die=D6,
            count=len(party),
            target="6",
            odds=chance(D6, lambda sixes: sixes > 0, len(party), lambda face: face == 6),
            owners=tuple(hero.name for hero in party),
        )
    )
    changes = []
    for hero, face in zip(party, faces, strict=True):
        if face == 6:
            before = getattr(hero, f"most_{points}")
            setattr(hero, f"most_{points}", before + 1)
            changes.append(f"{hero.name} {before} -> {before + 1}")
    if changes:
        state.tell(f"Maximum {label}", roll=faces, working=changes, tone="good")
    else:
        state.tell("Nobody rolled a 6", roll=faces)
