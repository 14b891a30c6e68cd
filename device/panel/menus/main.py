"""The flow that the OLED starts from: first boot, then the game's prompt or the home menu."""

from config import SettingsError
from device.camera.symbol_dice import die_asked_about
from device.loop.appliance import Appliance
from device.panel.answering.buttons import by_buttons
from device.panel.answering.cubes import flicks
from device.panel.answering.initiative import scatter
from device.panel.answering.reply import Reply
from device.panel.answering.rolls import roll
from device.panel.menus.first_boot import first_boot
from device.panel.menus.home import home_menu
from device.panel.menus.table import show_log, show_status, table_menu
from device.panel.menus.teaching import offer_teaching, worth_offering
from device.panel.screens import VerdictScreen
from device.panel.widgets import Flow, Item, Menu, Showing
from engine.prompts import Cubes, Order, Prompt, Roll


def main_flow(appliance: Appliance) -> Flow[None]:
    play = appliance.play
    while problem := appliance.store.problem:
        yield Showing(VerdictScreen("", "", (f"{problem}. Nothing is lost.",)))
    if not appliance.settings.setup_done and not play.match and not appliance.at_home:
        appliance.in_menu = True
        try:
            yield from first_boot(appliance)
        except SettingsError:
            # While the file cannot be saved, first boot would come round for ever.
            appliance.at_home = True
            raise
    while True:
        appliance.in_menu = appliance.at_home or play.match is None
        if appliance.in_menu:
            yield from home_menu(appliance)
        elif (prompt := play.prompt) is None:
            yield from _game_over(appliance)
        elif (die := die_asked_about(play.open_match.game, prompt)) and worth_offering(appliance, die):
            # Teaching asks what each face shows, with the die in view.
            yield from offer_teaching(appliance, die)
        else:
            prompt_id = play.prompt_id
            reply = yield from _reply(appliance, prompt)
            if reply is None:
                appliance.in_menu = True
                yield from table_menu(appliance)
            elif reply.source == "device":
                play.roll_for_the_players(prompt_id)
            else:
                source = appliance.pressed_from if reply.source == "buttons" else reply.source
                play.answer(prompt_id, reply.value, source, reply.seen)


def _reply(appliance: Appliance, prompt: Prompt) -> Flow[Reply | None]:
    if isinstance(prompt, Roll):
        return (yield from roll(appliance, prompt))
    if isinstance(prompt, Cubes):
        return (yield from flicks(appliance, prompt))
    if isinstance(prompt, Order) and prompt.by_cubes and appliance.camera_works:
        return (yield from scatter(prompt))
    value = yield from by_buttons(prompt)
    return None if value is None else Reply(value)


def _game_over(appliance: Appliance) -> Flow[None]:
    ending = appliance.play.open_match.state.ending
    items = [Item("home", "Home"), Item("status", "Final state"), Item("log", "Log")]
    chosen = yield Menu(ending.title, items, ending.text, at_prompt=True)
    if chosen == "status":
        yield from show_status(appliance)
    elif chosen == "log":
        yield from show_log(appliance)
    else:
        appliance.at_home = True
