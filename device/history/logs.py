"""A match's journal, to read or to export."""

import csv
import io
from typing import Any

from device.content import spreadsheet_safe
from device.serial.protocol import prompt_as_json
from engine.journal import Answer, Entry, Journal


def _source(entry: Entry) -> str:
    return entry.move.source if isinstance(entry.move, Answer) else ""


def log_lines(journal: Journal, most: int, before: int | None = None) -> list[dict[str, Any]]:
    """Newest first. A line with `asked` can be corrected."""
    end = len(journal) if before is None else min(before, len(journal))
    entries = ((position, journal[position]) for position in reversed(range(max(0, end - most), end)))
    return [
        {
            "position": position,
            "summary": entry.summary,
            "source": _source(entry),
            "automatic": entry.automatic,
            "notices": [notice.model_dump(mode="json") for notice in entry.notices],
            "asked": prompt_as_json(entry.asked),
            "value": entry.move.value if entry.asked and isinstance(entry.move, Answer) else None,
        }
        for position, entry in entries
    ]


def log_as_csv(journal: Journal) -> str:
    """A row for each move, and one for each thing that came of it."""
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula inside a name.
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(("move", "type", "text", "source", "roll", "verdict", "working"))
    for position in range(len(journal)):
        entry = journal[position]
        rows = [("move", entry.summary, _source(entry), "", "", "")]
        rows += [
            ("outcome", one.text, "", " ".join(map(str, one.roll)), one.verdict, "; ".join(one.working))
            for one in entry.notices
        ]
        if entry.ending:
            rows.append(("ending", entry.ending.text, "", "", entry.ending.title, ""))
        sheet.writerows((position, *map(spreadsheet_safe, row)) for row in rows)
    return text.getvalue()
