"""A game's remembered cards and house rules, by the buttons."""

from device.panel.entry import by_buttons
from device.panel.widgets import Flow, Item, browse, menu, message
from device.play import Play
from engine.cards import CardField, Deck
from engine.game import AnyGame, Switch
from engine.prompts import CardRef
from engine.state import CardValue


def edit_cards(play: Play, game: AnyGame) -> Flow[None]:
    if not game.decks:
        yield from message("Cards", "This game needs none.")
    elif deck := (yield from menu("Cards", [Item(deck, deck.noun) for deck in game.decks])):
        names = dict.fromkeys([*play.store.library(game.id).names(deck.name), *deck.printed, *deck.assumed])
        if not names:
            yield from message(deck.noun, "None yet. The game asks for each card when it comes up.")
            return
        yield from browse(
            deck.noun,
            lambda: [Item(name, name) for name in names],
            lambda name: _edit_card(play, game, deck, name),
        )


def _edit_card(play: Play, game: AnyGame, deck: Deck, name: str) -> Flow[None]:
    library = play.store.library(game.id)

    def values() -> dict[str, CardValue]:
        return {**deck.assumed.get(name, {}), **deck.printed.get(name, {}), **library.card(deck.name, name)}

    def items() -> list[Item[CardField | None]]:
        assumed = (
            deck.assumed.get(name, {}).keys()
            - deck.printed.get(name, {}).keys()
            - library.card(deck.name, name).keys()
        )
        known = values()
        return [
            Item(
                field,
                f"{field.label}: {known.get(field.name, '?')}",
                "Assumed" if field.name in assumed else "",
            )
            for field in deck.fields
        ] or [Item(None, "It has only a name")]

    def edit(field: CardField) -> Flow[None]:
        card = CardRef(deck=deck.name, name=name, field=field.name)
        if (value := (yield from by_buttons(field.prompt(card), values().get(field.name)))) is None:
            return
        match = play.match
        if (
            match
            and match.prompt
            and match.game.owner_id == game.id
            and deck.known(match.state, name, field.name) is not None
        ):
            play.amend(card, value)
        else:
            library.remember(card, value)
            play.recall()

    yield from browse(name, items, edit)


def house_rules(play: Play, game: AnyGame) -> Flow[None]:
    library = play.store.library(game.id)

    def items() -> list[Item[Switch | None]]:
        chosen = library.switches()
        return [
            Item(one, f"[{'x' if one.id in chosen else ' '}]{one.label}", one.help) for one in game.switches
        ]

    yield from browse(
        "Rules for new games", items, lambda one: library.set_switches({*library.switches()} ^ {one.id})
    )
