"""Mending things from the buttons: going back to a backup, taking a restore back, and freeing a full disk."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial

from device.errors import TablesideError
from device.panel.menus.games import delete_game, saved_game_items
from device.panel.widgets import Action, Flow, Item, act_on, confirm, in_background, menu, message
from device.play import Play
from device.store import archive, backup, space
from device.store.automatic_backups import good_backups, keep_for_good
from device.store.backup import Swap
from device.store.database import DAMAGED
from device.store.home import Home
from device.store.notes import damage_note
from engine.kit.wording import counted


class SavedData:
    def __init__(self, home: Home, play: Play, swap_in: Callable[[Swap], object]) -> None:
        """`swap_in` runs a restore's last step, with the store closed."""
        self._home = home
        self._play = play
        self._swap_in = swap_in

    def menu(self) -> Flow[None]:
        items: list[Item[Action]] = [
            Item(self.free_space, "Free space"),
            Item(self._backups, "Go back to a backup"),
        ]
        if backup.before_restore(self._home):
            items.append(Item(self._take_back, "Take back a restore"))
        yield from act_on("Saved data", items)

    @property
    def damaged(self) -> bool:
        return damage_note(self._home.store).exists()

    def after_damage(self) -> Flow[None]:
        """Until it is answered, the offer comes at each start, and no new backup pushes an old one out."""
        note, newest = damage_note(self._home.store), None
        damage = note.read_text("utf-8", "replace") or DAMAGED
        if any(self._home.backups.glob("*.zip")):
            newest = yield from in_background(
                "Checking backups", lambda: next(good_backups(self._home), None)
            )
        if newest is None:
            if self._play.store.database.changed_row():
                yield from message("No backup", f"{damage}. Check it, or delete it.")
                self._play.store.database.take_as_right()
            note.unlink(missing_ok=True)
            return
        path, manifest = newest
        choices = [Item(True, "Restore last backup", _holds(manifest)), Item(False, "Go on without it")]
        restoring = None
        while restoring is None:
            restoring = yield from menu("Go back?", choices, f"{damage.partition(':')[0]}.")
        path = keep_for_good(path)
        try:
            if restoring:
                yield from self._restore(backup.ready_to_restore(self._home, path))
            else:
                self._play.store.database.take_as_right()
        except TablesideError:
            # The menus must be reached, if only to free the room that the restore lacked.
            note.unlink(missing_ok=True)
            raise
        note.unlink(missing_ok=True)

    def free_space(self) -> Flow[None]:
        while True:
            items: list[Item[Action]] = [
                Item(partial(_delete, spare), spare.label, _megabytes(spare.size))
                for spare in space.spares(self._home)
            ]
            if self._play.store.problem and space.has_reserve(self._home.root):
                items.insert(0, Item(partial(space.release_reserve, self._home.root), "Use the spare room"))
            items += [
                Item(partial(delete_game, self._play, one.value), one.label, one.hint)
                for one in reversed(saved_game_items(self._play))
            ]
            free = f"{_megabytes(space.free_bytes(self._home.root))} free."
            if not items:
                yield from message("Free space", f"{free} Tableside has nothing to delete.")
            if not items or (action := (yield from menu("Delete which?", items, free))) is None:
                return
            yield from action() or ()

    def _backups(self) -> Flow[None]:
        found = yield from in_background("Checking backups", lambda: list(good_backups(self._home)))
        items = [
            Item(path, f"Backup {space.number_of(path)}{'' if at else ', newest'}", _holds(manifest))
            for at, (path, manifest) in enumerate(found)
        ]
        if not items:
            yield from message("Backups", "None yet. One is made every ten minutes of play.")
        elif (path := (yield from menu("Go back to", items))) and (
            yield from confirm(
                "Go back?", "What is here now is kept, to take back.", "Restore it", destroys=True
            )
        ):
            yield from self._restore(backup.ready_to_restore(self._home, path))

    def _take_back(self) -> Flow[None]:
        if (
            yield from confirm(
                "Take it back?", "What is here now is kept in its place.", "Take it back", destroys=True
            )
        ):
            yield from self._restore(backup.ready_to_take_back(self._home))

    def _restore(self, staging: AbstractContextManager[Swap]) -> Flow[None]:
        with ExitStack() as staged:
            self._swap_in((yield from in_background("Restoring", lambda: staged.enter_context(staging))))
        yield from message("Restored", f"{counted(len(self._play.store.matches.saved()), 'saved game')}.")


def _delete(spare: space.Spare) -> Flow[None]:
    if (yield from confirm(spare.label, "This cannot be undone.", "Delete it", destroys=True)):
        spare.delete()


def _holds(manifest: archive.Manifest) -> str:
    return f"{counted(manifest.get('games', 0), 'game')}, {counted(manifest.get('cards', 0), 'card')}"


def _megabytes(size: int) -> str:
    return f"{size / 1_000_000:,.1f} MB"
