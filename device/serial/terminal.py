"""A game as text in a terminal."""

from collections.abc import Sequence

from pydantic import JsonValue

from device.play import Happened, Play
from device.wording import percent
from engine.errors import RefusalError
from engine.prompts import Choose, Cubes, Number, Option, Order, Prompt, Roll, Several, Text

HELP = """Type the answer; an empty line takes the default, or has the device roll. At any prompt:
  /undo   /status   /adjust [NUMBER CHANGE [UNTIL]]   /correct [MOVE VALUE]   /do [ACTION]   /help   /quit"""


def play_in_terminal(play: Play) -> None:
    while True:
        prompt = play.prompt
        if prompt is None:
            ending = play.open_match.state.ending
            print(f"\n{ending.title}. {ending.text}".rstrip())
            return
        print(f"\n{question(prompt)}")
        try:
            line = input("> ").strip()
        except EOFError:
            line = "/quit"
        if line == "/quit":
            print("The game is saved.")
            return
        try:
            if line.startswith("/"):
                _command(play, *line.split())
            elif isinstance(prompt, Roll) and not line:
                play.roll_for_the_players(play.prompt_id)
            else:
                play.answer(play.prompt_id, typed_answer(prompt, line), "terminal")
        except RefusalError as error:
            print(error)


def print_notices(happened: Happened) -> None:
    for notice in happened.notices:
        head = " ".join([*(f"[{face}]" for face in notice.roll), notice.verdict, notice.text]).strip()
        print("\n    ".join([head, *notice.working]))


def question(prompt: Prompt) -> str:
    lines = [prompt.title, prompt.text]
    match prompt:
        case Choose() | Several() | Order():
            defaults = (
                ()
                if isinstance(prompt, Order)
                else [prompt.default]
                if isinstance(prompt, Choose)
                else prompt.default
            )
            for number, option in enumerate(prompt.options, 1):
                notes = "".join(f" ({note})" for note in (option.hint, option.warning) if note)
                lines.append(f" {'*' if option.id in defaults else ' '}{number}. {option.label}{notes}")
            lines.append(
                {"choose": "", "several": "List the numbers, or 0 for none", "order": "List them in order"}[
                    prompt.type
                ]
            )
        case Number():
            lines.append(f"{prompt.low} to {prompt.high} [{prompt.default}]")
        case Text():
            lines.append(f"{', '.join(prompt.suggestions[:12])} [{prompt.default}]".strip())
        case Roll():
            odds = "" if prompt.odds is None else f"({percent(prompt.odds)})"
            lines += [
                f"Roll {prompt.count} x {prompt.die.kind} {prompt.target} {odds}".strip(),
                ", ".join(prompt.owners),
            ]
            if isinstance(prompt.die.faces[0], str):
                lines.append(
                    f"Faces, with commas between: {', '.join(map(prompt.label, prompt.die.distinct_faces))}"
                )
        case Cubes():
            lines.append(f"Up to {prompt.most} cubes, as in: red orange/yellow off")
    return "\n".join(line for line in lines if line)


def typed_answer(prompt: Prompt, line: str) -> JsonValue:
    words = line.replace(",", " ").split()
    match prompt:
        case Choose():
            return _option(prompt.options, line) if line else prompt.default or prompt.options[0].id
        case Several():
            return (
                [_option(prompt.options, word) for word in words if word != "0"]
                if line
                else list(prompt.default)
            )
        case Order():
            return [_option(prompt.options, word) for word in words] or [
                option.id for option in prompt.options
            ]
        case Number():
            return _integer(line) if line else prompt.default
        case Text():
            return line or prompt.default
        case Roll():
            names = {
                name.lower(): face for face in prompt.die.faces for name in (prompt.label(face), str(face))
            }
            spaced = [part.strip().lower() for part in line.split(",")]
            return [
                names.get(word.lower(), word) for word in (spaced if set(spaced) <= set(names) else words)
            ]
        case Cubes():
            return [list(word.lower().split("/")) for word in words]


def _integer(word: str) -> int:
    try:
        return int(word)
    except ValueError:
        raise RefusalError(f"{word[:20]!r} is not a whole number") from None


def _option(options: Sequence[Option], word: str) -> str:
    for number, option in enumerate(options, 1):
        if word == str(number):
            return option.id
    return next((one.id for one in options if word.lower() in (one.id.lower(), one.label.lower())), word)


def _pick(count: int, word: str) -> int:
    if not 1 <= (number := _integer(word)) <= count:
        raise RefusalError(f"Give a number from 1 to {count}")
    return number - 1


def _command(play: Play, name: str, *words: str) -> None:
    match = play.open_match
    game, state, journal = match.game, match.state, match.journal
    dials, actions = game.dials(state), match.interruptions
    match name, words:
        case "/undo", ():
            play.undo()
        case "/status", ():
            _print_status(play)
        case "/adjust", (number, change, *until):
            play.adjust(dials[_pick(len(dials), number)].id, _integer(change), " ".join(until) or None)
        case "/adjust", ():
            for at, dial in enumerate(dials, 1):
                print(f"{at:3}. {dial.group} {dial.label} {dial.value(state)}")
            print(f"UNTIL is one of: {', '.join(game.expiries)}")
        case "/do", (number,):
            play.interrupt(actions[_pick(len(actions), number)].id)
        case "/do", ():
            for at, action in enumerate(actions, 1):
                print(f"{at:3}. {action.label}")
        case "/correct", (move, *value) if value:
            position = _pick(len(journal) - 1, move) + 1
            if (asked := journal[position].asked) is None:
                raise RefusalError("Only a roll, cubes or a number can be corrected")
            correction = match.plan_correction(position, typed_answer(asked, " ".join(value)), "terminal")
            for dropped in correction.dropped:
                print(f"Dropped (/undo brings it back): {dropped}")
            play.correct(correction)
        case "/correct", ():
            for at in range(max(1, len(journal) - 30), len(journal)):
                if journal[at].asked:
                    print(f"{at:3}. {journal[at].summary}")
        case _:
            print(HELP)


def _print_status(play: Play) -> None:
    assert play.view
    print(play.view.headline, *(f"{stat.label} {stat.value}" for stat in play.view.stats), sep=" | ")
    for panel in play.view.panels:
        print(panel.title)
        for piece in (piece for row in panel.rows for piece in row if piece):
            print(
                f"  {piece.name}",
                *(f"{stat.label} {stat.value}" for stat in piece.stats),
                *piece.tags,
                sep=" | ",
            )
