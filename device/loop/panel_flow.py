"""The flow that the OLED starts from. It hands every other flow the parts that it needs."""

from functools import partial

from config import SettingsError
from device.camera.symbol_dice import die_asked_about
from device.loop.appliance import Appliance
from device.loop.swapping import swap_in
from device.panel.answering.prompts import Answering
from device.panel.menus import board, games, table, teaching
from device.panel.menus.camera import try_throws
from device.panel.menus.cards import edit_cards
from device.panel.menus.ending import game_over
from device.panel.menus.first_boot import first_boot
from device.panel.menus.joining import join_by_phone
from device.panel.menus.network import network_menu
from device.panel.menus.power import shut_down
from device.panel.menus.saved_data import SavedData
from device.panel.menus.settings import settings_menu
from device.panel.menus.status import show_faults, show_log, show_status
from device.panel.menus.tray import dice_tray
from device.panel.panel import Panel
from device.panel.screens import VerdictScreen
from device.panel.widgets import Action, Flow, Item, Showing, act_on
from engine.prompts import Cubes, Prompt


class PanelFlow:
    def __init__(self, appliance: Appliance, panel: Panel) -> None:
        self._appliance = appliance
        self._panel = panel
        self._play = appliance.play
        self._saved_data = SavedData(appliance.home, appliance.play, partial(swap_in, appliance))
        self._teacher = teaching.Teacher(appliance.camera, appliance.play, panel.announce)

    def run(self) -> Flow[None]:
        appliance = self._appliance
        appliance.reader.look_away()
        while problem := appliance.store.problem:
            advice = "Nothing is lost. Ok frees space."
            if (yield Showing(VerdictScreen("", "", (f"{problem}. {advice}",)))) == "ok":
                yield from self._saved_data.free_space()
        if not appliance.settings.setup_done and not self._play.match and not appliance.at_home:
            yield from self._first_boot()
        while True:
            appliance.in_menu = appliance.at_home or self._play.match is None
            if appliance.in_menu and self._saved_data.damaged:
                yield from self._saved_data.after_damage()
            elif appliance.in_menu:
                yield from act_on("Tableside", self._home_menu())
            elif self._camera_needs_seeing_to:
                yield from self._see_to_the_camera()
            elif prompt := self._play.prompt:
                yield from self._at_prompt(prompt)
            else:
                appliance.at_home = yield from game_over(self._play, self._panel.has_been_read)

    def _first_boot(self) -> Flow[None]:
        appliance = self._appliance
        appliance.in_menu = True
        try:
            yield from first_boot(appliance.camera, appliance.live_settings)
        except SettingsError:
            # While the file cannot be saved, first boot would come round for ever.
            appliance.at_home = True
            raise

    @property
    def _camera_needs_seeing_to(self) -> bool:
        """Never while a throw is being read, which would be lost."""
        camera, reading = self._appliance.camera, self._appliance.reader.reading
        due = camera.knocked or (camera.works and camera.watcher.tilt_never_asked_for)
        return due and not (reading and reading.begun)

    def _see_to_the_camera(self) -> Flow[None]:
        appliance = self._appliance
        appliance.reader.look_away()
        appliance.in_menu = True
        if appliance.camera.knocked:
            appliance.camera.knocked = False
            yield from table.check_last_rolls(self._play, lambda: self._panel.pressed_from)
        else:
            yield from try_throws(appliance.camera)

    def _at_prompt(self, prompt: Prompt) -> Flow[None]:
        appliance, play = self._appliance, self._play
        # Teaching asks what each face shows, with the die in view.
        die = die_asked_about(play.open_match.game, prompt)
        if die and self._teacher.worth_offering(die):
            yield from self._teacher.offer(die)
        elif isinstance(prompt, Cubes) and board.worth_offering(appliance.camera):
            yield from board.offer_learning(appliance.camera, self._panel.announce)
        else:
            teach = self._teacher.teach_game_die if appliance.camera.works else None
            answering = Answering(play, appliance.reader, lambda: self._panel.pressed_from, teach)
            if (yield from answering.ask(prompt)) == "backed out":
                assert play.view
                appliance.reader.look_away()
                appliance.in_menu = True
                shortcuts, selected = table.shortcuts(play)
                yield from act_on(play.view.headline, [*shortcuts, *self._table_menu()], selected)

    def _home_menu(self) -> list[Item[Action]]:
        appliance, play = self._appliance, self._play
        camera, settings = appliance.camera, appliance.live_settings
        return [
            *games.ways_to_play(play, partial(self._go, home=False)),
            self._joining(),
            Item(partial(dice_tray, camera), "Dice tray"),
            Item(self._teacher.menu, "Teach a die"),
            Item(partial(settings_menu, settings, camera, self._panel.announce), "Settings"),
            Item(lambda: network_menu(appliance.network, settings), "Network"),
            Item(self._saved_data.menu, "Saved data"),
            *self._faults(),
            Item(lambda: shut_down(appliance.power_off), "Shut down"),
        ]

    def _table_menu(self) -> list[Item[Action]]:
        play = self._play
        match = play.open_match
        return [
            Item(partial(table.adjust, play), "Adjust a number"),
            Item(partial(table.correct, play, lambda: self._panel.pressed_from), "Correct a roll"),
            Item(partial(show_status, play), "Status"),
            Item(partial(show_log, play), "Log"),
            Item(partial(edit_cards, play, match.game), "Cards"),
            self._joining(),
            *self._faults(),
            Item(partial(self._go, home=True), "Home (game is saved)"),
        ]

    def _joining(self) -> Item[Action]:
        appliance = self._appliance

        def join() -> Flow[None]:
            return join_by_phone(
                appliance.settings.page.host,
                appliance.page_port,
                appliance.faults.get("page"),
                appliance.pairing,
                appliance.network,
                self._panel.announce,
            )

        return Item(join, "Join by phone")

    def _faults(self) -> list[Item[Action]]:
        faults = self._appliance.faults
        return [Item(partial(show_faults, faults), "! Faults")] if faults else []

    def _go(self, *, home: bool) -> None:
        self._appliance.at_home = home
