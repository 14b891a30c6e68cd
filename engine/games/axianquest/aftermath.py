"""The end of a quest: the chart, Fame, the hunt, and what is handed to the next quest."""

from engine.asking import Rule, choose, several, yes_no
from engine.game import task
from engine.games.axianquest.decks import MASTERMINDS, SPELLS
from engine.games.axianquest.difficulty import SECOND_MASTERMIND
from engine.games.axianquest.figures import name_options
from engine.games.axianquest.monsters import remove_fallen
from engine.games.axianquest.retirement import leave, retire_heroes
from engine.games.axianquest.rewards import roll_reward
from engine.games.axianquest.state import Chronicle, Plot, Quest
from engine.games.axianquest.steps import step
from engine.games.axianquest.watching import give_up
from engine.prompts import Option
from engine.state import Campaign, Ending


def _masterminds_beaten(state: Quest) -> bool:
    return bool(state.masterminds) and all(state.masterminds.values())


@step
def end_quest(state: Quest) -> Rule[None]:
    """Only the players know whether the Quest card's goal is met."""
    beaten = _masterminds_beaten(state)
    at_large = "The Mastermind is not defeated" if state.hunting and state.tracked and not beaten else ""
    outcome = yield from choose(
        "quest/end",
        "End the quest?",
        [
            Option(
                id="won",
                label="Mastermind slain" if state.hunting else "Completed",
                warning=at_large,
                weight=6,
            ),
            *([] if beaten else [Option(id="lost", label="Failed", hint="There is no second try")]),
            Option(id="on", label="Play on"),
        ],
        default="on" if at_large else "won",
    )
    if outcome != "on":
        conclude(state, won=outcome == "won")


def conclude(state: Quest, *, won: bool) -> None:
    remove_fallen(state)
    state.stage = "aftermath"
    state.modifiers = []
    state.agenda = [task(mark_chart, won)]
    give_up(state)


def _bury(state: Quest) -> Rule[None]:
    dead = [hero.id for hero in state.party if hero.dead]
    unsure = [hero for hero in state.party if not hero.dead and not (state.tracked and hero.standing)]
    if unsure and (state.tracked or (yield from yes_no("quest/deaths", "Did any hero die?", likely=0.15))):
        dead += yield from several("quest/dead", "Who died?", name_options(unsure))
    for hero in state.party:
        if hero.id in dead:
            state.note(f"{hero.name} is dead, and leaves the roster")
            leave(state, hero)


@step
def mark_chart(state: Quest, won: bool) -> Rule[None]:
    yield from _bury(state)
    plot = state.chronicle.plot
    if plot and plot.hunting:
        yield from _end_hunt(state, plot, won or _masterminds_beaten(state))
    elif not won or not state.party:
        if plot:
            plot.failed += 1
        title = "Quest failed" if state.party else "The party has fallen"
        state.do_next(task(hand_on, title, "The next quest is a new one." if plot else ""))
    elif plot is None:
        state.do_next(task(hand_on, "Quest completed", ""))
    else:
        plot.completed += 1
        if plot.completed < plot.quests:
            state.do_next(task(hand_on, "Quest completed", f"{plot.completed} of {plot.quests} are done."))
            return
        for hero in state.party:
            hero.fame += 1
        fames = [f"{hero.name} {hero.fame - 1} -> {hero.fame}" for hero in state.party]
        state.tell("Fame for each hero", verdict="TRIUMPH", working=fames, tone="good")
        state.do_next(task(roll_reward), task(offer_hunt))


@step
def offer_hunt(state: Quest) -> Rule[None]:
    plot = state.chronicle.plot
    assert plot
    plot.hunting = yield from yes_no(
        "hunt", "Hunt the Mastermind?", text="One more quest, with no second try.", default=True, likely=0.8
    )
    if not plot.hunting:
        state.chronicle.plot = None
    sequel = "The hunt comes next." if plot.hunting else "He goes free."
    state.do_next(task(hand_on, "Campaign won", f"{plot.mastermind} is foiled. {sequel}"))


def _end_hunt(state: Quest, plot: Plot, won: bool) -> Rule[None]:
    names = [name for name, fallen in state.masterminds.items() if fallen or won]
    if won and not names:
        names = [plot.mastermind]
        if state.average_fame >= SECOND_MASTERMIND:
            names.append(
                (yield from MASTERMINDS.pick(state, "hunt/ally", "Second Mastermind", in_play=names))
            )
    for name in dict.fromkeys(names):
        state.chronicle.slain[name] = state.chronicle.slain.get(name, 0) + 1
    if won and state.party:
        yield from _name_slayer(state)
    state.chronicle.plot = None
    if won:
        rewards = [task(roll_reward)] if state.party else []
        state.do_next(*rewards, task(hand_on, "Mastermind slain", f"{plot.mastermind} may yet return."))
    else:
        state.do_next(task(hand_on, "The hunt has failed", f"{plot.mastermind} escapes."))


def _name_slayer(state: Quest) -> Rule[None]:
    if state.slayer is None:
        heroes = [Option(id=hero.id, label=hero.name) for hero in state.party]
        nobody = Option(id="nobody", label="No living hero", weight=0.1)
        state.slayer = yield from choose("hunt/slayer", "Whose killing blow?", [*heroes, nobody])
    if state.slayer in state.chronicle.party:
        hero = state.hero(state.slayer)
        hero.slayer = True
        hero.fame += 1
        state.tell(f"{hero.name} Fame {hero.fame - 1} -> {hero.fame}", verdict="SLAYER", tone="good")


def _label(chronicle: Chronicle) -> str:
    if plot := chronicle.plot:
        stage = "hunt" if plot.hunting else f"{plot.completed + 1}/{plot.quests}"
        return f"{plot.mastermind} {stage}"
    return ", ".join(hero.name for hero in chronicle.heroes[:3]) or "Hall of Fame"


@step
def hand_on(state: Quest, title: str, text: str) -> None:
    retire_heroes(state)
    chronicle = state.chronicle.model_copy(deep=True)
    for hero in chronicle.heroes:
        hero.body, hero.mind, hero.target, hero.dead = hero.most_body, hero.most_mind, None, False
    known = state.cards.get(SPELLS.name, {})
    chronicle.carried = {
        card: known[card] for hero in chronicle.heroes for card in hero.carries if card in known
    }
    campaign = Campaign(label=_label(chronicle), data=chronicle.model_dump(mode="json"))
    state.ending = Ending(title=title, text=text, campaign=campaign)
