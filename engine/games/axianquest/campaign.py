"""Playing a Full Campaign: taking up the chronicle, and starting a new chart."""

from engine.asking import Rule, choose, number, roll, roll_numbers
from engine.dice import D6
from engine.game import task
from engine.games.axianquest.decks import HEROES, MASTERMINDS, PLANS, SPELLS, plan_card
from engine.games.axianquest.party import form_party, introduce
from engine.games.axianquest.retirement import RETIRING_FAME, retire_heroes
from engine.games.axianquest.setup import set_up_quest
from engine.games.axianquest.state import Chronicle, Plot, Quest
from engine.games.axianquest.steps import step
from engine.prompts import Option, Roll

FEWEST_QUESTS, MOST_QUESTS = 7, 9


def number_of_quests(rolled: int) -> int:
    return (rolled + 1) // 2 + 6


@step
def begin(state: Quest) -> None:
    if state.campaign:
        state.chronicle = state.campaign.opened(Chronicle)
        # Known from the start, so that a card changed between quests reaches its hero.
        state.cards[HEROES.name] = {hero.kind: dict(hero.from_card) for hero in state.chronicle.heroes}
        if carried := state.chronicle.carried:
            state.cards[SPELLS.name] = {name: dict(fields) for name, fields in carried.items()}
    state.do_next(task(choose_mode), task(set_up_quest))


@step
def choose_mode(state: Quest) -> Rule[None]:
    if plot := state.chronicle.plot:
        yield from _continue(state, plot)
        return
    mode = yield from choose(
        "mode",
        "What will you play?",
        [
            Option(id="campaign", label="A new campaign"),
            Option(id="single", label="A single quest"),
            Option(id="chart", label="Copy a paper chart", hint="A campaign that is under way", weight=2),
        ],
    )
    starts = {"campaign": [task(start_campaign)], "chart": [task(copy_chart)], "single": []}
    state.do_next(task(form_party, as_before=True), *starts[mode])


def _continue(state: Quest, plot: Plot) -> Rule[None]:
    same = [Option(id="same", label="Same heroes", weight=6)] if state.party else []
    title = "The hunt" if plot.hunting else f"Quest {plot.completed + 1} of {plot.quests}"
    choice = yield from choose(
        "continue",
        title,
        [
            *same,
            Option(id="change", label="Choose heroes"),
            Option(id="stop", label="Give up the campaign", weight=0.3),
        ],
        text=f"{plot.mastermind}: {plot.plan}",
        default="same",
        assume="Other heroes, or stop",
    )
    if choice == "same":
        introduce(state, title)
    elif choice == "change":
        state.do_next(task(form_party))
    elif choice == "stop":
        state.chronicle.plot = None
        retire_heroes(state)
        state.do_next(task(choose_mode))


def _mastermind(state: Quest, text: str) -> Rule[str]:
    name = yield from MASTERMINDS.pick(state, "campaign/mastermind", "Evil Mastermind", text=text)
    if returns := state.chronicle.slain.get(name):
        state.tell(f"{name} has cheated death: +{returns} BP", verdict="RETURNS", tone="bad")
    return name


@step
def start_campaign(state: Quest) -> Rule[None]:
    mastermind = yield from _mastermind(state, "Draw one at random.")
    dice = Roll(key="campaign/plan", title="His plan", die=D6, count=2, owners=("first", "second"))
    first, second = map(int, (yield from roll(dice)))
    plan = yield from PLANS.word(state, plan_card(first, second), "plan")
    state.tell(f"{mastermind}: {plan}", roll=(first, second))
    (rolled,) = yield from roll_numbers("campaign/quests", "Number of quests", D6)
    quests = number_of_quests(rolled)
    state.tell(
        "to foil the plan", verdict=f"{quests} QUESTS", working=[f"Rolled {rolled}: half, rounded up, + 6"]
    )
    state.chronicle.plot = Plot(mastermind=mastermind, plan=plan, quests=quests)


@step
def copy_chart(state: Quest) -> Rule[None]:
    mastermind = yield from _mastermind(state, "As on your chart.")
    plans = [Option(id=card, label=str(row["plan"]), hint=card) for card, row in PLANS.printed.items()]
    plan = yield from PLANS.word(state, (yield from choose("chart/plan", "His plan", plans)), "plan")
    quests = yield from number("chart/quests", "Quests in all", FEWEST_QUESTS, MOST_QUESTS)
    completed = yield from number("chart/completed", "Quests completed", 0, quests - 1, typical=(7, 8))
    for hero in state.party:
        hero.fame = yield from number(
            f"chart/fame/{hero.id}",
            f"Fame of {hero.name}",
            0,
            RETIRING_FAME - 1,
            default=hero.fame,
            typical=(3, 8),
        )
    state.chronicle.plot = Plot(mastermind=mastermind, plan=plan, quests=quests, completed=completed)
