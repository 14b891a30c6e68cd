"""Quests prepared at the moment that a test is about."""

from engine.game import task
from engine.games.axianquest import GAME
from engine.games.axianquest.decks import HEROES, MONSTERS
from engine.games.axianquest.map.board import Board, Door, Layout
from engine.games.axianquest.play import play_on
from engine.games.axianquest.state import MONSTERS_TURN, Chronicle, Hero, Monster, Plot, Quest
from engine.state import Campaign
from engine.testing import Table

S, H, M = "skull", "hero shield", "monster shield"
KINDS = ("Barbarian", "Dwarf", "Elf", "Wizard", "Barbarian", "Dwarf")
WHITE_DICE = {"dice": {"Combat dice": {"attack": "white", "defend": "white"}}}
PLAIN = {
    "move": 3,
    "attack": 1,
    "defend": 1,
    "body": 1,
    "mind": 1,
    "style": "melee",
    "spells": 0,
    "passes": "nothing",
}
BESTIARY = {
    **MONSTERS.assumed,
    "Rat": PLAIN,
    "Archer": PLAIN | {"style": "ranged"},
    "Shaman": PLAIN | {"spells": 2},
    "Bat": PLAIN | {"passes": "heroes", "move": 9},
    "Ghost": PLAIN | {"passes": "walls", "move": 9},
}


def chronicle(fames=(0, 0), plot=None, **more):
    heroes = []
    for number, (fame, kind) in enumerate(zip(fames, KINDS, strict=False), 1):
        card = HEROES.assumed[kind]
        most = {"most_body": card["body"], "most_mind": card["mind"]}
        heroes.append(Hero(id=f"h{number}", name=kind, kind=kind, fame=fame, **most, **card))
    return Chronicle(
        heroes=heroes, recruited=len(heroes), party=[hero.id for hero in heroes], plot=plot, **more
    )


def plot(completed=0, hunting=False):
    return Plot(mastermind="Vex", plan="Mischief", quests=7, completed=completed, hunting=hunting)


def next_quest(past, switches=(), cards=None):
    """A new match that continues a chronicle, or the campaign that a finished table handed on."""
    if isinstance(past, Table):
        campaign = Campaign.model_validate_json(past.state.ending.campaign.model_dump_json())
    else:
        campaign = Campaign(label="", data=past.model_dump(mode="json"))
    return Table(GAME, campaign=campaign, switches=switches, cards=cards)


def handed_on(table):
    return Chronicle.model_validate(table.state.ending.campaign.data)


def quest(monsters=(), fames=(0, 0), switches=("tracking",), chart=None, **fields):
    state = Quest(
        switches=list(switches),
        chronicle=chronicle(fames, chart),
        stage="play",
        agenda=[task(play_on)],
        cards={"monsters": {kind: dict(BESTIARY[kind]) for kind in monsters}},
        monsters_met=len(monsters),
        **{"rooms_left": 3, **fields},
    )
    state.turn_order = [*state.chronicle.party, MONSTERS_TURN] if state.tracked else []
    for number, kind in enumerate(monsters, 1):
        body = BESTIARY[kind]["body"]
        state.monsters.append(Monster(id=f"m{number}", name=kind, kind=kind, body=body, most_body=body))
    return state


def monsters_to_play(state):
    state.turn_index = state.turn_order.index(MONSTERS_TURN)
    state.turn.waiting = [monster.id for monster in state.monsters]
    return state


def seated(state, cards=None):
    return Table(GAME, state, cards={**WHITE_DICE, **(cards or {})})


def offered(table):
    return [option.id for option in table.prompt.options]


def option(table, option_id):
    return next(one for one in table.prompt.options if one.id == option_id)


def told(table):
    return " | ".join(" ".join([notice.verdict, notice.text, *notice.working]) for notice in table.notices)


def drawn(picture, monsters=(), cards=(), stone=(), **fields):
    """A quest on a map drawn with three characters a square.

    First its room's number, or a dot for corridor. Then what stands there: heroes A to D, monsters m to p,
    a block # or furniture =. Then any door to the east: + closed, / open. Room 1 is the starting room.
    """
    lines = [line.strip() for line in picture.strip().splitlines()]
    squares = {
        (x // 3, y): line[x : x + 3].ljust(3) for y, line in enumerate(lines) for x in range(0, len(line), 3)
    }
    numbers = sorted({int(text[0]) for text in squares.values() if text[0] != "."})
    rooms = []
    for number in numbers:
        xs, ys = zip(*(cell for cell, text in squares.items() if text[0] == str(number)), strict=True)
        rooms.append((min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1, "plain"))
    ids = dict(zip("ABCDmnop", ("h1", "h2", "h3", "h4", "m1", "m2", "m3", "m4"), strict=True))
    board = Board(
        layout=Layout(width=max(squares)[0] + 1, height=len(lines), rooms=tuple(rooms)),
        cards={str(number): 2 for number in cards},
        explored=[number for number in numbers if number not in (*cards, *stone)],
        doors=[
            Door(between=((x, y), (x + 1, y)), open=text[2] == "/")
            for (x, y), text in squares.items()
            if text[2] in "+/"
        ],
        blocks=[cell for cell, text in squares.items() if text[1] == "#"],
        furniture=[cell for cell, text in squares.items() if text[1] == "="],
        places={ids[text[1]]: cell for cell, text in squares.items() if text[1] in ids},
    )
    heroes = sum(figure.startswith("h") for figure in board.places)
    return quest(
        monsters, (0,) * heroes, **{"switches": ["map"], **fields}, board=board, rooms_left=len(cards)
    )
