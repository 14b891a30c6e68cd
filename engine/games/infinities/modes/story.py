"""Story mode: chapters and solo quests, their endings, and the Story Threads of a campaign."""

from engine.asking import Rule, choose, instruct
from engine.game import task
from engine.games.infinities.decks import CHAPTERS, ENDINGS, QUESTS
from engine.games.infinities.state import Infinities, Saga, Story, Thread
from engine.games.infinities.steps import step
from engine.kit.cutting_in import pausable
from engine.names import MAX_TEXT
from engine.prompts import Option
from engine.state import Campaign, Ending


def _story(state: Infinities) -> Story:
    assert state.story
    return state.story


def ending_name(story: Story, objective: int) -> str:
    suffix = f" #{objective}"
    return story.saga.chapter[: MAX_TEXT - len(suffix)] + suffix


def objectives(state: Infinities) -> dict[int, str]:
    story = _story(state)
    return {
        objective: str(
            ENDINGS.known(state, ending_name(story, objective), "objective") or "See the Story Guide"
        )
        for objective in range(1, story.objectives + 1)
    }


@step
def set_up_story(state: Infinities) -> Rule[None]:
    story = _story(state)
    deck, saga = QUESTS if story.solo else CHAPTERS, story.saga
    if not saga.chapter:
        saga.chapter = yield from deck.pick(state, "story/chapter", f"Which {deck.noun.lower()}?")
    if story.solo:
        levels = {"normal": "Normal", "challenge": "Challenge"}
        story.challenge = (yield from choose("story/difficulty", "Difficulty", levels)) == "challenge"
    count = yield from deck.number(state, saga.chapter, "objectives")
    for objective in range(1, count + 1):
        yield from ENDINGS.word(state, ending_name(story, objective), "objective")
    story.objectives = count
    state.rift = yield from deck.flag(state, saga.chapter, "rift")
    options = [Option(id="on", label="Applied", weight=9), Option(id="off", label="No longer applies")]
    in_force = []
    for at, thread in enumerate(saga.threads, 1):
        if (yield from choose(f"story/thread/{at}", f"Story Thread {at}", options, text=thread.text)) == "on":
            in_force.append(thread)
    saga.threads = in_force
    level = " Use its Challenge rules." if story.challenge else ""
    yield from instruct("story/read", saga.chapter, f"Read its story, and follow its special set-up.{level}")


def _objective_options(state: Infinities) -> list[Option]:
    return [
        Option(id=str(objective), label=f"{objective}: {text}", hint=text if len(text) > 18 else "")
        for objective, text in objectives(state).items()
    ]


@step
@pausable
def meet_objective(state: Infinities) -> Rule[None]:
    objective = int((yield from choose("story/objective", "Which objective?", _objective_options(state))))
    if not (yield from ENDINGS.flag(state, ending_name(_story(state), objective), "ends")):
        state.tell(f"Objective {objective} is met, and play goes on")
        return
    sides = {team: state.team_name(team) for team in state.teams} | {"nobody": "Nobody"}
    winner = yield from choose("story/winner", "Who wins by it?", sides)
    state.do_next(task(end_story, objective, None if winner == "nobody" else winner))


@step
@pausable
def choose_victory(state: Infinities, team: str) -> Rule[None]:
    """With every opponent defeated, the winners pick which of their win conditions comes about."""
    state.phase = "Ending"
    text = f"{state.team_name(team)} wins, and chooses."
    objective = yield from choose("story/victory", "Which ending?", _objective_options(state), text=text)
    state.do_next(task(end_story, int(objective), team))


def _handed_on(state: Infinities, saga: Saga) -> Campaign:
    saga = saga.model_copy(update={"names": [player.name for player in state.players]})
    return Campaign(label=saga.chapter or "Story, anew", data=saga.model_dump(mode="json"))


@step
def end_story(state: Infinities, objective: int, winner: str | None) -> Rule[None]:
    story = _story(state)
    name, saga = ending_name(story, objective), story.saga
    state.phase = "Ending"
    yield from instruct("story/ending", f"Ending {objective}", "Read it aloud from the Story Guide.")
    outcome = f"{state.team_name(winner) if winner else 'Nobody'} wins {saga.chapter}, ending {objective}."
    if story.solo:
        hard = " On Challenge." if story.challenge else ""
        state.ending = Ending(title="Quest won" if winner else "Quest lost", text=outcome + hard)
        return
    thread = Thread(
        text=f"{name}: {(yield from ENDINGS.word(state, name, 'thread'))}",
        lasting=(yield from ENDINGS.flag(state, name, "lasting")),
    )
    threads = [*(one for one in saga.threads if one.text != thread.text), thread]
    if (yield from ENDINGS.flag(state, name, "concludes")):
        lasting = [one for one in threads if one.lasting]
        state.ending = Ending(
            title="Campaign complete",
            text=f"{outcome} Reset what the Threads changed"
            + (", but for those that last." if lasting else "."),
            campaign=_handed_on(state, Saga(threads=lasting)) if lasting else None,
        )
        return
    chapter = yield from CHAPTERS.pick(
        state, "story/next", "Next chapter?", text="The ending names it.", in_play=[saga.chapter]
    )
    onward = Saga(chapter=chapter, chapters_played=saga.chapters_played + 1, threads=threads)
    state.ending = Ending(
        title="Chapter complete", text=f"{outcome} Next: {chapter}.", campaign=_handed_on(state, onward)
    )


def abandon_story(state: Infinities) -> None:
    """Everyone has conceded. A campaign keeps its place, so the chapter can be tried again."""
    story = _story(state)
    state.ending = Ending(
        title="All conceded",
        text=f"{story.saga.chapter} is unfinished.",
        campaign=None if story.solo else _handed_on(state, story.saga),
    )
