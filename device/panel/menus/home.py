"""The home menu, new games and saved ones."""

from collections.abc import Callable
from functools import partial

from device.loop.appliance import Appliance
from device.panel.menus.cards import edit_cards, house_rules
from device.panel.menus.joining import join_by_phone
from device.panel.menus.network import network_menu
from device.panel.menus.settings import settings_menu
from device.panel.menus.table import show_faults
from device.panel.menus.teaching import dice_menu
from device.panel.menus.tray import dice_tray
from device.panel.widgets import Flow, Item, confirm, in_background, menu, message
from device.store import SavedGame
from engine.games import installed_titles, load_game, title_of

Action = Callable[[Appliance], Flow[None] | None]


def home_menu(appliance: Appliance) -> Flow[None]:
    items: list[Item[Action]] = []
    unfinished = next((saved for saved in appliance.store.matches.saved() if not saved.ending), None)
    if unfinished:
        items.append(Item(partial(_open, saved=unfinished), "Continue"))
    items += [
        Item(_new_game, "New game"),
        Item(_saved_games, "Saved games"),
        Item(join_by_phone, "Join by phone"),
        Item(dice_tray, "Dice tray"),
        Item(dice_menu, "Teach a die"),
        Item(settings_menu, "Settings"),
        Item(network_menu, "Network"),
    ]
    if appliance.faults:
        items.append(Item(show_faults, "! Faults"))
    items.append(Item(_shut_down, "Shut down"))
    if chosen := (yield from menu("Tableside", items)):
        yield from chosen(appliance) or ()


def _open(appliance: Appliance, saved: SavedGame) -> None:
    appliance.play.open(saved.id)
    appliance.at_home = False


def _new_game(appliance: Appliance) -> Flow[None]:
    if (
        game_id := (yield from menu("New game", [Item(*game) for game in installed_titles().items()]))
    ) is None:
        return
    game = load_game(game_id)
    while True:
        items: list[Item[int | str]] = [
            Item(saved.id, f"Go on: {saved.ending.campaign.label}")
            for saved in appliance.store.matches.campaigns(game_id)
            if saved.ending and saved.ending.campaign
        ]
        items.append(Item("start", "Start afresh" if items else "Start"))
        if game.practice:
            items.append(Item("practice", "Practice"))
        if game.switches:
            items.append(
                Item("rules", f"House rules ({len(appliance.store.library(game_id).switches())} on)")
            )
        items.append(Item("cards", "Cards"))
        chosen = yield from menu(game.title, items)
        if chosen is None:
            return
        if chosen in ("rules", "cards"):
            yield from (house_rules if chosen == "rules" else edit_cards)(appliance, game)
            continue
        appliance.play.start(
            game_id, continues=chosen if isinstance(chosen, int) else None, practice=chosen == "practice"
        )
        appliance.at_home = False
        return


def _saved_games(appliance: Appliance) -> Flow[None]:
    items = [
        Item(
            saved,
            f"{saved.id} {title_of(saved.game)}",
            saved.ending.title if saved.ending else saved.headline,
        )
        for saved in appliance.store.matches.saved()
    ]
    if not items:
        yield from message("Saved games", "None yet. Every game saves itself after each move.")
    elif saved := (yield from menu("Saved games", items)):
        title = f"Game {saved.id}"
        chosen = yield from menu(
            title, [Item("open", "Open"), Item("delete", "Delete")], f"{saved.moves} moves"
        )
        if chosen == "open":
            _open(appliance, saved)
        elif chosen == "delete":
            lost = "What it added to its campaign goes too." if saved.ending and saved.ending.campaign else ""
            if (yield from confirm(title, f"This cannot be undone. {lost}", "Delete it")):
                appliance.play.delete(saved.id)


def _shut_down(appliance: Appliance) -> Flow[None]:
    if (yield from confirm("Shut down", "Everything is saved.", "Shut down")):
        yield from in_background("Shutting down", appliance.power_off)
        yield from message("Shutting down", "Pull the plug when this screen goes dark.")
