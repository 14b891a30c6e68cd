"""New games and saved ones."""

from collections.abc import Callable
from functools import partial

from device.panel.menus.cards import edit_cards, house_rules
from device.panel.spelling import spell
from device.panel.widgets import Action, Flow, Item, confirm, menu, message
from device.play import Play
from device.store import SavedGame
from engine.game import JUST_DICE
from engine.games import installed_titles, load_game, title_of


def ways_to_play(play: Play, begun: Callable[[], None]) -> list[Item[Action]]:
    """The home menu's first items. `begun` is called once a game is open."""
    items: list[Item[Action]] = []
    games = (saved for saved in play.store.matches.saved() if not saved.game.endswith(JUST_DICE))
    if unfinished := next((saved for saved in games if not saved.ending), None):
        items.append(Item(partial(_open, play, unfinished, begun), "Continue", _called(unfinished)))
    if last := play.last_table:
        items.append(Item(partial(_same_table, play, begun), "Same table as before", title_of(last.game)))
    items.append(Item(partial(_new_game, play, begun), "New game"))
    # In second place it stays two presses away, whatever comes first.
    items.insert(1, Item(partial(_just_dice, play, begun), "Just the dice", "Verdicts, no set-up"))
    return [*items, Item(partial(_saved_games, play, begun), "Saved games")]


def _called(saved: SavedGame) -> str:
    return saved.name or (f"Practice: {title_of(saved.game)}" if saved.practice else title_of(saved.game))


def _same_table(play: Play, begun: Callable[[], None]) -> None:
    play.start_same_table()
    begun()


def _which_game(play: Play, title: str) -> Flow[str | None]:
    """The one that was last played is preselected."""
    titles = installed_titles()
    played = (saved.game.removesuffix(JUST_DICE) for saved in play.store.matches.saved())
    selected = next((list(titles).index(game) for game in played if game in titles), 0)
    return menu(title, [Item(*game) for game in titles.items()], selected=selected)


def _just_dice(play: Play, begun: Callable[[], None]) -> Flow[None]:
    if game_id := (yield from _which_game(play, "Just the dice")):
        play.start_just_dice(game_id)
        begun()


def _open(play: Play, saved: SavedGame, begun: Callable[[], None]) -> None:
    play.open(saved.id)
    begun()


def _new_game(play: Play, begun: Callable[[], None]) -> Flow[None]:
    if (game_id := (yield from _which_game(play, "New game"))) is None:
        return
    game = load_game(game_id)
    while True:
        items: list[Item[int | str]] = [
            Item(saved.id, f"Go on: {saved.ending.campaign.label}")
            for saved in play.store.matches.campaigns(game_id)
            if saved.ending and saved.ending.campaign
        ]
        items.append(Item("start", "Start afresh" if items else "Start"))
        if game.practice:
            items.append(Item("practice", "Practice"))
        if game.switches:
            items.append(Item("rules", f"House rules ({len(play.store.library(game_id).switches())} on)"))
        items.append(Item("cards", "Cards"))
        chosen = yield from menu(game.title, items)
        if chosen is None:
            return
        if chosen in ("rules", "cards"):
            yield from (house_rules if chosen == "rules" else edit_cards)(play, game)
            continue
        play.start(
            game_id, continues=chosen if isinstance(chosen, int) else None, practice=chosen == "practice"
        )
        begun()
        return


def saved_game_items(play: Play) -> list[Item[SavedGame]]:
    return [
        Item(
            saved,
            f"{saved.id} {_called(saved)}",
            saved.ending.title if saved.ending else saved.headline,
        )
        for saved in play.store.matches.saved()
    ]


def _saved_games(play: Play, begun: Callable[[], None]) -> Flow[None]:
    if not (items := saved_game_items(play)):
        yield from message("Saved games", "None yet. Every game saves itself after each move.")
    elif saved := (yield from menu("Saved games", items)):
        deeds = [Item("open", "Open"), Item("name", "Name it"), Item("delete", "Delete")]
        chosen = yield from menu(f"Game {saved.id}", deeds, f"{saved.moves} moves")
        if chosen == "open":
            _open(play, saved, begun)
        elif chosen == "name" and (name := (yield from spell(f"Name game {saved.id}"))):
            play.store.matches.name(saved.id, name)
        elif chosen == "delete":
            yield from delete_game(play, saved)


def delete_game(play: Play, saved: SavedGame) -> Flow[None]:
    lost = "What it added to its campaign goes too." if saved.ending and saved.ending.campaign else ""
    if (yield from confirm(f"Game {saved.id}", f"This cannot be undone. {lost}", "Delete it", destroys=True)):
        play.delete(saved.id)
