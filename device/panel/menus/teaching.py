"""Teaching a die from the OLED: throw or place it, and name the face."""

from dataclasses import dataclass
from functools import partial

from device.camera.observations import Thrown, Watch
from device.camera.symbol_dice import what_face_shows
from device.camera.table_camera import TableCamera
from device.panel.entry import by_buttons
from device.panel.menus.looking import look, needs_camera
from device.panel.panel import Announce
from device.panel.screens import BigScreen
from device.panel.spelling import spell
from device.panel.widgets import Action, Counter, Flow, Item, Menu, act_on, confirm, menu, message
from device.play import Play
from engine.dice import D6, D10, D12, D20, Die, Face
from engine.game import AnyGame
from engine.games import installed_titles, load_game
from engine.prompts import CardRef, Notice

MOST_FACES = 20


@dataclass
class Teacher:
    camera: TableCamera
    play: Play
    announce: Announce

    def menu(self) -> Flow[None]:
        games = [load_game(game_id) for game_id in installed_titles()]
        items: list[Item[Action]] = [
            Item(partial(self.teach, die, game), f"{die.kind.capitalize()} die", game.title)
            for game in games
            for die in game.symbol_dice
        ]
        items += [Item(partial(self.teach, die), f"An ornate {die.kind}") for die in (D20, D12, D10, D6)]
        items += [
            Item(self._teach_another, "Another die"),
            Item(self._forget, "List or forget"),
        ]
        yield from act_on("Teach a die", items)

    def worth_offering(self, die: Die) -> bool:
        return (
            self.camera.works and not self.camera.watcher.knows(die) and die.kind not in self.camera.offered
        )

    def offer(self, die: Die) -> Flow[None]:
        items = [Item(False, "Not now: use buttons"), Item(True, "Teach it (2 min)")]
        wanted = yield Menu(
            "A new die", items, f"The camera does not know the {die.kind} die.", at_prompt=True
        )
        self.camera.offered.add(die.kind)
        if wanted:
            yield from self.teach_game_die(die)

    def teach_game_die(self, die: Die) -> Flow[None]:
        return self.teach(die, self.play.open_match.game)

    def teach(self, die: Die, game: AnyGame | None = None) -> Flow[None]:
        from vision.teaching import EXAMPLES_WANTED

        if (yield from needs_camera(self.camera)):
            return
        taught, watch = self.camera.watcher.taught, Watch("dice", die.kind)
        # An ornate numbered die is already half known, and has many faces.
        wanted = 1 if isinstance(die.faces[0], int) else EXAMPLES_WANTED
        shown = dict.fromkeys(die.distinct_faces, 0)
        if wanted > 1:
            shown |= next((kind.counts for kind in taught.kinds() if kind.name == die.kind), {}).items()
        already_whole = min(shown.values()) >= wanted
        while already_whole or min(shown.values()) < wanted:
            rarest = min(shown, key=shown.__getitem__)
            progress = f"{sum(min(count, wanted) for count in shown.values())} of {wanted * len(shown)}"
            advice = f"Throw or place it. Next: {self._face_name(die, game, rarest) or 'a new face'}"
            event = yield from look(
                self.camera,
                watch,
                BigScreen(f"Teach: {die.kind}", progress, text=advice, footer="back: stop"),
            )
            if event is None:
                return
            seen = (
                sorted((*event.dice, *event.knocked), key=lambda one: one.reading.centre)
                if isinstance(event, Thrown)
                else []
            )
            for number, one in enumerate(seen, 1):
                where = f"Die {number} of {len(seen)} from left" if len(seen) > 1 else ""
                guess = one.reading.value if one.reading.sure and one.reading.value in shown else rarest
                face = yield from self._name_face(die, game, guess, where)
                if face is not None and (picture := self.camera.watcher.picture_of(one.picture)):
                    taught.add(die.kind, face, picture.picture, picture.box, lean=picture.lean)
                    shown[face] += 1
        self.announce(Notice(verdict="Taught", text=f"The camera knows the {die.kind} die", tone="good"))

    def _face_name(self, die: Die, game: AnyGame | None, face: Face | None) -> str | None:
        """None for a face of a deck that has not been described yet."""
        if not (die.deck and game):
            return str(face)
        card = self.play.store.library(game.id).card(die.deck, str(face))
        return what_face_shows(game.deck(die.deck), str(face), card)

    def _name_face(self, die: Die, game: AnyGame | None, guess: Face | None, where: str) -> Flow[Face | None]:
        names = {face: self._face_name(die, game, face) for face in die.distinct_faces}
        items = [Item(face, name) for face, name in names.items() if name]
        new = next((face for face, name in names.items() if name is None), None)
        if new is not None:
            items.append(Item(new, "A new face"))
        selected = next((at for at, item in enumerate(items) if item.value == guess), len(items) - 1)
        face = yield from menu("Which face is up?", items, where, selected)
        if face is not None and face == new and game and die.deck:
            fields = {}
            for field in game.deck(die.deck).fields:
                fields[field.name] = yield from by_buttons(
                    field.prompt(CardRef(deck=die.deck, name=str(face), field=field.name))
                )
                if fields[field.name] is None:
                    return None
            self.play.store.library(game.id).put(die.deck, str(face), fields)
            self.play.recall()
        return face

    def _teach_another(self) -> Flow[None]:
        if not (name := (yield from spell("Name the die"))):
            return
        if (count := (yield Counter("Different faces", 2, MOST_FACES, 6))) is None:
            return
        faces: list[Face] = []
        for number in range(1, count + 1):
            spelt = yield from menu(
                f"Name face {number}", [Item(False, f"Face {number}"), Item(True, "Spell it...")]
            )
            if spelt is None:
                return
            faces.append((spelt and (yield from spell(f"Name face {number}"))) or f"Face {number}")
        yield from self.teach(Die(kind=name.lower(), faces=tuple(faces)))

    def _forget(self) -> Flow[None]:
        taught = self.camera.watcher.taught
        items = [
            Item(kind.name, kind.name, f"{len(kind.counts)} faces, {sum(kind.counts.values())} pictures")
            for kind in taught.kinds()
        ]
        if not items:
            yield from message("Taught dice", "None yet.")
        elif (name := (yield from menu("Taught dice", items))) and (
            yield from confirm(name, "Forget its pictures?", "Forget it", destroys=True)
        ):
            taught.forget(name)
