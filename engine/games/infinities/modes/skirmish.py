"""Skirmish cards, scoring, the game's length and ties."""

from collections import Counter

from engine.asking import Rule, choose, choose_from, instruct, number
from engine.game import task
from engine.games.infinities.control import free_a_token
from engine.games.infinities.decks import SKIRMISH_CARDS
from engine.games.infinities.leader import all_levels, level_changes, tell_moves, tile_under
from engine.games.infinities.modes.defeat import defeat
from engine.games.infinities.players import choose_player
from engine.games.infinities.state import WORLDS, Infinities, Player, Skirmish, SkirmishCard
from engine.games.infinities.steps import step
from engine.games.infinities.tableau import enforce_limits
from engine.kit.cutting_in import pausable
from engine.kit.figures import usual
from engine.prompts import Option
from engine.state import Ending

# Of the eight skirmish cards, two are the worlds' own.
SHUFFLED_CARDS = 6
STANDARD_EXTRA_CARDS = 2
MAX_SCORE = 999
LENGTHS = (
    Option(id="standard", label="Standard", hint="A world's base card and 2 more", weight=3),
    Option(id="cards", label="Cards in a world", hint="Any number of them"),
    Option(id="points", label="Point target"),
    Option(id="all", label="All the cards", weight=0.5),
    Option(id="tutorial", label="First game", hint="Base cards, a few rounds", weight=0.5),
)


def _skirmish(state: Infinities) -> Skirmish:
    assert state.skirmish
    return state.skirmish


@step
def set_up_skirmish(state: Infinities) -> Rule[None]:
    length = yield from choose("skirmish/length", "Game length", LENGTHS)
    goal = 0
    if length == "cards":
        goal = yield from number("skirmish/cards", "Cards in one world", 1, 7, default=2, typical=(1, 3))
    elif length == "points":
        goal = yield from number("skirmish/points", "Points to reach", 1, 200, default=25, typical=(4, 12))
    elif length == "tutorial":
        goal = yield from number("skirmish/rounds", "Rounds to play", 1, 99, default=3, typical=(1, 3))
    text = "Lay both world cards side by side."
    yield from instruct(
        "skirmish/lay", "Skirmish cards", text if length == "tutorial" else f"{text} Shuffle the rest."
    )
    state.skirmish = Skirmish(
        length=length,
        goal=goal,
        cards=[SkirmishCard(name=name, world=world, base=True) for world, name in WORLDS.items()],
        pile=0 if length == "tutorial" else SHUFFLED_CARDS,
        scores=dict.fromkeys(state.teams, 0),
    )
    state.do_next(*(task(add_skirmish_card, world) for world in WORLDS))


@step
@pausable
def add_skirmish_card(state: Infinities, world: str) -> Rule[None]:
    skirmish = _skirmish(state)
    if skirmish.pile:
        key, text = f"skirmish/add/{len(skirmish.cards)}", f"Deal one below {WORLDS[world]}. Which is it?"
        dealt = [card.name for card in skirmish.cards]
        name = yield from SKIRMISH_CARDS.pick(state, key, "New skirmish card", text=text, in_play=dealt)
        skirmish.cards.append(SkirmishCard(name=name, world=world))
        skirmish.pile -= 1


def _card_option(state: Infinities, player: Player, at: int) -> Option:
    card, tile = _skirmish(state).cards[at], tile_under(state, player)
    elsewhere = f"Not in {WORLDS[card.world]}" if tile and tile.world != card.world else ""
    return Option(
        id=str(at), label=card.name, hint="" if card.base else WORLDS[card.world], warning=elsewhere
    )


def _box_option(state: Infinities, card: SkirmishCard, box: str) -> Option:
    points = SKIRMISH_CARDS.known(state, card.name, f"box_{box}")
    return Option(id=box, label=f"Box {box}" if points is None else f"Box {box}: {points} points")


@step
@pausable
def claim_box(state: Infinities, player_id: str | None = None) -> Rule[None]:
    cards = _skirmish(state).cards
    open_cards = [at for at, card in enumerate(cards) if not card.scored]
    if not open_cards:
        state.tell("Every card is scored", tone="warning")
        return
    player = (
        state.player(player_id)
        if player_id
        else (yield from choose_player(state, "claim/who", "Who met it?"))
    )
    options = sorted(
        (_card_option(state, player, at) for at in open_cards), key=lambda one: bool(one.warning)
    )
    text = "" if state.mapped else "You must stand in its world."
    at = int(
        (
            yield from choose(
                f"claim/{player.id}",
                "On which card?",
                options,
                text=text,
                default=usual(state, "claim", options),
            )
        )
    )
    state.habits["claim"] = str(at)
    card = cards[at]
    boxes = yield from SKIRMISH_CARDS.number(state, card.name, "boxes")
    if empty := [str(box) for box in range(1, boxes + 1) if str(box) not in card.claims]:
        box = yield from choose_from(
            f"claim/{player.id}/{at}",
            "Which box?",
            empty,
            lambda box: _box_option(state, card, box),
            text="Count in reading order.",
        )
        yield from SKIRMISH_CARDS.number(state, card.name, f"box_{box}")
        before = all_levels(state)
        yield from free_a_token(state, player)
        card.claims[box] = player.id
        filled = f"{len(card.claims)} of {boxes} filled"
        report = state.tell if len(empty) > 1 else state.note
        report(f"{player.name} takes box {box}: {filled}")
        tell_moves(state, *level_changes(state, before))
    if len(empty) <= 1:
        state.do_next(task(score_card, at))
    state.do_next(task(enforce_limits))


