"""Answers any prompt at random. It knows no game, only the hints that prompts carry."""

from collections.abc import Sequence
from random import Random

from pydantic import JsonValue

from engine.prompts import Choose, Cubes, Number, Option, Order, Prompt, Roll, Several, Text

LAST_RESORT = 1e-9
FORBIDDEN = 0.02
STRADDLING = 0.2
CARDS_IN_A_DECK = 12


def random_answer(prompt: Prompt, rng: Random) -> JsonValue:
    match prompt:
        case Choose():
            return _draw(prompt.options, 1, rng)[0]
        case Several():
            return _draw(prompt.options, rng.randint(prompt.fewest, prompt.most), rng)
        case Order():
            return _draw(prompt.options, len(prompt.options), rng)
        case Number():
            low, high = (
                min(max(end, prompt.low), prompt.high) for end in prompt.typical or (prompt.low, prompt.high)
            )
            return rng.randint(low, high)
        case Text():
            known = rng.random() * CARDS_IN_A_DECK < len(prompt.suggestions)
            return rng.choice(prompt.suggestions) if known else prompt.default
        case Roll():
            return [rng.choice(prompt.die.faces) for _ in range(prompt.count)]
        case Cubes():
            thrown = rng.randint(min(prompt.most, (prompt.most + 1) // 2), prompt.most)
            return [_flick(prompt, rng) for _ in range(thrown)]


def _draw(options: Sequence[Option], count: int, rng: Random) -> list[JsonValue]:
    left = list(options)
    drawn: list[JsonValue] = []
    for _ in range(count):
        weights = [max(option.weight * (FORBIDDEN if option.warning else 1), LAST_RESORT) for option in left]
        drawn.append(left.pop(rng.choices(range(len(left)), weights)[0]).id)
    return drawn


def _flick(prompt: Cubes, rng: Random) -> JsonValue:
    at = rng.choices(range(len(prompt.zones)), [prompt.weights.get(zone, 1) for zone in prompt.zones])[0]
    pair = prompt.zones[at : at + 2]
    return list(pair) if "off" not in pair and rng.random() < STRADDLING else [prompt.zones[at]]
