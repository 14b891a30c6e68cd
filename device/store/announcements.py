"""A change to the journal as events, for the serial line and the page's stream."""

from collections.abc import Iterator

from device.store.events import Event
from engine.journal import Answer, Entry
from engine.match import Change
from engine.prompts import Roll


def announce(match_id: int, change: Change, rewrite: tuple[str, str] | None) -> Iterator[Event]:
    """An undo or a correction comes first and voids all from its position on; what replaces that follows."""
    if rewrite:
        yield {"type": rewrite[0], "match": match_id, "position": change.position, "summary": rewrite[1]}
    for position, entry in enumerate(change.added, change.position):
        for event in _events_of(entry):
            yield event | {"match": match_id, "position": position}


def _events_of(entry: Entry) -> Iterator[Event]:
    move = entry.move
    if isinstance(move, Answer) and isinstance(entry.asked, Roll):
        yield {
            "type": "roll",
            "summary": entry.summary,
            "kind": entry.asked.die.kind,
            "faces": move.value,
            "source": move.source,
        }
    else:
        yield {
            "type": "move",
            "summary": entry.summary,
            "source": _source(move) if isinstance(move, Answer) else None,
        }
    for notice in entry.notices:
        yield {"type": "outcome", **notice.model_dump(mode="json")}
    if entry.ending:
        yield {"type": "ending", "title": entry.ending.title, "text": entry.ending.text}


def _source(answer: Answer) -> str:
    """Protocol 1 lists its sources, so a choice that a throw made counts as the camera's."""
    return "camera" if answer.source == "throw" else answer.source