def _award(state: Infinities, heading: str, points: dict[str, int]) -> None:
    scores, lines = _skirmish(state).scores, []
    for team, gained in points.items():
        if gained:
            before, scores[team] = scores[team], min(max(scores[team] + gained, 0), MAX_SCORE)
            lines.append(f"{state.team_name(team)} {before}->{scores[team]}")
    if lines:
        state.note(heading)
        state.tell(f"Score {'; '.join(lines)}", tone="good")


def _ask_points(state: Infinities, key: str, text: str, habit: str) -> Rule[dict[str, int]]:
    points = {}
    for team in state.teams:
        title = f"{state.team_name(team)}: points"
        last = int(state.habits.get(f"{habit}/{team}", 0))
        points[team] = yield from number(
            f"{key}/{team}", title, -20, 99, default=last, text=text, typical=(0, 2)
        )
        state.habits[f"{habit}/{team}"] = str(points[team])
    return points


def is_full(state: Infinities, card: SkirmishCard) -> bool:
    return len(card.claims) >= int(SKIRMISH_CARDS.known(state, card.name, "boxes") or 1)


@step
def score_card(state: Infinities, at: int) -> Rule[None]:
    card = _skirmish(state).cards[at]
    if not is_full(state, card):
        return
    points = yield from _ask_points(
        state, f"score/{at}", f"From the rule at the foot of {card.name}", f"score/{at}"
    )
    if not is_full(state, card):
        state.tell(f"{card.name} has an empty box now, and is not scored", tone="warning")
        return
    from_boxes: Counter[str] = Counter()
    for box, claimant in card.claims.items():
        value = yield from SKIRMISH_CARDS.number(state, card.name, f"box_{box}")
        from_boxes[state.player(claimant).team] += value
    for team in points:
        state.note(f"{state.team_name(team)}: {points[team]} by the rule, {from_boxes[team]} from boxes")
    _award(state, f"{card.name} scores", {team: points[team] + from_boxes[team] for team in points})
    card.claims, card.scored = {}, True
    other_world = next(world for world in WORLDS if world != card.world)
    if _skirmish(state).breaking_tie or length_reached(state):
        state.do_next(task(final_score, other_world))
    else:
        state.tell("Lift tokens; flip the card")
        state.do_next(task(add_skirmish_card, other_world))


def target_reached(state: Infinities) -> bool:
    skirmish = _skirmish(state)
    best = max(skirmish.scores[team] for team in state.teams)
    return skirmish.length == "points" and not skirmish.breaking_tie and best >= skirmish.goal


def is_last_round(state: Infinities) -> bool:
    return bool(state.skirmish and state.skirmish.length == "tutorial" and state.round >= state.skirmish.goal)


def _cards_remain(skirmish: Skirmish) -> bool:
    return bool(skirmish.pile) or any(not card.scored for card in skirmish.cards)


def length_reached(state: Infinities) -> bool:
    skirmish = _skirmish(state)
    if skirmish.length == "points":
        return target_reached(state)
    for world in WORLDS:
        scored = [card for card in skirmish.cards if card.world == world and card.scored]
        if skirmish.length == "cards" and len(scored) >= skirmish.goal:
            return True
        with_base = any(card.base for card in scored)
        if skirmish.length == "standard" and with_base and len(scored) > STANDARD_EXTRA_CARDS:
            return True
    return not _cards_remain(skirmish)


@step
@pausable
def score_round(state: Infinities) -> Rule[None]:
    """The back of a finished world card scores at the end of every round, wherever the players stand."""
    skirmish = _skirmish(state)
    if turned := [card.name for card in skirmish.cards if card.base and card.scored]:
        text = f"From the back of {turned[0] if len(turned) == 1 else 'both world cards'}"
        _award(
            state,
            "The worlds score",
            (yield from _ask_points(state, f"worlds/{state.round}", text, "worlds")),
        )
    if target_reached(state) or is_last_round(state):
        state.do_next(task(final_score))


def standings(state: Infinities) -> str:
    scores = _skirmish(state).scores
    ranked = sorted(scores, key=lambda team: (team not in state.teams, -scores[team]))
    return ", ".join(f"{state.team_name(team)}: {scores[team]}" for team in ranked)


@step
def final_score(state: Infinities, owed_a_card: str | None = None) -> None:
    """`owed_a_card` is the world whose column gains the last scored card's successor, if play goes on."""
    skirmish = _skirmish(state)
    best = max(skirmish.scores[team] for team in state.teams)
    leaders = [team for team in state.teams if skirmish.scores[team] == best]
    if len(leaders) == 1:
        title = "Won on a tie-break" if skirmish.breaking_tie else "Won on points"
        state.ending = Ending(title=title, text=f"{state.team_name(leaders[0])} wins. {standings(state)}")
        return
    if skirmish.length == "tutorial" or not _cards_remain(skirmish):
        state.ending = Ending(title="Draw", text=standings(state))
        return
    state.tell(f"Tied on {best}: play until the next card is scored", verdict="TIE", tone="warning")
    for player in state.in_order:
        if player.team not in leaders:
            defeat(state, player)
    worlds = [owed_a_card] if owed_a_card else []
    worlds += [] if skirmish.breaking_tie else list(WORLDS)
    skirmish.breaking_tie = True
    state.do_next(*(task(add_skirmish_card, world) for world in worlds))
